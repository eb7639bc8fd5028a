/**
 * Simultaneous perturbation (SPSA). Each maze is played twice, with every weight nudged up or down at
 * random and then the opposite way, so one run gives the slope of all the weights at once.
 */
import { below, randomStream } from "../../src/base/random.js";
import { WEIGHTS, type Weights } from "../../src/maze/agent/weights.js";
import type { Maze } from "../../src/maze/rules/maze.js";
import { trial } from "./trial.js";

type Name = keyof Weights;

/** A nudge multiplies or divides by this. Deaths are rare, so a small one would drown in noise. */
const NUDGE = 1.8;
/** These must stay below 1, so their odds are nudged. */
const SHARES: readonly Name[] = [
  "likely",
  "oneUnitTrap",
  "tightFork",
  "doubt",
  "drunkFade",
  "luck",
  "firstDecay",
  "juiceDecay",
  "recount",
];

function nudged(names: readonly Name[], signs: readonly number[]): Weights {
  const weights = { ...WEIGHTS };
  names.forEach((name, index) => {
    const value = WEIGHTS[name];
    const raised = value * NUDGE ** signs[index];
    weights[name] = SHARES.includes(name) ? raised / (raised + 1 - value) : raised;
  });
  return weights;
}

/** For each weight, what one nudge up adds to the moves and to the percentage eaten. */
export function slopes(names: readonly Name[], mazes: Iterable<Maze>): Record<string, unknown> {
  const random = randomStream(0);
  const samples = Array.from(mazes, (maze) => {
    const signs = names.map(() => 2 * below(random, 2) - 1);
    const up = trial(maze, nudged(names, signs));
    const down = trial(
      maze,
      nudged(
        names,
        signs.map((sign) => -sign),
      ),
    );
    return {
      signs,
      moves: (up.moves - down.moves) / 2,
      eaten: (100 * (up.eaten - down.eaten)) / 2,
    };
  });
  const slope = (index: number, of: "moves" | "eaten"): string => {
    const terms = samples.map((sample) => sample.signs[index] * sample[of]);
    const mean = terms.reduce((sum, term) => sum + term) / terms.length;
    const error =
      Math.sqrt(terms.reduce((sum, term) => sum + (term - mean) ** 2, 0)) / terms.length;
    return `${mean.toFixed(2)} ± ${error.toFixed(2)}`;
  };
  return Object.fromEntries(
    names.map((name, index) => [
      name,
      { value: WEIGHTS[name], moves: slope(index, "moves"), "% eaten": slope(index, "eaten") },
    ]),
  );
}
