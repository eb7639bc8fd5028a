/** A run: a range of seeds from one set of mazes. */
import type { GeneratedSetup } from "../formats/setup.js";
import type { Style } from "../protocol/style.js";
import { DEFAULT_LAYOUT, type Layout } from "../rules/layouts/layout.js";
import { parametersFor, type SetName, SETS } from "../rules/sets.js";
import type { Totals } from "./statistics.js";

/** Which games a run consists of. */
export interface Run {
  readonly set: SetName;
  readonly mazes: number;
  /** The seed of the first maze. */
  readonly seed: number;
  readonly monsters: Style;
  readonly layout: Layout;
  readonly maxMoves: number;
}

export const DEFAULT_RUN: Run = {
  set: "standard",
  mazes: SETS.standard.mazes,
  seed: 1,
  monsters: "classic",
  layout: DEFAULT_LAYOUT,
  maxMoves: 10_000,
};

/** Part `index` of `count`, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export const WHOLE: Shard = { index: 1, count: 1 };

/** Seeds are dealt round robin, so that each shard gets a similar mix of long and short games. */
export function* seedsOf({ seed, mazes }: Run, { index, count } = WHOLE): Generator<number> {
  for (let offset = index - 1; offset < mazes; offset += count) yield seed + offset;
}

export function sizeOf({ mazes }: Run, { index, count } = WHOLE): number {
  return Math.ceil(Math.max(0, mazes - index + 1) / count);
}

export function setupOf({ set, monsters, layout }: Run, seed: number): GeneratedSetup {
  return { parameters: parametersFor(set, seed), style: monsters, layout };
}

/** Whether the run is its whole set with default settings, and so gets a verdict. */
export function isWholeSet({ set, mazes, seed, monsters, layout, maxMoves }: Run): boolean {
  const plain =
    monsters === DEFAULT_RUN.monsters &&
    layout === DEFAULT_RUN.layout &&
    maxMoves === DEFAULT_RUN.maxMoves;
  return plain && seed === DEFAULT_RUN.seed && mazes === SETS[set].mazes;
}

/** Whether the totals reach the escapes that the set requires, within its moves. */
export function meetsFigures(set: SetName, { escaped, moves }: Totals): boolean {
  return escaped >= SETS[set].escapes && moves <= SETS[set].moves;
}
