import type { Spot } from "../rules/action.js";
import { settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { markAirspace, mayBeFlown } from "./airspace.js";
import { BestFirst, NO_NODE } from "./engines/best-first.js";
import { type Stage, Stages } from "./engines/regions/stages.js";
import { Sweep } from "./engines/sweep/sweep.js";
import { plainCostsOf } from "./heuristics/cost-function.js";
import { reach } from "./heuristics/reach.js";
import { type Miss, nearestMiss } from "./near-miss.js";
import { Run } from "./run.js";
import { type Search, searchFor, type SearchOptions, type Status, statusOf } from "./search.js";
import { Memory } from "./stores/memory.js";
import { holds, needsTrue, variableOf } from "./task/literal.js";
import { LevelTask } from "./task/level-task.js";
import { prepareMoves } from "./task/task-of.js";
import { START, type Task } from "./task/task.js";
import { SLICE, until, type Work } from "./work.js";

export interface Reach {
  /** 1 for each cell of the map that the feet can be in, or any of a platformer's body. */
  readonly cells: Uint8Array;
  /** If not exact, no reachable cell is missing, but some may be too many. */
  readonly exact: boolean;
  /** The cells of doors and locks that are proven never to open. */
  readonly shut?: readonly number[];
  /** In a platformer, if it was asked for. */
  readonly miss?: Miss;
}

const EXHAUSTIVE_STATES = 5000;

/** Sweeps after the first share about a second. */
const MOST_WORK = 250_000;

/** Whether the feet can be at a place, and whether that is exact. */
type Places = readonly [isReached: (place: number) => boolean, exact: boolean, shut?: number[]];

interface ReachOptions extends SearchOptions {
  /** Asks for a platformer's nearest miss too, and is told the reach before that slow search. */
  readonly beforeMiss?: (reach: Reach) => void;
}

/** Where the feet can get at any effort and chance, for a picture. */
export function* reachOf(puzzle: Puzzle, options: ReachOptions = {}): Work<Reach> {
  const { map, actions } = puzzle;
  // Without coins and goals, the hero walks on through them.
  const setting = { ...settingOf(map), coins: new Set<number>(), goals: new Set<number>() };
  yield* prepareMoves(map);
  const memory = new Memory(options.memoryBytes);
  const run = new Run({ map: { ...map, setting }, actions, chance: 0 }, memory);
  const { task } = run;
  const enumerated = task.keys
    ? yield* stagedPlaces(task, memory)
    : yield* memory.lend((part) => enumeratedPlaces(task, part));
  const [isReached, exact, shut] = enumerated ?? (yield* sweptPlaces(run));
  memory.charge(map.cells.length);
  const cells = new Uint8Array(map.cells.length);
  const { platformer } = setting;
  const spots: Spot[] = [];
  for (let fact = START; fact < task.factCount; fact++) {
    if (task.isVariable(fact) || !isReached(fact)) continue;
    cells[task.cellIndex(fact)] = 1;
    if (platformer) spots.push(task.point(fact));
  }
  if (!platformer) return { cells, exact, shut };
  const isPossible = mayBeFlown(actions, shut ?? []);
  const isSure = yield* markAirspace(platformer, spots, isPossible, cells);
  const found = { cells, exact: exact && isSure, shut };
  options.beforeMiss?.(found);
  return options.beforeMiss
    ? { ...found, miss: yield* nearestMiss(puzzle, spots, cells, isPossible) }
    : found;
}

/** By a search of the stages or, if that takes too long, under the relaxation. */
function* stagedPlaces(task: LevelTask, memory: Memory): Work<Places> {
  const stages = yield* Stages.of(task, memory);
  const { regions } = stages;
  const { keys, of } = regions;
  const gates = [...keys.fixtures.doors.keys(), ...keys.fixtures.locks.keys()];
  const needs = (cell: number): number => keys.gateAt(cell, true) as number;
  const [reached, unmet] = [new Set<number>(), new Set(gates.map(needs))];
  function* judge(stage: Stage): Work<"expand"> {
    for (const region of stage.regions) reached.add(region);
    for (const it of unmet)
      if (holds(it, stages.sets.has(stage.set, variableOf(it)))) unmet.delete(it);
    yield unmet.size / 8;
    return "expand";
  }
  const search = stages.search(of[START], keys.initial, { isEager: () => true, judge, thrift: 1 });
  let isExact = true;
  yield* until((done) => !(isExact = done < MOST_WORK / 2), search);
  if (isExact)
    return [(place) => reached.has(of[place]), true, gates.filter((it) => unmet.has(needs(it)))];
  const relaxed = regions.relaxedReach();
  const isShut = (cell: number): boolean =>
    needsTrue(needs(cell)) && !relaxed.values.has(variableOf(needs(cell)));
  return [(place) => relaxed.regions.has(of[place]), false, gates.filter(isShut)];
}

/** As `reachOf`. Its result is there once the status is `optimal`. */
export function createReachSearch(
  puzzle: Puzzle,
  options: SearchOptions,
  wantsMiss = false,
): Search<{ status: Status; reach?: Reach }> {
  let reach: Reach | undefined;
  function* find(): Work {
    reach = yield* reachOf(puzzle, {
      ...options,
      beforeMiss: wantsMiss ? (it) => (reach = it) : undefined,
    });
  }
  return searchFor(find(), (stage) => ({ status: statusOf(stage, true), reach }));
}

function* enumeratedPlaces(task: Task, memory: Memory): Work<Places | undefined> {
  const search = new BestFirst(task, memory).start();
  const places = new Set<number>();
  for (let count = 1, node; (node = search.next()) !== NO_NODE; count++) {
    if (count > EXHAUSTIVE_STATES) return undefined;
    if (count % (SLICE / 2) === 0) yield SLICE;
    places.add(search.place(node));
    search.expand(node);
  }
  return [(place) => places.has(place), true];
}

/** The places settled by the last sweep to finish. Each has higher limits than the one before. */
function* sweptPlaces({ task, sweeps: { limits } }: Run): Work<Places> {
  if (!task.has(Sweep.ASSUMES)) {
    const { facts } = yield* reach(task, task.memory);
    return [(place) => facts[place] === 1, false];
  }
  const costFunction = plainCostsOf(task.actions).effort;
  for (let last: Sweep | undefined, work = 0; ;) {
    const sweep = new Sweep(task, costFunction, limits, "optimistic");
    for (const slice of sweep.run(Infinity, "at the horizon")) {
      if (last && (work += slice) > MOST_WORK) return [last.open.isSettled.bind(last.open), false];
      yield slice;
    }
    const guesses: number[] = [];
    for (let fact = START; fact < task.factCount; fact++)
      if (!task.isVariable(fact) && sweep.open.isGuessed(fact)) guesses.push(fact);
    if (guesses.length === 0) return [(place) => sweep.open.isSettled(place), true];
    last?.memory.free();
    last?.lowerBounds.release();
    last = sweep;
    limits.refine(guesses);
  }
}
