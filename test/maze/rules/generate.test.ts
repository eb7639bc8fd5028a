import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { STYLES } from "../../../src/maze/protocol/style.js";
import { newGame, step } from "../../../src/maze/rules/game.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { LAYOUTS } from "../../../src/maze/rules/layouts/layout.js";
import { OFFSETS, pointOf, STRIDE, WALL } from "../../../src/maze/rules/maze.js";
import { makeParameters, parseParameters } from "../../../src/maze/rules/parameters.js";
import { picture } from "../../../src/maze/rules/picture.js";
import { parametersFor } from "../../../src/maze/rules/sets.js";
import frozenLayouts from "../../fixtures/maze/layouts.json";
import frozen from "./frozen-games.json";

const make = (text, style?, layout?) => generateMaze(parseParameters(text), style, layout);

function distancesFrom(tiles, start) {
  const distances = new Map([[start, 0]]);
  for (const [square, distance] of distances) {
    for (const next of OFFSETS.map((offset) => square + offset)) {
      if (tiles[next] !== WALL && !distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances;
}

test.each(LAYOUTS)(
  "a %s maze is connected, narrow, without dead ends, and fairly peopled",
  (layout) => {
    fc.assert(
      fc.property(fc.nat(40), fc.nat(40), fc.maxSafeNat(), (monsters, jugs, large) => {
        const maze = make(`${monsters} ${jugs} 0 1 ${large % 2 ** 32}`, "classic", layout);
        const { tiles, start, exit, rows, columns } = maze;
        expect(rows >= 23 && rows <= 39 && columns >= 47 && columns <= 79).toBe(true);
        const distances = distancesFrom(tiles, start);
        expect(distances.size).toBe(tiles.filter((tile) => tile !== WALL).length);
        const faulty = [...distances.keys()].filter((square) => {
          const { row, column } = pointOf(square);
          const ways = OFFSETS.filter((offset) => tiles[square + offset] !== WALL).length;
          const isWide = [1, STRIDE, STRIDE + 1].every((offset) => tiles[square + offset] !== WALL);
          return ways < 2 || isWide || row < 0 || row >= rows || column < 0 || column >= columns;
        });
        expect(faulty).toEqual([]);
        const placed = [start, exit, ...maze.jugs.map(({ square }) => square), ...maze.monsters];
        expect(new Set(placed).size).toBe(2 + jugs + monsters);
        expect(maze.monsters.filter((square) => distances.get(square) <= 4)).toEqual([]);
        expect(maze.jugs.filter(({ capacity }) => capacity < 1 || capacity > 9)).toEqual([]);
        for (const offset of OFFSETS) {
          for (let at = start; tiles[at] !== WALL; at += offset) expect(at).not.toBe(exit);
        }
      }),
    );
  },
);

test.each([
  ["lattice", { framed: true, onLattice: true }, 0],
  ["shifted", { framed: true, onLattice: false }, 1 / 3.1],
  ["loops", { framed: false, onLattice: false }, 1 / 3.4],
])("%s mazes have the shape that the manual gives", (layout, shape, share) => {
  for (let seed = 1; seed <= 30; seed++) {
    const { tiles, start, rows, columns } = make(`0 0 0 1 ${seed}`, "classic", layout);
    const open = [...distancesFrom(tiles, start).keys()].map(pointOf);
    const edge = open.filter(
      ({ row, column }) => row % (rows - 1) === 0 || column % (columns - 1) === 0,
    );
    expect({
      framed: edge.length === 2 * (rows + columns - 2),
      onLattice: open.every(({ row, column }) => row % 2 === 0 || column % 2 === 0),
    }).toEqual(shape);
    expect(open.length / (rows * columns)).toBeGreaterThanOrEqual(share);
  }
});

// The values in frozen-games.json and layouts.json were published. A change that breaks these tests is wrong.
test("a seed gives the same maze for ever", () => {
  expect(picture(newGame(make(frozen.parameters)))).toEqual(frozen.picture);
});

function hashOfGames(style, layout?) {
  const hash = createHash("sha256");
  for (const seed of [0, 1, 2, 3, 4, 5, 6, 7, 2 ** 31, 2 ** 32 - 1]) {
    let game = newGame(make(`12 9 60 3 ${seed}`, style, layout));
    for (let move = 0; move < 200 && game.outcome === "playing"; move++) {
      const hurl = move % 5 === 0 ? { units: 3, direction: move % 4 } : undefined;
      game = step(game, { hurl, step: Math.floor(move / 7) % 4 });
      hash.update(picture(game).join("\n"));
    }
  }
  return hash.digest("hex");
}

test.each(STYLES)("seeds give the same games for ever, with %s monsters", (style) => {
  expect(hashOfGames(style)).toBe(frozen.games[style]);
});

test.each(LAYOUTS.slice(1))("seeds give the same %s mazes and games for ever", (layout) => {
  expect({
    picture: picture(newGame(make(frozen.parameters, "classic", layout))),
    games: hashOfGames("classic", layout),
  }).toEqual(frozenLayouts[layout]);
});

test("seed S plays entry S mod 5 of a set", () => {
  expect(makeParameters(parametersFor("standard", 1))).toBe("4 2 0 4 1");
  expect(makeParameters(parametersFor("hard", 1000))).toBe("10 0 0 1 1000");
});

test.each([
  ["5 5 0 0 1", "R, the moves per refill, must be a whole number from 1 to 5"],
  ["5 5 0 6 1", "from 1 to 5"],
  ["5 5 0 2 4294967296", "from 0 to 4294967295"],
  ["-1 5 0 2 1", "M, the number of monsters, must be a whole number of 0 or more"],
  ["5 5 1.5 2 1", 'not "1.5"'],
  ["5 5 0 2", "the five numbers"],
  ["5000 5 0 2 1", "5000 monsters cannot fit"],
  ["5 9999999999 0 2 1", "jugs cannot fit"],
])("refuses %s", (text, why) => expect(() => make(text)).toThrow(why));
