import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { makeCase } from "../../../src/levels/formats/case.js";
import { parseCase } from "../../../src/levels/formats/level/text-level.js";
import { makeRows } from "../../../src/levels/formats/map-rows.js";
import { DOOR, DOOR_ROWS, errorOf } from "../support.js";

const MAP = DOOR_ROWS.join("\n");
const rowsOf = (input, options) => makeRows(parseCase(input, options).map);

describe("forms that mean the clean case", () => {
  test.each([
    ["CRLF", DOOR.replaceAll("\n", "\r\n")],
    ["LFCR", DOOR.replaceAll("\n", "\n\r")],
    ["CR", DOOR.replaceAll("\n", "\r")],
    ["a BOM", `\uFEFF${DOOR}`],
    ["no final newline", DOOR.trimEnd()],
    ["empty lines all round", `\n\n50\n\n${MAP}\n\n  \n`],
    ["spaces and a sign around P", `  50 % \n${MAP}`],
    ["no-break spaces", ` ${DOOR}`.replaceAll(" ", "\u00a0")],
    ["a fence", `\`\`\`text\n${DOOR}\`\`\`\n\n`],
    ["a fence around the map alone", `50\n~~~\n${MAP}\n~~~`],
    ["titles", `# Level 3: o|o\n2024\n// by me\n${DOOR}`],
    ["an underlined title", `Door\n====\n${DOOR}`],
    ["P from an option", MAP, { chance: 50 }],
    ["an option over the file's P", `99\n${MAP}`, { chance: 50 }],
    ["a fence with no P", `\`\`\`\n${MAP}\n\`\`\``, { chance: 50 }],
    ["a delimiter", `50;${DOOR_ROWS.join(";")}\n`, { delimiter: ";" }],
    ["a delimiter below the P line", `50\n${DOOR_ROWS.join("\\")}\\`, { delimiter: "\\" }],
    ["a delimiter and a line break", DOOR.replaceAll("\n", ",\r\n"), { delimiter: "," }],
    ["a tab as delimiter", `50\t${DOOR_ROWS.join("\t")}`, { delimiter: "\t" }],
    ["a digit of P as delimiter", `50\n${DOOR_ROWS.join("0")}`, { delimiter: "0" }],
    ["a digit of P that also ends P", `500${DOOR_ROWS.join("0")}`, { delimiter: "0" }],
    ["P's first digit after a percent sign", `50%5${DOOR_ROWS.join("5")}`, { delimiter: "5" }],
    ["rows", DOOR_ROWS, { chance: 50 }],
    ["rows of cells", DOOR_ROWS.map((row) => [...row]), { chance: 50 }],
  ])("%s", (_, input, options = {}) => {
    expect(makeCase(parseCase(input, options))).toBe(DOOR);
  });
});

describe("the edges of the map", () => {
  test("a first or last line of spaces is a row if it is as wide", () => {
    expect(rowsOf("5\n  \no \n| \n  \n")).toEqual(["  ", "o ", "| ", "  "]);
  });

  test("empty lines above the map are dropped with a note", () => {
    const { map, notes } = parseCase("5\n\no\n|\n");
    expect(map.height).toBe(2);
    expect(notes).toEqual([expect.stringMatching(/1 empty line.*--pad/)]);
  });

  test("under pad they are rows, and short rows are filled", () => {
    expect(rowsOf("5\n\no\n| #\n\n", { pad: true })).toEqual(["   ", "o  ", "| #"]);
  });

  test("4 million cells fit, and one more row does not", () => {
    const rows = ["o".padEnd(2000), "|".padEnd(2000), ...Array(1998).fill("!".repeat(2000))];
    expect(parseCase(`1\n${rows.join("\n")}`).map.cells).toHaveLength(4e6);
    expect(errorOf(() => parseCase(`1\n${rows.join("\n")}\n${rows[2]}`)).code).toBe("too-large");
  });

  test("padding counts towards the limit", () => {
    const text = `1\no\n|${"\n#".repeat(3000)}${"#".repeat(3000)}`;
    expect(errorOf(() => parseCase(text, { pad: true })).code).toBe("too-large");
  });
});

test.each([
  ["", {}, "no-map", /empty/],
  ["50\n", {}, "no-map", /below/],
  ["o\n|", {}, "no-chance", /-p/],
  ["P=50\no\n|", {}, "no-chance", /0 to 100/],
  ["50;o;|", {}, "no-chance", /--delimiter/],
  ["5\0\n\0o\0\n\0|\0", {}, "unknown-symbol", /^line 1, column 2: .*UTF-8/],
  ["0.5\no\n|", {}, "bad-chance", /^line 1: .*0 to 100.*"0.5"/],
  ["\n101\no\n|", {}, "bad-chance", /^line 2/],
  ["-1\no\n|", { chance: 5 }, "bad-chance", /"-1"/],
  ["o\n|", { chance: 0.5 }, "bad-chance", /"0.5"/],
  ["5\no \n|\n#", {}, "ragged", /^line 3: row 2 .*--pad/],
  ["5\no\n|\n\n#", {}, "ragged", /^line 4/],
  ["t\n5\no  \n|\t", {}, "unknown-symbol", /^line 4, column 2: a tab/],
  ["5\no\x1b\n| ", {}, "unknown-symbol", /"\\x1b"/],
  ["Title\no\n|", { chance: 5 }, "unknown-symbol", /^line 1, column 1/],
  ["5\no\n|\n6\no\n|", {}, "unknown-symbol", /^line 4/],
  ["5\no;|", {}, "unknown-symbol", /";".*--delimiter/],
  ["5\n %", {}, "crouching", /^line 2, column 2/],
  ["5\n##", {}, "no-escapee", /no escapee/],
  ["5\no \n |", {}, "no-escapee", /^line 2, column 1/],
  ["5\noo\n||", {}, "two-escapees", /^line 2, column 2/],
  ["5#o#|", { delimiter: "#" }, "bad-delimiter", /map symbol/],
  ["5;;o;;|", { delimiter: ";;" }, "bad-delimiter", /one character/],
  [[["o"], ["||"]], { chance: 5 }, "bad-map", /^line 2/],
  [[Array(1), "o", "|"], { chance: 5 }, "bad-map", /^line 1/],
  [null, { chance: 5 }, "bad-map", /array of rows/],
])("%j with %j is refused as %s", (input, options, code, message) => {
  const error = errorOf(() => parseCase(input, options));
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
});

test("any case survives writing and reading", () => {
  const column = fc.array(fc.constantFrom(..." #!="), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(
      fc.array(column, { minLength: 1 }),
      fc.nat(),
      fc.nat(100),
      (columns, at, chance) => {
        columns[at % columns.length].splice(at % 4, 2, "o", "|");
        const rows = columns[0].map((_, y) => `${columns.map((cells) => cells[y]).join("")}\n`);
        const text = `${chance}\n${rows.join("")}`;
        expect(makeCase(parseCase(text))).toBe(text);
      },
    ),
  );
});
