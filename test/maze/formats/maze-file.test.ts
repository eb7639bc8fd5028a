import { expect, test } from "vitest";
import { makeMaze, parseMaze } from "../../../src/maze/formats/maze-file.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { parametersFor } from "../../../src/maze/rules/sets.js";

const CLEAN = "flask: 2\nrefill: 3\nseed: 9\nmonsters: bold\n  Y*4**M\n  *    *\n*******X\n";

test("a file round-trips", () => {
  expect(makeMaze(parseMaze(CLEAN))).toBe(CLEAN);
  for (let seed = 0; seed < 10; seed++) {
    const maze = generateMaze(parametersFor("hard", seed), "hunter");
    const monsters = maze.monsters.toSorted((a, b) => a - b);
    const jugs = maze.jugs.toSorted((a, b) => a.square - b.square);
    expect(parseMaze(makeMaze(maze))).toEqual({ ...maze, monsters, jugs });
  }
});

test("settings have defaults", () => {
  expect(parseMaze("YX")).toMatchObject({ flask: 0, refill: 1, seed: 0, style: "classic" });
});

test.each([
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR CR LF", CLEAN.replaceAll("\n", "\r\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["a byte order mark", `\uFEFF${CLEAN}`],
  ["no last line break", CLEAN.trimEnd()],
  ["blank lines around", `\n${CLEAN.replace("bold\n", "bold\n\n")}\n \n`],
  ["trailing space", CLEAN.replaceAll("\n", " \t\n")],
  ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
  ["loose settings", CLEAN.replace("flask: 2", " Flask :2").replace("bold", "BOLD")],
])("reads a file with %s", (_, text) => expect(makeMaze(parseMaze(text))).toBe(CLEAN));

test.each([
  ["", "no picture"],
  ["flask: 2\n", "no picture"],
  ["Y**", "no X"],
  ["X**", "no Y"],
  ["Y*X\n*Y", "line 2, column 2: a second Y"],
  ["YXX", "line 1, column 3: a second X"],
  ["Y0X", 'column 2: found "0"'],
  ["Y\tX", "found a tab"],
  ["Y\x1bX", String.raw`found "\x1b"`],
  ["juice: 2\nYX", 'line 1: "juice" is not a setting'],
  ["flask: 1\nflask: 2\nYX", 'line 2: "flask" is set twice'],
  ["refill: 6\nYX", "from 1 to 5"],
  ["monsters: 3\nYX", "is not a monster style"],
  ["YX\nflask: 2", "line 2, column 1: settings must come before"],
  [`YX${"*".repeat(79)}`, "column 81: a maze has at most 80 columns"],
  [`YX${"\n*".repeat(40)}`, "line 41: a maze has at most 40 rows"],
])("refuses %j", (text, why) => expect(() => parseMaze(text)).toThrow(why));
