import { expect, test } from "vitest";
import { check, legalActions, loadLevel, solve, step, verify } from "../../../src/levels/index.js";

const rulesOf = (...lines) => ["version: 2", "moves: top-down", ...lines].join("\n");
const TEXT = rulesOf(
  "tile .: empty",
  "tile @: start",
  "tile G: goal",
  "tile k: item key",
  "tile L: lock key",
  "tile D: door key",
  "tile b: item boots",
);

/** A Tiled map of 3 by 1 cells. Each object is a class, a column and its properties. */
function room(...objects) {
  const placed = objects.map(([type, column, properties = []], index) => ({
    id: index + 1,
    type,
    x: column * 8,
    y: 0,
    width: 8,
    height: 8,
    properties,
  }));
  const layers = [{ type: "objectgroup", name: "Things", objects: placed }];
  return JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    width: 3,
    height: 1,
    tilewidth: 8,
    tileheight: 8,
    tilesets: [],
    layers,
  });
}

/** Each room is a name, its place in cells, and its map. */
function checkWorld(rooms, ...lines) {
  const maps = rooms.map(([name, x, y]) => ({ fileName: `${name}.tmj`, x: x * 8, y: y * 8 }));
  const readFile = (path) => rooms.find(([name]) => path === `${name}.tmj`)?.[3];
  return check(JSON.stringify({ type: "world", maps }), {
    rules: rulesOf("rooms: joined", ...lines),
    readFile,
  });
}

const [HALL, VAULT] = [room(["start", 0]), room(["goal", 2])];

test("rooms that touch are walked through, and a room that touches none is named", () => {
  const report = checkWorld([
    ["hall", -3, 0, HALL],
    ["vault", 0, 0, VAULT],
    ["attic", 0, 5, room()],
  ]);
  expect(report).toMatchObject({
    effort: 5,
    unentered: ["attic"],
    ending: "at the goal at row 1, column 3 of vault",
  });
});

test("a gap between rooms is the game's edge", () => {
  expect(
    checkWorld([
      ["hall", 0, 0, HALL],
      ["vault", 4, 0, VAULT],
    ]).status,
  ).toBe("hopeless");
});

test("a link joins rooms however far apart, and the gap does not count towards the size", () => {
  const rooms = [
    ["hall", 0, 0, room(["start", 0], ["Stairs", 1])],
    ["vault", 9e6, 9e6, room(["Stairs", 0], ["goal", 2])],
  ];
  expect(checkWorld(rooms, 'tile "Stairs": link stairs').plan).toEqual([
    "Walk Right",
    "Enter",
    "Walk Right",
    "Walk Right",
  ]);
});

test("rooms that overlap are refused by name", () => {
  expect(() =>
    checkWorld([
      ["hall", 0, 0, HALL],
      ["vault", 2, 0, VAULT],
    ]),
  ).toThrow(/"hall" and "vault" overlap/);
});

test("a button opens the door that it refers to, and not the one with that id in another map", () => {
  const hall = room(
    ["start", 0],
    ["Button", 1, [{ name: "opens", type: "object", value: 3 }]],
    ["Gate", 2],
  );
  const lines = ['tile "Button": switch {opens}', 'tile "Gate": door {self}'];
  const gated = room(["scenery", 0], ["goal", 2], ["Gate", 1]);
  expect(
    checkWorld(
      [
        ["hall", 0, 0, hall],
        ["vault", 3, 0, VAULT],
      ],
      ...lines,
    ).effort,
  ).toBe(6);
  expect(
    checkWorld(
      [
        ["hall", 0, 0, hall],
        ["vault", 3, 0, gated],
      ],
      ...lines,
    ).status,
  ).toBe("hopeless");
});

test("a key behind its own door is named, with the door", () => {
  const [{ picture }] = check("@.DkG", { rules: TEXT }).problems;
  expect(picture).toMatch(/door at row 1, column 3.*row 1, column 4/s);
});

test("a pass tells what was taken and opened, in order", () => {
  expect(check("k@LG", { rules: TEXT }).story).toEqual([
    "take the key item at row 1, column 1",
    "unlock the key lock at row 1, column 3",
  ]);
});

test("an action that needs an item is legal only once it is held", () => {
  const rules = `${TEXT}\n\nVault\n1 stp, 100%, mirror\nneeds: boots\nx%#.  -->  x  %`;
  expect(solve(".@#G", { rules }).status).toBe("hopeless");
  expect(solve("b@#G", { rules }).plan).toEqual(["Walk Left", "Walk Right", "Vault Right"]);
  expect(verify("b@#G", { effort: 1, plan: ["Vault Right"] }, { rules }).finding).toBe("illegal");
});

test("a level that is under way remembers what was taken and spent", () => {
  const after = ["Walk Right", "Unlock Right"];
  const now = after.reduce(
    (level, name) => step(level, name),
    loadLevel("GL@kL.", { rules: TEXT }),
  );
  expect(solve(now).status).toBe("hopeless");
  expect(legalActions(step(now, "Walk Left")).map((it) => it.name)).toEqual(["Walk Right"]);
  expect(solve("GL@kL.", { rules: TEXT, after: after.slice(0, 1) }).effort).toBe(4);
});

test("LDtk's rooms touch only at one depth, and a field's reference makes a teleport", () => {
  const entity = (__identifier, column, iid, to) => ({
    __identifier,
    iid,
    px: [16 * column, 0],
    width: 16,
    height: 16,
    fieldInstances: [{ __identifier: "to", __value: to ? { entityIid: to } : null }],
  });
  const level = (identifier, worldX, worldDepth, ...entityInstances) => ({
    identifier,
    worldX,
    worldDepth,
    pxWid: 48,
    pxHei: 16,
    layerInstances: [
      {
        __identifier: "Things",
        __type: "Entities",
        __cWid: 3,
        __cHei: 1,
        __gridSize: 16,
        layerDefUid: 1,
        entityInstances,
      },
    ],
  });
  const effortOf = (depth, to) => {
    const levels = [
      level("Hall", 0, 0, entity("Start", 0, "s"), entity("Pad", 1, "a", to)),
      level("Vault", 48, depth, entity("Pad", 1, "b"), entity("Goal", 2, "g")),
    ];
    const project = JSON.stringify({ defs: { layers: [] }, worldLayout: "Free", levels });
    return solve(project, {
      rules: rulesOf(
        "rooms: joined",
        "match class=Pad: link {to}",
        'match class=Pad to="": scenery',
      ),
    }).effort;
  };
  expect([effortOf(0), effortOf(1), effortOf(1, "b")]).toEqual([5, null, 3]);
});
