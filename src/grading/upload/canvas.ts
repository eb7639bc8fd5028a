/** Canvas's gradebook export, as its `lib/gradebook_importer.rb` reads it. */
import { quote } from "../../base/text.js";
import { byId, type Cells, columnOf, refuse, type Sheet } from "./sheet.js";

/** `TITLE (ID)`. A total can end alike, in the name of a grading period. */
const ASSIGNMENT = /^(?!.*(?:Current|Final|Override) (?:Score|Points|Grade))(.*) \((\d+)\)$/s;

export function canvasSheet(
  [header, ...rest]: readonly Cells[],
  assignment: string | undefined,
): Sheet | undefined {
  const id = header[0].includes("LastName") ? 2 : 1;
  if (!/Student|LastName/.test(header[0]) || !header[id]?.includes("ID")) return undefined;
  const section = columnOf(header, "Section");
  if (section < 0) refuse('it has no column "Section", which Canvas requires');
  const column = assignmentColumn(header, section, assignment);
  const possible = rest.find(([first]) => first.includes("Points Possible"));
  if (!possible) refuse('it has no row "Points Possible"');
  return {
    // A row that says which assignments are posted by hand has neither a name nor an id.
    rows: rest.filter((row) => row !== possible && (row[0] + row[id]).trim() !== ""),
    column,
    maximum: possible[column],
    matchers: byId(header, header[id].trim(), "SIS User ID", "SIS Login ID"),
    ownerOf: (row) => row,
    nameOf: (row) => row.slice(0, id).join(", "),
    isLocked: (row) => row[column].trim() === "N/A",
    delimiters: [",", ";"],
  };
}

function assignmentColumn(header: Cells, section: number, wanted: string | undefined): number {
  const all = header.slice(section + 1).filter((heading) => ASSIGNMENT.test(heading.trim()));
  const isWanted = (heading: string): boolean =>
    wanted === undefined ||
    !!ASSIGNMENT.exec(heading.trim())?.some((part) => part.toLowerCase() === wanted.toLowerCase());
  const fitting = all.filter(isWanted);
  if (fitting.length === 1) return header.indexOf(fitting[0]);
  if (all.length === 0) refuse("it has no assignment; publish it in Canvas, and export again");
  const problem =
    fitting.length > 1 ? "several assignments" : `no assignment ${quote(wanted ?? "")}`;
  const choices = (fitting.length > 1 ? fitting : all).map((heading) => quote(heading, 200));
  return refuse(
    `it has ${problem}. Give --assignment the title or number of one: ${choices.join(", ")}`,
  );
}
