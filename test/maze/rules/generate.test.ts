import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { STYLES } from "../../../src/maze/protocol/style.js";
import { newGame, step } from "../../../src/maze/rules/game.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { OFFSETS, pointOf, WALL } from "../../../src/maze/rules/maze.js";
import { makeParameters, parseParameters } from "../../../src/maze/rules/parameters.js";
import { picture } from "../../../src/maze/rules/picture.js";
import { parametersFor } from "../../../src/maze/rules/sets.js";
import frozen from "./frozen-games.json";

const make = (text, style?) => generateMaze(parseParameters(text), style);

function distancesFrom(tiles, start) {
  const distances = new Map([[start, 0]]);
  for (const [square, distance] of distances) {
    for (const next of OFFSETS.map((offset) => square + offset)) {
      if (tiles[next] !== WALL && !distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances;
}

test("a maze is connected, on the lattice, without dead ends, and fairly peopled", () => {
  fc.assert(
    fc.property(fc.nat(40), fc.nat(40), fc.maxSafeNat(), (monsters, jugs, large) => {
      const maze = make(`${monsters} ${jugs} 0 1 ${large % 2 ** 32}`);
      const { tiles, start, exit, rows, columns } = maze;
      expect([rows % 2, rows >= 23, rows <= 39]).toEqual([1, true, true]);
      expect([columns % 2, columns >= 47, columns <= 79]).toEqual([1, true, true]);
      const distances = distancesFrom(tiles, start);
      expect(distances.size).toBe(tiles.filter((tile) => tile !== WALL).length);
      const faulty = [...distances.keys()].filter((square) => {
        const { row, column } = pointOf(square);
        const ways = OFFSETS.filter((offset) => tiles[square + offset] !== WALL).length;
        return ways < 2 || (row % 2 === 1 && column % 2 === 1) || row >= rows || column >= columns;
      });
      expect(faulty).toEqual([]);
      const placed = [start, exit, ...maze.jugs.map(({ square }) => square), ...maze.monsters];
      expect(new Set(placed).size).toBe(2 + jugs + monsters);
      expect(maze.monsters.filter((square) => distances.get(square) <= 4)).toEqual([]);
      expect(maze.jugs.filter(({ capacity }) => capacity < 1 || capacity > 9)).toEqual([]);
      expect(maze.across[exit]).not.toBe(maze.across[start]);
      expect(maze.down[exit]).not.toBe(maze.down[start]);
    }),
  );
});

// The values in frozen-games.json were published. A change that breaks these tests is wrong.
test("a seed gives the same maze for ever", () => {
  expect(picture(newGame(make(frozen.parameters)))).toEqual(frozen.picture);
});

test.each(STYLES)("seeds give the same games for ever, with %s monsters", (style) => {
  const hash = createHash("sha256");
  for (const seed of [0, 1, 2, 3, 4, 5, 6, 7, 2 ** 31, 2 ** 32 - 1]) {
    let game = newGame(make(`12 9 60 3 ${seed}`, style));
    for (let move = 0; move < 200 && game.outcome === "playing"; move++) {
      const hurl = move % 5 === 0 ? { units: 3, direction: move % 4 } : undefined;
      game = step(game, { hurl, step: Math.floor(move / 7) % 4 });
      hash.update(picture(game).join("\n"));
    }
  }
  expect(hash.digest("hex")).toBe(frozen.games[style]);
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
