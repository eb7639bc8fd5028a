import { describe, expect, test } from "vitest";
import { exp, log } from "../../../src/maze/agent/arithmetic.js";
import { NOWHERE } from "../../../src/maze/agent/grid.js";
import { OPENING_FEATURES } from "../../../src/maze/agent/map/openings.js";
import { Network } from "../../../src/maze/agent/network.js";
import { shippedNetworks, unpacked } from "../../../src/maze/agent/networks.js";
import { EscapePlayer } from "../../../src/maze/agent/escape.js";
import { drawn } from "../../../src/maze/agent/policy/choice.js";
import { SITUATION_FEATURES, STEP_FEATURES } from "../../../src/maze/agent/policy/observation.js";
import weights from "../../../src/maze/agent/weights.json";
import { randomStream } from "../../../src/base/random.js";
import { parseSight } from "../../../src/maze/protocol/sight.js";
import { look, newGame, step } from "../../../src/maze/rules/game.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { LAYOUTS } from "../../../src/maze/rules/layouts/layout.js";
import { parseParameters } from "../../../src/maze/rules/parameters.js";
import { inspect, mean, seeds } from "./support.js";

describe("a network", () => {
  test("rectifies its hidden units, but not its inputs or outputs", () => {
    // prettier-ignore
    const network = new Network([[[1, -1], [2, 0], [0, 1]], [[1], [-3], [0.5]]]);
    expect(network.apply(Float32Array.of(2, 1))[0]).toBe(4.5);
    expect(network.apply(Float32Array.of(-1, 0))[0]).toBe(-5.5);
  });

  test("is stored as a character for each weight", () => {
    expect(unpacked([["#$%", "b\u00e3"]])).toEqual([
      [
        [0, -1 / 96, 1 / 96],
        [-1 / 3, 1],
      ],
    ]);
  });

  test("has a row of weights for each feature that the agent writes", () => {
    expect(weights.map[0].length - 1).toBe(OPENING_FEATURES);
    expect(weights.encoder[0].length - 1).toBe(STEP_FEATURES + SITUATION_FEATURES);
    const maze = generateMaze(parseParameters("20 20 3 1 5"));
    inspect(maze, 100, (_, __, { policy: { observation } }) => {
      expect(observation.situation.at).toBe(SITUATION_FEATURES);
      for (const row of observation.rows.slice(0, observation.steps.length)) {
        expect(row.at).toBe(STEP_FEATURES);
        expect(Math.max(...row.values.map(Math.abs))).toBeLessThan(10);
      }
    });
  });
});

test.each([-8, -1, 0, 0.1, 3])("its own exp and log are close to the true ones at %d", (power) => {
  expect(exp(power) / Math.exp(power)).toBeCloseTo(1, 2);
  expect(log(Math.exp(power))).toBeCloseTo(power, 2);
});

function choicesAt(line, flask) {
  const { knowledge, policy } = new EscapePlayer({ flask, refill: 1 }, shippedNetworks());
  knowledge.see(parseSight(line));
  const letter = (way) => (way === NOWHERE ? "." : "NESW"[way]);
  return policy
    .choices()
    .map(({ step, units, aim }) => (units ? units + letter(aim) : "") + letter(step));
}

test.each([
  ["no monster", "W3EW2E", 5, ["E", "W", "."]],
  ["a crossing, which has no wall to wait at", "1E1E1E1E", 0, ["N", "E", "S", "W"]],
  ["a monster on the next square", "W0MW2E", 0, ["W"]],
  ["the same, and one unit", "W0MW2E", 1, ["W", "1EW", "1E."]],
  ["the same, and two", "W0MW2E", 2, ["2EE", "W", "1EW", "1E."]],
  ["a monster one square farther", "W1MW2E", 1, ["1EE", "W", "1EW", ".", "1E."]],
  ["a monster on each side", "W0MW0M", 1, []],
])("its choices with %s", (_, line, flask, expected) => {
  expect(choicesAt(line, flask)).toEqual(expected);
});

test.each(LAYOUTS)("on %s, one classic monster cannot catch it whatever it chooses", (layout) => {
  const random = randomStream(0);
  let close = 0;
  for (const seed of seeds(12)) {
    let game = newGame(generateMaze(parseParameters(`1 0 0 1 ${seed}`), "classic", layout));
    const player = new EscapePlayer(game.maze);
    while (game.outcome === "playing" && game.moves < 600) {
      player.knowledge.see(look(game));
      game = step(game, player.take(drawn(player.policy.choices(), random, 6)));
      close += Number(player.knowledge.sightings.atHeels);
    }
    expect(game.outcome).not.toBe("eaten");
  }
  expect(close).toBeGreaterThan(20);
});

test("a choice is drawn by its chance", () => {
  const random = randomStream(0);
  const choices = [0, Math.log(3)].map((logit, step) => ({ step, logit }));
  const share = (temperature) =>
    mean(seeds(4000).map(() => drawn(choices, random, temperature).step));
  expect(share(1)).toBeCloseTo(0.75, 1);
  expect(share(1000)).toBeCloseTo(0.5, 1);
});

test("the best route heads for the exit by the shorter way", () => {
  const { knowledge, policy } = new EscapePlayer({ flask: 0, refill: 1 });
  knowledge.see(parseSight("W6XW9E"));
  policy.choices();
  const { worth, best } = policy.observation.prospects;
  expect(worth[1]).toBe(best);
  expect(worth[3]).toBeLessThan(best);
});
