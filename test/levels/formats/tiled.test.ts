import { readdirSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { solve } from "../../../src/levels/index.js";
import { inRepo } from "../../support/cli.js";
import { errorOf, read } from "../support.js";
import { drawn, load, rulesWith } from "./support.js";

/** One level, written by `tiled --export-map` of Tiled 1.8.2 in each of its forms. */
const FOLDER = "test/fixtures/office/tiled";
const files = Object.fromEntries(
  readdirSync(inRepo(FOLDER)).map((it) => [it, read(`${FOLDER}/${it}`)]),
);
const RULES = rulesWith('tile "spikes": deadly', 'tile "Player": start', 'tile "Lamp": scenery');

test.each(Object.keys(files).filter((name) => /\.(tmx|tmj|json)$/.test(name)))("%s", (name) => {
  const level = load(files[name], RULES, { files });
  expect(drawn(level)).toEqual([
    "#........#",
    "#.....=###",
    "#..!..=.G#",
    "#@.!..*.G#",
    "#####^####",
  ]);
  // The coin keeps the ladder that it lies on.
  expect(level.map.setting.kinds[level.map.cells[36]].name).toBe("ladder");
});

const START = { name: "start", x: 0, y: 0 };
const TILESET = { firstgid: 1, tilewidth: 10, tileheight: 10, tiles: [{ id: 1, class: "ladder" }] };
const GRID = { type: "map", width: 5, height: 4, tilewidth: 10, tileheight: 10 };
const mapWith = (layers, more = {}) =>
  JSON.stringify({
    ...GRID,
    tilesets: [TILESET],
    layers: [...layers, { objects: [START] }],
    ...more,
  });
const objects = (...list) => mapWith([{ objects: list }]);
const solid = (fields) => ({ type: "solid", ...fields });
const points = (...numbers) =>
  numbers.flatMap((x, at) => (at % 2 ? [] : [{ x, y: numbers[at + 1] }]));

test.each([
  [
    "a little off the grid",
    solid({ x: 9.5, y: 10.5, width: 21, height: 10 }),
    "@.... .##.. ..... .....",
  ],
  ["half in a cell", solid({ x: 15, y: 10, width: 10, height: 10 }), "@.... .##.. ..... ....."],
  [
    "turned",
    solid({ x: 30, y: 10, width: 30, height: 10, rotation: 90 }),
    "@.... ..#.. ..#.. ..#..",
  ],
  ["partly outside", solid({ x: 40, y: -1e9, width: 1e9, height: 2e9 }), "@...# ....# ....# ....#"],
  [
    "a slope",
    solid({ x: 10, y: 40, polygon: points(0, 0, 30, -30, 30, 0) }),
    "@.... ...#. ..##. .###.",
  ],
  [
    "a line",
    solid({ x: 10, y: 10, polyline: points(0, 0, 30, 0, 30, 30) }),
    "@.... .#### ....# ....#",
  ],
  ["a tile, by its bottom left", { gid: 0x80000002, x: 20, y: 20 }, "@.... ..=.. ..... ....."],
  ["a wide coin", { name: "Coin", x: 10, y: 0, width: 30, height: 30 }, "@.... ..... ..*.. ....."],
  [
    "scenery, by its class",
    { type: "Lamp", name: "solid", x: 10, y: 10 },
    "@.... ..... ..... .....",
  ],
])("an object: %s", (_, object, rows) => {
  expect(drawn(load(objects(object), RULES)).join(" ")).toBe(rows);
});

test("a template finds its tileset from its own folder, and the tileset anchors the object", () => {
  const files = {
    "t/a.tj": JSON.stringify({ tileset: { firstgid: 7, source: "..\\s.tsj" }, object: { gid: 8 } }),
    "t/../s.tsj": JSON.stringify({ ...TILESET, objectalignment: "topright" }),
  };
  const level = load(objects({ template: "t/a.tj", x: 20, y: 20 }), undefined, { files });
  expect(drawn(level)[2]).toBe(".=...");
});

test("an old tileset, whose tiles are keyed by id, and a layer with an offset", () => {
  const layer = { name: "x", width: 1, height: 1, data: [2], offsetx: 19, offsety: 10 };
  const tilesets = [{ firstgid: 1, tiles: { 1: { type: "solid" } } }];
  expect(drawn(load(mapWith([layer], { tilesets })))[1]).toBe("..#..");
});

test("an instance that has its own shape, or saves a size of 0, is read as Tiled reads it", () => {
  const template = (object) => JSON.stringify({ object: solid(object) });
  const files = {
    "slope.tj": template({ polygon: points(0, 0, 30, 0, 0, 30) }),
    "box.tj": template({ width: 20, height: 10 }),
  };
  const map = objects(
    { template: "slope.tj", x: 10, y: 10, polyline: points(0, 0, 20, 0) },
    { template: "box.tj", x: 10, y: 30, width: 0, height: 0, name: "", type: "" },
  );
  expect(drawn(load(map, undefined, { files })).join(" ")).toBe("@.... .##.. ..... .##..");
});

describe("a tileset's offset", () => {
  const tilesetWith = (more) => ({ tilesets: [{ ...TILESET, ...more }] });
  const tile = { name: "x", x: 2, y: 1, width: 1, height: 1, data: [2] };

  test.each([
    ["moves a tile", { tileoffset: { x: 10, y: 20 } }, [3, 3]],
    ["does not move it by a few pixels", { tileoffset: { x: -4, y: 4 } }, [2, 1]],
    [
      "leaves a large tile in the cell that it centres it on",
      { tilewidth: 30, tileheight: 30, tileoffset: { x: -10, y: 10 } },
      [2, 1],
    ],
    [
      "shrinks with a tile that is drawn at the grid's size",
      { tilewidth: 30, tileheight: 30, tileoffset: { x: -30, y: 0 }, tilerendersize: "grid" },
      [1, 1],
    ],
  ])("%s", (_, more, [x, y]) => {
    expect(
      drawn(load(mapWith([tile], tilesetWith(more))))
        .join("")
        .indexOf("="),
    ).toBe(5 * y + x);
  });

  test("grows with an object", () => {
    const layer = { objects: [{ gid: 2, x: 0, y: 20, width: 20, height: 20 }] };
    const level = load(mapWith([layer], tilesetWith({ tileoffset: { x: 10, y: 5 } })));
    expect(drawn(level).join(" ")).toBe("@.... ..==. ..==. .....");
  });
});

test("what is cut down to a cell, or lies off the map, gets a note", () => {
  const layers = [
    { name: "x", width: 1, height: 1, data: [2] },
    { name: "deadly", width: 1, height: 1, data: [1], offsety: 40 },
    { objects: [solid({ x: 50, y: 0, width: 10, height: 40 })] },
  ];
  expect(load(mapWith(layers, { tilesets: [{ ...TILESET, tileheight: 20 }] })).notes).toEqual([
    'the deadly "deadly" lies outside the level, and does not count',
    'the solid "solid" lies outside the level, and does not count',
    'the tile "ladder" is drawn larger than a cell, and counts as one',
    'the tile "deadly" is drawn larger than a cell, and counts as one',
  ]);
});

test("a goal that lies off the map does not make the edges exits", () => {
  const floor = solid({ x: 0, y: 10, width: 50, height: 10 });
  expect(solve(objects(floor, { name: "goal", x: 90, y: 0 })).status).toBe("hopeless");
});

describe("a point", () => {
  const at = (name, x, y) => ({ name, x, y, point: true });
  const read = (layers, more) =>
    drawn(load(JSON.stringify({ ...GRID, tilesets: [TILESET], layers, ...more }))).join(" ");

  test("on a floor's top line is on the floor, even one on a later layer", () => {
    const marks = { objects: [at("start", 5, 20), at("coin", 15, 21), at("goal", 45, 20)] };
    const floor = { objects: [solid({ x: 0, y: 20, width: 40, height: 10 })] };
    expect(read([marks, floor])).toBe("..... @*... ####G .....");
  });

  test("on the bottom line is in the level, and one deep in a floor stays there", () => {
    const rock = solid({ x: 30, y: 10, width: 20, height: 30 });
    const marks = [at("start", 5, 40), at("goal", 35, 20), at("coin", 45, 15)];
    expect(read([{ objects: [rock, ...marks] }])).toBe("..... ...#* ...G# @..##");
  });

  test("has room above the top row of an infinite map", () => {
    const floor = { name: "solid", chunks: [{ x: 0, y: 0, width: 2, height: 1, data: [1, 1] }] };
    expect(read([floor, { objects: [at("start", 5, 0)] }], { infinite: true })).toBe("@. ##");
  });
});

test("names that are meanings need no rules, and P is 0", () => {
  const floor = solid({ x: 0, y: 10, width: 50, height: 10 });
  expect(solve(objects(floor, { name: "Goal", x: 10, y: 0 })).effort).toBe(1);
  expect(load(objects(floor)).chance).toBe(0);
});

describe("a map that cannot be used", () => {
  const packed = (compression, bytes) =>
    mapWith([{ name: "solid", encoding: "base64", compression, data: bytes.toString("base64") }]);
  const zeros = Buffer.alloc(20e6);
  const chunk = (x) => ({ x, y: x, width: 1, height: 1, data: [1] });
  const huge = { name: "solid", width: 2000, height: 2000, data: "" };
  // A zstd frame of one segment, which says that it holds 1 GB.
  const zstd = Buffer.from("28b52ffda000000040" + "02001000".repeat(8000), "hex");

  test.each([
    ["isometric", mapWith([], { orientation: "isometric" }), /"isometric".*orthogonal/],
    [
      "no tileset",
      files["csv.tmx"].replace("tiles.tsx", "gone.tsx"),
      /"gone.tsx" is missing.*embed/,
    ],
    ["no template", objects({ template: "gone.tx" }), /"gone.tx" is missing.*detach/],
    ["a map as tileset", files["csv.tmx"].replace("tiles.tsx", "xml.tmx"), /not a Tiled tileset/],
    ["no start", files["csv.tmx"].replace("Player", "Lamp"), /no start.*--start/],
    ["a start outside", mapWith([]).replace('"x":0', '"x":-50'), /"start" lies outside/],
    [
      "a nameless tile",
      mapWith([{ width: 1, height: 1, data: [1] }]),
      /tile with no name or layer name/,
    ],
    ["too wide", mapWith([], { width: 1e6, height: 5 }), /1000000 by 5 cells, over the limit/],
    [
      "far chunks",
      mapWith([{ chunks: [chunk(0), chunk(1e8)] }], { infinite: true }),
      /stray tiles/,
    ],
    // Nothing after the opening tag is parsed, or this would be called damaged.
    ["too large, in XML", '<map width="3000" height="2000"><tile/><<', /3000 by 2000 cells, over/],
    ["many layers", mapWith(Array(17).fill(huge)), /64 million/],
    ["a zlib bomb", packed("zlib", deflateSync(zeros)), /more tiles than its 5 by 4/],
    ["a gzip bomb", packed("gzip", gzipSync(zeros)), /more tiles than its 5 by 4/],
    ["a zstd bomb", packed("zstd", zstd), /more tiles than its 5 by 4/],
    ["short data", packed("", Buffer.alloc(76)), /fewer tiles/],
    ["damaged data", packed("zlib", Buffer.from("no zlib at all")), /damaged data/],
    ["a word in CSV", files["csv.tmx"].replace("1,0,", "1,x,"), /"x" in place of tile 2/],
    ["cut short", files["csv.tmx"].slice(0, 400), /not valid XML.*line \d/],
    ["a conflict", files["csv.tmj"].replace("\n", "\n<<<<<<< HEAD\n"), /merge conflict/],
    ["a tileset", files["tiles.tsx"], /a Tiled tileset, not a map/],
  ])("%s", (_, text, message) => {
    const error = errorOf(() => load(text, RULES, { files }));
    expect([error.name, error.message]).toEqual(["InputError", expect.stringMatching(message)]);
  });

  test("lists every tile and object with no meaning", () => {
    const text = files["csv.tmx"].replace('"Solid"', '"Ground"');
    const error = errorOf(() => load(text, undefined, { files }));
    expect(error).toMatchObject({
      code: "unknown-tiles",
      tiles: ["Ground", "spikes", "Player", "Lamp"],
    });
    expect(error.message).toMatch(
      /tiles "Ground", "spikes" or the objects "Player", "Lamp".*getaway init/,
    );
  });
});
