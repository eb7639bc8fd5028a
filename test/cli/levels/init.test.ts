import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { binPath, getaway, scratch } from "../../support/cli.js";

const flag = (name) => ({ name, type: "bool", value: true });
const TILES = { "#": 1, ",": 2, "^": 3, "-": 4 };

/** A map as Phaser's games have them: tiles that say whether they collide, and named objects. */
function map(rows, objects = []) {
  const size = { width: rows[0].length, height: rows.length };
  const marks = [[flag("collides")], [], [flag("isSpike")], [flag("collides"), flag("oneWay")]];
  const tiles = marks.map((properties, id) => ({ id, properties }));
  const at = (name, x, y, more) => ({ name, x: 16 * x, y: 16 * y, width: 16, height: 16, ...more });
  const layers = [
    {
      type: "tilelayer",
      name: "Background",
      ...size,
      data: rows.flatMap((row) => [...row].map(() => 1)),
    },
    {
      type: "tilelayer",
      name: "World",
      ...size,
      data: [...rows.join("")].map((it) => TILES[it] ?? 0),
    },
    { type: "objectgroup", name: "Collisions", objects: objects.map((it) => at(...it)) },
  ];
  return JSON.stringify({
    orientation: "orthogonal",
    ...size,
    tilewidth: 16,
    tileheight: 16,
    layers,
    tilesets: [{ firstgid: 1, name: "all", tilecount: 4, tiles }],
  });
}

const ROWS = ["        ", "   -    ", " ,  ^   ", "########"];
/** Nothing in it says that it is seen from the side. */
const PLAIN = ROWS.with(1, ROWS[0]);
const OBJECTS = [
  ["Spawn Point", 0, 2],
  ["Exit", 7, 2],
  ["Coin", 3, 0],
  ["Coin", 5, 0],
];
const NUMBERS = { body: "12 x 14", gravity: 1000, run: 160, jump: 330 };

const rulesIn = (cwd) => readFileSync(join(cwd, "getaway.rules"), "utf8");
const edit = (cwd, change) => writeFileSync(join(cwd, "getaway.rules"), change(rulesIn(cwd)));
const withNumbers = (text) =>
  text.replace(/^(body|gravity|run|jump): \?/gm, (_, key) => `${key}: ${NUMBERS[key]}`);
const linesOf = (text) =>
  text.split("\n").filter((it) => /^(tile|match|skip|rooms|ignore)/.test(it));

test("an untouched folder needs only the game's numbers", () => {
  const cwd = scratch({
    "levels/one.tmj": map(ROWS, OBJECTS),
    "README.txt": "This is a game of mine.\n",
  });
  const { status, stdout } = getaway(["init"], { cwd });
  expect(status).toBe(0);
  expect(linesOf(rulesIn(cwd))).toEqual([
    'tile "World": scenery  // 11 tiles',
    'tile "Spawn Point": start  // 1 object',
    'tile "Exit": goal  // 1 object',
    'tile "Coin": scenery  // 2 objects; say "coin" if every one must be taken',
    "match collides=true: solid  // 41 tiles",
    "match oneWay=true: one-way  // 1 tile",
    "match isSpike=true: deadly  // 1 tile",
    'tile "Background": scenery  // 32 tiles',
  ]);
  expect(stdout).toContain(
    "one.tmj, as it was understood:\n        \n   -    \n%   ^  G\n########\n",
  );
  expect(getaway(["check"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/line 4.*replace the \?/),
  });
  edit(cwd, withNumbers);
  expect(getaway(["check", "--margin", "5%"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(getaway(["show", "levels/one.tmj"], { cwd }).stdout).toContain("% start   * route");
});

test("run again, it keeps every line and adds only what is new", () => {
  const cwd = scratch({ "one.tmj": map(PLAIN, OBJECTS) });
  getaway(["init"], { cwd });
  expect(rulesIn(cwd)).toMatch(/^moves: \?/m);
  getaway(["init", "--moves", "platformer"], { cwd });
  edit(cwd, (text) =>
    `${withNumbers(text).replace('"Coin": scenery', '"Coin": coin')}// mine\n`.replaceAll(
      "\n",
      "\r\n",
    ),
  );
  const before = rulesIn(cwd);
  expect(getaway(["init"], { cwd }).stdout).toMatch(/^The levels have nothing new/);
  expect(getaway(["init", "--moves", "top-down"], { cwd }).status).toBe(2);
  expect(rulesIn(cwd)).toBe(before);
  writeFileSync(join(cwd, "two.tmj"), map(PLAIN, [...OBJECTS, ["Gizmo", 2, 2]]));
  getaway(["init"], { cwd });
  expect(rulesIn(cwd)).toBe(before.replace("\r\n", '\r\ntile "Gizmo": ?  // 1 object\r\n'));
  expect(getaway(["check"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/line 2.*the \?/),
  });
});

test("what the files do not settle is a question", () => {
  const objects = [
    ["Player", 0, 2],
    ["Spawn", 1, 2],
    ["FakeWall", 2, 2],
    ["water", 2, 1],
    ["Gizmo", 3, 1],
    ["CloudPlatform", 4, 1],
    ["ExitBlocker", 5, 1],
    ["Door", 3, 2],
    ["Key", 4, 2],
    ["Spring", 5, 2],
    ["a\u001b[2Jb", 6, 2],
  ];
  const cwd = scratch({ "one.tmj": map(ROWS, objects) });
  const { stdout } = getaway(["init", "--moves", "platformer"], { cwd });
  expect([...rulesIn(cwd).matchAll(/^tile "(\w+)": (spring )?\?/gm)].map((it) => it[1])).toEqual(
    objects.slice(0, -1).map(([name]) => name),
  );
  expect(stdout).not.toContain("\u001b");
  const drafted = rulesIn(cwd);
  expect(drafted).not.toContain("match *");
  getaway(["init"], { cwd });
  expect(rulesIn(cwd)).toBe(drafted);
});

test("a lift sweeps to the object that it refers to, over spikes too", () => {
  const rows = [" ".repeat(24), `##${"^".repeat(20)}##`];
  const lift = [
    "MovingPlatform",
    2,
    1,
    { id: 1, properties: [{ name: "path", type: "object", value: 2 }] },
  ];
  const level = (x) =>
    map(rows, [
      ["Start", 0, 0],
      ["Goal", 23, 0],
      lift,
      ["", x, 1, { id: 2, point: true, width: 0, height: 0 }],
    ]);
  const cwd = scratch({ "far.tmj": level(20), "near.tmj": level(8) });
  getaway(["init", "--moves", "platformer"], { cwd });
  edit(cwd, withNumbers);
  expect(getaway(["check"], { cwd }).stdout).toMatch(
    /passed .* far.tmj: .* by a lift.*\nFAILED .* near.tmj: no plan/,
  );
});

test("text levels get their characters, and prose is skipped", () => {
  const cwd = scratch({
    "a.txt": "@..X\n..#G\n",
    "LICENSE.txt": "Do what you like with it.\n",
    "other/b.txt": "@Z\nZG\n",
    "other/getaway.rules":
      "version: 2\nmoves: top-down\ntile @: start\ntile G: goal\ntile Z: empty\n",
  });
  getaway(["init", "--moves", "top-down"], { cwd });
  expect(linesOf(rulesIn(cwd)).map((it) => it.split("  //")[0])).toEqual([
    'skip "LICENSE.txt"',
    "tile @: start",
    "tile .: empty",
    "tile X: ?",
    "tile #: solid",
    "tile G: goal",
  ]);
  edit(cwd, (text) => text.replace("X: ?", "X: empty"));
  expect(getaway(["check"], { cwd }).status).toBe(0);
});

test("a folder with no level, or faulty rules, changes nothing", () => {
  const cwd = scratch({ "notes.md": "hello" });
  expect(getaway(["init"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/holds no levels/),
  });
  expect(existsSync(join(cwd, "getaway.rules"))).toBe(false);
  const faulty = scratch({ "one.tmj": map(ROWS), "getaway.rules": "version: 2\ntile: what\n" });
  expect(getaway(["init"], { cwd: faulty })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/getaway.rules: line 2/),
  });
  expect(rulesIn(faulty)).toBe("version: 2\ntile: what\n");
});

test.skipIf(spawnSync("script", ["--version"]).status !== 0)(
  "on a terminal it asks, and asks again after a wrong reply",
  () => {
    const cwd = scratch({
      "one.tmj": map(PLAIN, [
        ["Gizmo", 2, 2],
        ["Spring", 3, 2],
      ]),
    });
    const replies = [
      "platformer",
      "12 x 14",
      "lots",
      "1000",
      "160",
      "330",
      "scenery",
      "500",
      "1,3",
      "8,3",
    ];
    const command = `'${process.execPath}' '${binPath("getaway")}' init`;
    const { stdout } = spawnSync("script", ["-qec", command, "/dev/null"], {
      cwd,
      input: `${replies.join("\n")}\n`,
      encoding: "utf8",
      timeout: 60_000,
    });
    expect(stdout).toMatch(/replace "lots"[^]*Now run: getaway check/);
    expect(rulesIn(cwd)).toContain('tile "Spring": spring 500');
    expect(getaway(["check"], { cwd }).status).toBe(0);
  },
);

test("a property that only enemies have is no question, and an empty level is not the one drawn", () => {
  const level = JSON.parse(map(ROWS, [...OBJECTS, ["Slime", 2, 3, { gid: 5 }]]));
  const speed = { name: "walk speed", type: "int", value: 3 };
  level.tilesets[0].tilecount = 5;
  level.tilesets[0].tiles.push({ id: 4, properties: [speed, flag("flies")] });
  const empty = { ...level, layers: [{ ...level.layers[1], data: Array(32).fill(0) }] };
  const cwd = scratch({ "a.tmj": JSON.stringify(empty), "b.tmj": JSON.stringify(level) });
  expect(getaway(["init"], { cwd }).stdout).toContain("b.tmj, as it was understood");
  expect(rulesIn(cwd)).toContain(
    'ignore: "walk speed" flies  // 1 object; only enemies have these',
  );
  edit(cwd, withNumbers);
  expect(getaway(["check", "b.tmj"], { cwd }).status).toBe(0);
});
