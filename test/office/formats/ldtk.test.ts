import { expect, test } from "vitest";
import { parseGame } from "../../../src/office/formats/game/game-file.js";
import { levelsIn } from "../../../src/office/formats/level/levels.js";
import { errorOf } from "../support.js";
import { drawn, load, rulesWith } from "./support.js";

const RULES = rulesWith(
  "hero: crouching",
  "tile 7: deadly",
  'tile "Hero": start',
  'tile "moss": empty',
);
const VALUES = [
  { value: 2, identifier: "Ladder" },
  { value: 1, identifier: "solid" },
  { value: 3, identifier: "moss" },
  { value: 7, identifier: null },
];

const grid = (rows, more = {}) => ({
  __identifier: "Walls",
  __type: "IntGrid",
  __cWid: rows[0].length,
  __cHei: rows.length,
  __gridSize: 16,
  layerDefUid: 5,
  intGridCsv: [...rows.join("")].map(Number),
  ...more,
});
const entities = (entityInstances, more = {}) =>
  grid(["0"], { __type: "Entities", intGridCsv: [], entityInstances, ...more });
const HERO = { __identifier: "Hero", __pivot: [0.5, 1], px: [24, 32], width: 24, height: 24 };
const GROUND = grid(["0000", "0200", "1171"]);
const level = (identifier, ...layerInstances) => ({
  identifier,
  pxWid: 64,
  pxHei: 48,
  layerInstances,
});
const project = (fields) =>
  JSON.stringify({ defs: { layers: [{ uid: 5, intGridValues: VALUES }] }, ...fields });
const only = (...layers) => load(project({ levels: [level("One", ...layers)] }), RULES);

test("values have their identifiers or numbers, and an entity stands on its pivot", () => {
  const goal = { __identifier: "Goal", __pivot: [1, 0], px: [64, 0], width: 16, height: 32 };
  const read = only(entities([HERO, goal, { ...HERO, __identifier: "Bat" }]), GROUND);
  expect(drawn(read)).toEqual(["...G", ".@.G", "##^#"]);
  expect(read.map.setting.kinds[read.map.cells[5]].name).toBe("ladder");
});

test("the first layer is the topmost, and offsets move a layer", () => {
  const top = grid(["2300"], { __pxTotalOffsetY: 32 });
  const moved = entities([HERO], { __pxTotalOffsetX: 32 });
  expect(drawn(only(moved, top, GROUND))).toEqual(["....", ".=.@", "=#^#"]);
});

test("the finest grid that matters gives the cell", () => {
  const fine = (value) => grid([`${value}`], { __gridSize: 8 });
  expect(only(entities([HERO]), fine(3), GROUND).map.width).toBe(4);
  const read = only(entities([HERO]), fine(1), GROUND);
  expect(drawn(read)).toEqual([
    "#.......",
    "........",
    "..==....",
    "..=@....",
    "####^^##",
    "####^^##",
  ]);
  expect(read.notes).toEqual([expect.stringContaining("8 pixels")]);
});

test("separate levels are read only when asked for, and each has its own fault", () => {
  const head = (identifier) => ({
    identifier,
    layerInstances: null,
    externalRelPath: `p/${identifier}.ldtkl`,
  });
  const text = project({ levels: [head("Gone"), head("Here")] });
  const asked = [];
  const readFile = (path) =>
    asked.push(path) && path === "p/Here.ldtkl"
      ? JSON.stringify(level("Here", entities([HERO]), GROUND))
      : undefined;
  const [gone, here] = levelsIn({ name: "p.ldtk", text, readFile }, { game: parseGame(RULES) });
  expect(drawn(here.read())[1]).toBe(".@..");
  expect(asked).toEqual(["p/Here.ldtkl"]);
  expect(errorOf(gone.read).message).toMatch(/"p\/Gone.ldtkl" is missing/);
});

test("a level of one of several worlds is chosen by either name", () => {
  const named = (name) => level(name, entities([HERO]), GROUND);
  const worlds = [
    { identifier: "Sky", levels: [named("A"), named("B")] },
    { identifier: "Sea", levels: [named("A")] },
  ];
  const pick = (name) => () => load(project({ levels: [], worlds }), RULES, { level: name });
  expect(pick("B")().map.width).toBe(4);
  expect(pick("Sea/A")().map.width).toBe(4);
  expect(errorOf(pick("A")).message).toMatch(/--level: "Sky\/A", "Sea\/A"$/);
  expect(errorOf(pick("C")).message).toMatch(/no level is named "C".*"Sky\/B"/);
});

test.each([
  [project({ levels: [] }), /no levels/],
  [project({ levels: [{ ...level("Big"), pxWid: 1e9 }] }), /Big: .*over the limit/],
  [project({ levels: [level("Odd", grid(["9"]))] }), /no meaning for the tile "9"/],
  [project({ levels: [level("Cut", { ...GROUND, __cHei: 4 })] }), /12 values, and not 4 by 4/],
  [JSON.stringify(level("Alone")), /give the .ldtk file/],
])("a faulty project is refused: %#", (text, message) => {
  expect(errorOf(() => load(text, RULES)).message).toMatch(message);
});
