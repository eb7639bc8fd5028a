import { expect, test } from "vitest";
import { splitLines } from "../../../src/base/text.js";
import { makeCase } from "../../../src/levels/formats/case.js";
import { parseCase } from "../../../src/levels/formats/level/text-level.js";
import { solve } from "../../../src/levels/index.js";
import { DOOR, DOOR_ROWS, errorOf } from "../support.js";

const indented = (text, spaces) => text.replace(/^(?=.)/gm, " ".repeat(spaces));

test("an indent of four or more spaces that P and every row share is dropped, with a note", () => {
  const read = parseCase(indented(DOOR, 4));
  expect(makeCase(read)).toBe(DOOR);
  expect(read.notes).toEqual([expect.stringMatching(/indent of 4 spaces.*P at the margin/)]);
  expect(errorOf(() => parseCase(indented("5\no?\n| ", 6)))).toMatchObject({ line: 2, column: 8 });
});

test("a smaller indent, or one that P lacks, is columns", () => {
  expect(parseCase(indented(DOOR, 3)).map.width).toBe(12);
  expect(parseCase(indented(DOOR, 4).trimStart()).map.width).toBe(13);
});

test("CR CR LF is one line break", () => {
  expect(splitLines("a\r\r\n\r\r\nb\r\rc")).toEqual(["a", "", "b", "", "c"]);
  expect(makeCase(parseCase(DOOR.replaceAll("\n", "\r\r\n")))).toBe(DOOR);
});

test("a level of another game, given with no rules, suggests them", () => {
  expect(errorOf(() => solve("--\nXX")).message).toMatch(/needs --rules/);
});

test.each([1, 2])("%d lines of JSON, given as a case, suggest --batch", (count) => {
  const line = `${JSON.stringify({ chance: 50, map: DOOR_ROWS })}\n`;
  expect(errorOf(() => solve(line.repeat(count))).message).toMatch(/--batch/);
});
