/** Describes the straight corridor that a step leads along, and the monsters in sight. */
import type { Features } from "../features.js";
import { type Cell, STEP, straightWays, WAY_COUNT } from "../grid.js";
import type { Knowledge } from "../knowledge.js";

/** The nearest squares are described one by one. */
const NEAR = 4;
/** Squares farther along than this are left out. */
const FAR = 16;
/** A corner is half as good a way out as a fork: it breaks a line of sight, but offers no choice. */
const CORNER = 0.5;

export function describeCorridor(features: Features, knowledge: Knowledge, step: number): void {
  const { terrain, chart, heading } = knowledge;
  const { ways, hidden } = terrain;
  const { you } = chart;
  const reach = terrain.reach(you, step);
  const across = straightWays(step ^ 1);
  for (let steps = 1; steps <= NEAR; steps++) {
    const cell = steps <= reach ? you + steps * STEP[step] : 0;
    features.put(WAY_COUNT[ways[cell] & across] / 2);
    features.put(hidden[cell]);
  }

  // The steps to the first two junctions; the expected steps to a way out; the sides not watched.
  let first = 0;
  let second = 0;
  let run = 0;
  let shut = 1;
  let inflow = 0;
  for (let steps = 1; steps <= reach && steps <= FAR; steps++) {
    const cell = you + steps * STEP[step];
    run += shut;
    shut *= 1 - wayOut(knowledge, cell, step);
    inflow += unwatched(knowledge, cell, step) / (1 + steps / 6);
    if ((ways[cell] & across) === 0) continue;
    if (first === 0) first = steps;
    else second ||= steps;
  }
  const junction = you + first * STEP[step];
  const end = you + reach * STEP[step];
  features.count(reach, 8);
  features.flag(reach === 1);
  features.flag(chart.visits[end] > 0 && WAY_COUNT[ways[end]] === 1);
  features.near(first, 3);
  features.near(second, 6);
  features.put(first & 1);
  features.flag(first > 0 && WAY_COUNT[ways[junction]] === 2);
  features.flag(first > 0 && WAY_COUNT[ways[junction]] === 4);
  features.put(first > 0 ? unwatched(knowledge, junction, step) / 2 : 0);
  features.put(run / 8);
  features.put(inflow / 3);
  features.flag(step === heading);
  features.flag(step === (heading ^ 2));
  features.count(chart.visits[you + STEP[step]], 1.5);
  describeAhead(features, knowledge, step, first);
  describeBehind(features, knowledge, step);
}

/** The monster in sight that way, and whether you can reach a junction before it does. */
function describeAhead(
  features: Features,
  knowledge: Knowledge,
  step: number,
  first: number,
): void {
  const { sightings, terrain, chart } = knowledge;
  const gap = sightings.gap[step];
  const held = sightings.held[step];
  if (gap === 0) return features.skip(18);
  for (let steps = 1; steps <= NEAR; steps++) features.flag(gap === steps);
  features.put(1);
  features.near(gap, 6);
  features.put(gap & 1);
  features.put(fleeing(knowledge, step));
  features.put(knowledge.belief.chanceHeading(chart.you + gap * STEP[step], step ^ 2));
  features.flag(held === 1);
  features.flag(held > 1);
  let barred = 1;
  for (let steps = 1; 2 * steps < gap + held && steps < gap; steps++) {
    barred *= 1 - wayOut(knowledge, chart.you + steps * STEP[step], step);
  }
  features.put(barred);
  const lead = first > 0 && first < gap ? gap + held - 2 * first : -1;
  features.flag(lead === 0);
  features.flag(lead === 1);
  features.flag(lead === 2);
  features.flag(lead > 2);
  features.put(terrain.sides(chart.you + gap * STEP[step], step) / 2);
  features.put(terrain.sides(chart.you + (gap - 1) * STEP[step], step) / 2);
}

/** The monsters that will still see you after the step, and those that will not. */
function describeBehind(features: Features, knowledge: Knowledge, step: number): void {
  const { gap, held } = knowledge.sightings;
  const behind = gap[step ^ 2] + held[step ^ 2];
  features.flag(behind === 1);
  features.flag(behind === 2);
  features.near(behind, 4);
  features.put(behind & 1);
  const left = gap[step ^ 1] + held[step ^ 1];
  const right = gap[step ^ 3] + held[step ^ 3];
  const beside = left > 0 && right > 0 ? Math.min(left, right) : left + right;
  features.flag(beside === 1);
  features.near(beside, 4);
  features.put(fleeing(knowledge, step ^ 2));
  // Out of sight, a monster keeps its heading, so one that was coming at you may follow.
  let follows = 0;
  for (let side = (step & 1) ^ 1; side < 4; side += 2) {
    if (gap[side] > 0)
      follows += (6 * (1 - fleeing(knowledge, side))) / (5 + gap[side] + held[side]);
  }
  features.put(follows);
}

/** The chance that a monster is in sight in a direction, and last stepped away from you. */
function fleeing({ sightings, belief, chart }: Knowledge, direction: number): number {
  const gap = sightings.gap[direction];
  return gap === 0 ? 0 : belief.chanceHeading(chart.you + gap * STEP[direction], direction);
}

/** The chance that a cell has a way out to the side. */
function wayOut({ terrain }: Knowledge, cell: Cell, step: number): number {
  const ways = terrain.ways[cell];
  if (WAY_COUNT[ways] > 2) return 1;
  return Math.min(1, (ways & straightWays(step ^ 1) ? CORNER : 0) + 0.8 * terrain.hidden[cell]);
}

/** The expected number of a cell's side corridors from which an unseen monster could step in. */
function unwatched({ terrain, belief }: Knowledge, cell: Cell, step: number): number {
  let sides = terrain.hidden[cell];
  for (let side = (step & 1) ^ 1; side < 4; side += 2) {
    if (terrain.ways[cell] & (1 << side)) sides += belief.staleness(cell + STEP[side]);
  }
  return sides;
}
