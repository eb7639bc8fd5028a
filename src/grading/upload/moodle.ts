/** Moodle's grading worksheet, as its `mod/assign/feedback/offline/importgradeslib.php` reads it. */
import { quote } from "../../base/text.js";
import { byId, type Cells, columnOf, type Matcher, refuse, type Sheet } from "./sheet.js";

const PARTICIPANT = /^Participant (\d+)$/;

export function moodleSheet(
  [header, ...rows]: readonly Cells[],
  assignment: string | undefined,
): Sheet | undefined {
  const at = (heading: string): number => columnOf(header, heading);
  const [identifier, name, team] = ["Identifier", "Full name", "Group"].map(at);
  if (identifier < 0) return undefined;
  if (assignment !== undefined) refuse("a worksheet of Moodle has no use for --assignment");
  if (at("Scale") >= 0) refuse("its assignment is graded on a scale, and not in points");
  for (const heading of ["Grade", "Maximum grade", "Last modified (grade)"])
    if (at(heading) < 0) refuse(`it has no column ${quote(heading)}`);
  const stray = rows.find((row) => !PARTICIPANT.test(row[identifier]));
  if (stray) refuse(`the identifier ${quote(stray[identifier])} is not "Participant" and a number`);
  const maxima = [...new Set(rows.map((row) => row[at("Maximum grade")]))];
  if (maxima.length > 1) refuse(`its rows differ in their maximum grade: ${quote(maxima.join())}`);

  // The number in a team's file names is the group's, and may well be some other participant's.
  const byTeam: Matcher = (row, student) => asInFileName(row[team]) === asInFileName(student.name);
  const byParticipant: Matcher = (row, student) =>
    row[identifier] === `Participant ${student.id}` && couldBe(row[name], student.name);
  const byOther = byId(header, "ID number", "Email address", "Username");
  const changeable = at("Grade can be changed");
  return {
    rows,
    column: at("Grade"),
    maximum: maxima[0] ?? "",
    matchers: [team >= 0 ? byTeam : byParticipant, ...byOther],
    ownerOf: (row) => row[team] ?? row,
    nameOf: (row) => row[name] ?? row[identifier],
    isLocked: (row) => row[changeable] === "No",
    delimiters: [","],
  };
}

/** Without what Moodle changes or drops when it puts a name into a file's name. */
function asInFileName(name: string): string {
  return name.normalize().replace(/&?(amp|lt|gt);|[\s_&<>"`|':\\/]/g, "");
}

/** Whether a name in the worksheet, if it shows names, has a word of that in the export. */
function couldBe(listed: string | undefined, exported: string): boolean {
  if (listed === undefined || exported === "Participant") return true;
  const words = (name: string): string[] =>
    name
      .toLowerCase()
      .split(/[\s_,]+/)
      .map(asInFileName);
  return words(listed).some((word) => words(exported).includes(word));
}
