/** Samples possible openings from explored mazes, each with what really lay there. */
import { fraction, type Random, randomStream } from "../../src/base/random.js";
import { OPEN, WALL } from "../../src/maze/agent/chart.js";
import { type Cell, STEP } from "../../src/maze/agent/grid.js";
import type { Predictor } from "../../src/maze/agent/network.js";
import { trainingMaze } from "./mazes.js";
import { Survey } from "./survey.js";

/** The worth of seeing a square, relative to one a step nearer: the exit must still be walked to. */
const FAR_SIGHT = 0.985;
/** The discount for each step of the walk that measures what a corridor leads on to. */
const ONWARD_KEEP = 0.94;
/** The length of the walk that measures what a corridor leads on to, in steps. */
const WALK = 30;
/** The chance of sampling an opening at a corridor's end, and any other. Ends are few, and matter most. */
const END_RATE = 0.5;
const SIDE_RATE = 0.1;

/** Rows end to end: the features, then 1 if it is open, its gain, and the gains that it leads on to. */
export function sampleOpenings(seed: number, model: Predictor): number[] {
  const rows: number[] = [];
  const random = randomStream(seed, 3);
  const survey = new Survey(trainingMaze(seed), model);
  for (let moves = 0; survey.unseen > 0.08 && moves < 400; moves++, survey.advance()) {
    // A real game is the less likely to be still going, the more has been seen.
    if (fraction(random) < 0.35 * survey.unseen ** 1.5 + 0.02) sample(survey, random, rows);
  }
  return rows;
}

function sample(survey: Survey, random: Random, rows: number[]): void {
  const { tiles, open } = survey.chart;
  const { openings } = survey.knowledge.model;
  for (const cell of open) {
    for (let direction = 0; direction < 4; direction++) {
      if (!openings.isPlausible(cell, direction)) continue;
      const side = STEP[direction ^ 1];
      const isEnd = tiles[cell + side] === WALL || tiles[cell - side] === WALL;
      if (fraction(random) > (isEnd ? END_RATE : SIDE_RATE)) continue;
      rows.push(...openings.describe(cell, direction));
      if (survey.truth[cell + STEP[direction]] === 0) rows.push(0, 0, 0);
      else {
        const seen = new Set<Cell>();
        const gain = look(survey, cell, direction, seen);
        rows.push(1, gain, walk(survey, cell, direction, seen, random));
      }
    }
  }
}

/** The worth of the new squares along a corridor. Adds them to `seen`. */
function look(survey: Survey, from: Cell, direction: number, seen: Set<Cell>): number {
  let gain = 0;
  for (let steps = survey.reach(from, direction); steps > 0; steps--) {
    const cell = from + steps * STEP[direction];
    if (survey.chart.tiles[cell] === OPEN || seen.has(cell)) continue;
    seen.add(cell);
    gain += FAR_SIGHT ** steps;
  }
  return gain;
}

/** The discounted gains of a walk that favours, at each fork, the corridors not yet walked. */
function walk(survey: Survey, from: Cell, first: number, seen: Set<Cell>, random: Random): number {
  const walked = new Set([from]);
  const promise = (cell: Cell, direction: number): number => {
    const reach = survey.reach(cell, direction);
    let sum = reach > 0 ? 1e-3 : 0;
    for (let steps = 1; steps <= reach; steps++) {
      const next = cell + steps * STEP[direction];
      if (survey.chart.visits[next] > 0 || walked.has(next)) continue;
      sum += ONWARD_KEEP ** steps * (steps === reach ? 6 : 1) * (seen.has(next) ? 1.5 : 1);
    }
    return sum * (1 + fraction(random));
  };
  let [cell, heading, total] = [from, first, 0];
  for (let time = 1; time <= WALK; time++) {
    walked.add((cell += STEP[heading]));
    const ways = [heading, heading ^ 1, heading ^ 3];
    total +=
      ONWARD_KEEP ** time * (look(survey, cell, ways[1], seen) + look(survey, cell, ways[2], seen));
    const promises = ways.map((way) => promise(cell, way));
    heading = ways[promises.indexOf(Math.max(...promises))];
  }
  return total;
}
