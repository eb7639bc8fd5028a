import { describe, expect, test } from "vitest";
import { parseGame } from "../../../src/levels/formats/game/game-file.js";
import { levelsIn } from "../../../src/levels/formats/level/levels.js";
import { errorOf } from "../support.js";
import { drawn, load, rulesWith } from "./support.js";

const RULES = rulesWith(
  "hero: crouching",
  "tile 7: deadly",
  'tile "Hero": start',
  'tile "moss" "Bat": empty',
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

describe("match lines", () => {
  const defs = {
    layers: [
      {
        uid: 5,
        intGridValues: [{ value: 1, identifier: "rock", groupUid: 4 }, { value: 2 }],
        intGridValuesGroups: [{ uid: 4, identifier: "walls" }],
      },
    ],
    tilesets: [
      {
        uid: 9,
        identifier: "Cave",
        enumTags: [{ enumValueId: "Sharp", tileIds: [3] }],
        customData: [{ tileId: 4, data: "climb" }],
      },
    ],
  };
  const FLOOR = grid(["0000", "0000", "1112"]);
  const BASE = [
    "hero: crouching",
    'tile "Hero": start',
    "match group=walls: solid",
    "tile 2: empty",
  ];
  const tiles = (...ids) => ids.map((t, x) => ({ px: [16 * x, 0], t }));
  const tileLayer = (__type, more) => ({
    ...FLOOR,
    __identifier: "Art",
    __type,
    intGridCsv: [],
    __tilesetDefUid: 9,
    ...more,
  });
  const read = (lines, ...layers) =>
    load(
      project({ defs, levels: [level("One", entities([HERO]), ...layers)] }),
      rulesWith(...BASE, ...lines),
    );

  test("read an entity's tags and fields, and a value's number", () => {
    const door = (x, lock, more = []) => ({
      __identifier: "Door",
      __tags: ["big", "wood"],
      px: [x, 0],
      fieldInstances: [{ __identifier: "lock", __value: lock }, ...more],
    });
    const doors = [
      door(0, null),
      door(16, "red"),
      door(32, ["blue", "gold"]),
      door(48, null, [{ __identifier: "id", __value: 2 }]),
    ];
    const lines = [
      "match tag=wood tag=big: ladder",
      "match lock=*: solid",
      "match lock=gold: goal",
      "match property.id=2: coin",
      "match id=2: deadly",
    ];
    expect(drawn(read(lines, entities(doors), FLOOR))).toEqual(["=#G*", ".@..", "###^"]);
  });

  test.each([
    ["placed by hand", tileLayer("Tiles", { gridTiles: tiles(3, 4, 5) })],
    ["of an auto layer", tileLayer("AutoLayer", { autoLayerTiles: tiles(3, 4, 5) })],
    ["on an IntGrid", { ...FLOOR, __tilesetDefUid: 9, autoLayerTiles: tiles(3, 4, 5) }],
  ])("must mention the tags and data of tiles %s", (_, layer) => {
    expect(errorOf(() => read([], layer, FLOOR)).message).toMatch(
      /no line mentions the tile property "customData" or the tag "Sharp"/,
    );
    const lines = ["match tag=Sharp: deadly", "match tileset=Cave customData=climb: ladder"];
    expect(drawn(read(lines, layer, FLOOR))[0]).toBe("^=..");
  });

  test("for an IntGrid layer do not meet the tiles that draw it", () => {
    const layer = { ...FLOOR, __tilesetDefUid: 9, autoLayerTiles: tiles(1, 2) };
    expect(drawn(read(["match layer=Walls id=*: solid"], layer))).toEqual(["....", ".@..", "####"]);
  });

  test("are asked for, by a note beside an IntGrid and by an error without one", () => {
    const art = tileLayer("Tiles", { gridTiles: tiles(5, 6) });
    expect(read([], art, FLOOR).notes).toEqual([
      expect.stringMatching(/"Art" is taken for a picture/),
    ]);
    expect(read(['tile "Art": scenery'], art, FLOOR).notes).toEqual([]);
    expect(errorOf(() => read([], art)).tiles).toEqual(["Art"]);
    expect(drawn(read(['tile "Art": solid'], art))[0]).toBe("##..");
  });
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
