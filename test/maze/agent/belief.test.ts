import { expect, test } from "vitest";
import { cellOf as cellOfPose } from "../../../src/maze/agent/belief/monster.js";
import { STYLES } from "../../../src/maze/protocol/style.js";
import { jugContent, look } from "../../../src/maze/rules/game.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { OFFSETS } from "../../../src/maze/rules/maze.js";
import { monsterOn, monstersOf } from "../../../src/maze/rules/monster-state.js";
import { parseParameters } from "../../../src/maze/rules/parameters.js";
import { cellOf, inspect, mean, seeds } from "./support.js";

const maze = (text, style?) => generateMaze(parseParameters(text), style);

test.each(STYLES)("of %s monsters, that style is the one most believed in", (style) => {
  const beliefs = seeds(16).map(
    (seed) => inspect(maze(`15 10 4 2 ${seed}`, style), 150, () => {}).belief.styles,
  );
  const believed = (name) => mean(beliefs.map((styles) => styles[name]));
  expect(STYLES.toSorted((a, b) => believed(b) - believed(a))[0]).toBe(style);
});

test("guesses about monsters out of sight are right about as often as they claim", () => {
  let [claimed, right] = [0, 0];
  for (const seed of seeds(40)) {
    inspect(maze(`10 5 2 2 ${seed}`), 150, ({ belief }, game) => {
      if (look(game).rays.some(({ end }) => end === "monster")) return;
      const cells = monstersOf(game).map(({ square }) => cellOf(game.maze, square));
      for (const { pose, weight } of belief.guesses) {
        claimed += weight;
        if (cells.includes(cellOfPose(pose))) right++;
      }
    });
  }
  expect(claimed).toBeGreaterThan(300);
  expect(right / claimed).toBeGreaterThan(0.75);
  expect(right / claimed).toBeLessThan(1.5);
});

test("the estimate of density follows the number of monsters", () => {
  const [none, few, many] = [0, 5, 20].map((monsters) =>
    mean(
      seeds(8).map(
        (seed) => inspect(maze(`${monsters} 9 9 1 ${seed}`), 90, () => {}).belief.density,
      ),
    ),
  );
  expect(none).toBeLessThan(few);
  expect(2 * few).toBeLessThan(many);
});

test("it knows what each jug that it has tried holds", () => {
  let partFull = 0;
  for (const seed of seeds(10)) {
    inspect(maze(`8 40 0 ${1 + (seed % 5)} ${seed}`), 150, ({ jugs }, game) => {
      game.maze.jugs.forEach(({ square, capacity }, index) => {
        const jug = jugs.on(cellOf(game.maze, square));
        if (jug?.capacity === undefined) return;
        expect(jugs.content(jug, 0)).toBe(jugContent(game, index));
        if (jugs.content(jug, 0) % capacity > 0) partFull++;
      });
    });
  }
  expect(partFull).toBeGreaterThan(100);
});

test("it knows for how long each monster in sight is immobilised", () => {
  let held = 0;
  for (const seed of seeds(30)) {
    inspect(maze(`40 0 60 1 ${seed}`, "bold"), 100, ({ sightings }, game) => {
      OFFSETS.forEach((offset, way) => {
        if (sightings.gap[way] === 0) return;
        const monster = monsterOn(game.walkers, game.you + sightings.gap[way] * offset);
        expect(sightings.held[way]).toBe(Math.max(0, game.mobileAt[monster] - game.moves));
        held += sightings.held[way] + sightings.heldUnderfoot;
      });
    });
  }
  expect(held).toBeGreaterThan(5);
});
