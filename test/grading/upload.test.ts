import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Upload } from "../../src/grading/upload/upload.js";
import { NORTH } from "../support/agents.js";
import { getaway, scratch } from "../support/cli.js";
import { readerOf, UNBOXED } from "./support.js";

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (76),Maze (77),Final Score (2027)
,,,,,,Manual Posting,
"    Points Possible",,,,,5.00,20.00,(read only)
"Un, Élève",1,007,un,A,4.00,,80
"Two, B",2,008,two,A,,,
"Three, C",3,009,three,A,,EX,
"Four, D",4,010,four,A,,12.00,
"Five, E",5,011,five,A,,,
`;
const MOODLE = `\uFEFFIdentifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade),Feedback comments\r
Participant 1,Élève Un,Submitted,,"7,50",Yes,-,"Good, but\n""late"""\r
Participant 2,B Two,Submitted,,"7,50",No,-,\r
`;
const TEAMS = `Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)
Participant 1,A,R&D_2,,100.00,-
Participant 2,B,Team 1,,100.00,-
Participant 3,C,R&D_2,,100.00,-
`;

const mark = (name, id, points, byHand = false) => ({ name, id, points, byHand });
const fill = (text, marks, assignment?) =>
  new Upload(join(scratch({ "in.csv": text }), "in.csv"), assignment).fill(marks, 100);

test("Canvas's gradebook gets scaled points in one column, and loses no mark", () => {
  const marks = [
    mark("un", "1", 76.3),
    mark("two", "2", null),
    mark("three", "3", 50),
    mark("four", "4", null),
    mark("six", "6", 50),
  ];
  const { text, notes } = fill(CANVAS, marks, "maze");
  expect(text).toBe(CANVAS.replace("4.00,,", "4.00,15.26,"));
  expect(notes).toEqual([
    expect.stringMatching(/with no submission: Five, E$/),
    expect.stringMatching(/but not in .*: six \(6\)$/),
    expect.stringMatching(/left so.*: Three, C \(has EX, earned 10\)$/),
  ]);
  expect(fill(CANVAS, [mark("four", "4", 0, true)], "77").text).toBe(CANVAS.replace("12.00", "0"));
});

test("Canvas's other forms are read: semicolons, split names, and ids of another system", () => {
  const sheet = `LastName;FirstName;ID;SIS Login ID;Section;Maze (7)\nPoints Possible;;;;;1.000,00\nUn;É;1;un;A;\n`;
  expect(fill(sheet, [mark("hw-un", "un", 12.35)]).text).toBe(sheet.replace("A;", "A;123,5"));
});

test("Moodle's worksheet keeps its comments, its decimal comma and its locked marks", () => {
  const { text, notes } = fill(MOODLE, [mark("Élève Un", "1", 50), mark("B Two", "2", 100)]);
  expect(text).toBe(MOODLE.replace("Submitted,,", `Submitted,"3,75",`));
  expect(notes).toEqual(["Not open to a mark in the course system: B Two (earned 7,5)"]);
});

test("a team's mark goes to its members, and not to the participant with the group's number", () => {
  const { text } = fill(TEAMS, [mark("Ramp;D 2", "2", 80), mark("Team 1", "1", 40)]);
  expect(text).toBe(TEAMS.replaceAll("_2,", "_2,80").replace("Team 1,", "Team 1,40"));
});

const UN = [mark("Élève Un", "1", 50)];

test.each([
  ["several assignments. Give --assignment", CANVAS, UN],
  [`no assignment "Essay"`, CANVAS, UN, "Essay"],
  ["several rows fit", CANVAS.replace(",2,", ",1,"), UN, "77"],
  ["several submissions fit", CANVAS, [...UN, mark("other", "1", 9)], "77"],
  [`maximum is "0.00"`, CANVAS.replace("20.00", "0.00"), UN, "77"],
  [`no column "Section"`, CANVAS.replace("Section", "Class"), UN, "77"],
  ["has 7 cells, but the first row has 8", CANVAS.replace("two,", ""), UN, "77"],
  ["line 4: a quotation mark", CANVAS.replace('Élève"', "Élève"), UN, "77"],
  ["line 4 is not UTF-8", Buffer.from(CANVAS, "latin1"), UN, "77"],
  ["graded on a scale", MOODLE.replace("Maximum grade", "Scale"), UN],
  [`no column "Last modified (grade)"`, MOODLE.replace("(grade)", ""), UN],
  ["none of its students", MOODLE, [mark("Team X", "1", 50)]],
  ["set your language to English", MOODLE.replace("Identifier", "Identifiant"), UN],
  ["it is empty", "", UN],
])("a file is refused with: %s", (cause, text, marks, assignment?) => {
  expect(() => fill(text, marks, assignment)).toThrow(cause);
});

test("grade refuses a doubtful file before it grades, and never replaces an edited copy", () => {
  const cwd = scratch({ "class/un_1_9_run": NORTH.sh, "class/b_2_8_a.pdf": "", "in.csv": CANVAS });
  const read = readerOf(cwd);
  const args = ["grade", "class", ...UNBOXED, "--seed", "1", "--upload", "in.csv"];
  expect(getaway([...args, "--out", "a"], { cwd }).status).toBe(2);
  expect(readdirSync(cwd)).toEqual(["class", "in.csv"]);

  const { status, stderr } = getaway([...args, "--assignment", "Maze", "--out", "a"], { cwd });
  expect([status, read("in.csv")]).toEqual([3, CANVAS]);
  expect(stderr).toMatch(
    /no submission: Three, C; Four, D; Five, E\nThe file to upload is in-filled.csv/,
  );
  expect(read("in-filled.csv")).toBe(CANVAS.replace("4.00,,", "4.00,0,"));

  writeFileSync(join(cwd, "in-filled.csv"), "edited");
  const report = ["report", "a", "--upload", "in.csv", "--assignment", "77", "--mark", "2=50"];
  expect(getaway(report, { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("The file to upload is in-filled-2.csv"),
  });
  expect(read("in-filled.csv")).toBe("edited");
  expect(read("in-filled-2.csv")).toContain("two,A,,10,");
});
