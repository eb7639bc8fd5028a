import { settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { Guide } from "./engines/guide.js";
import { pruneUnreachable } from "./heuristics/reach.js";
import { TourBound } from "./heuristics/tour-bound.js";
import type { Ledger } from "./ledger.js";
import type { SearchOptions } from "./search.js";
import { landmarkBound } from "./searches/keyed.js";
import { Memory, OutOfMemory } from "./stores/memory.js";
import { taskOf } from "./task/task-of.js";
import { within, type Work } from "./work.js";

/** A guide grounds the whole level, and its table doubles with each coin. */
const MOST_CELLS = 50_000;
const MOST_COINS = 16;
const GUIDE_BYTES = 2 ** 25;
/** What a guide may spend on one question, before the portfolio takes over. */
const LEAST_WORK = 10_000;
const WORK_PER_CELL = 40;
const MOST_WORK = 400_000;

/** Keeps a guide for one game, from each question to the next. */
export class Hints {
  private guide?: Guide;
  /** It goes on where it was if a time limit has stopped it. */
  private preparing?: Work;
  /** The most work for the next question. It shrinks each time that the guide fails, as it does in rubble. */
  private patience = Infinity;

  constructor(private readonly first: Puzzle) {}

  /** For a moment that legal actions lead to from the first, it settles the ledger if the guide can do so quickly. */
  *answer(puzzle: Puzzle, ledger: Ledger, { memoryBytes = Infinity }: SearchOptions): Work {
    const { map } = this.first;
    const { cells } = map;
    const fits = cells.length <= MOST_CELLS && settingOf(map).coins.size <= MOST_COINS;
    if (!fits || memoryBytes < 8 * GUIDE_BYTES) return;
    const allowed = Math.min(this.patience, LEAST_WORK + WORK_PER_CELL * cells.length, MOST_WORK);
    try {
      if (yield* within(allowed, this.ask(puzzle, ledger))) return void (this.patience *= 2);
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      this.guide = this.preparing = undefined;
    }
    this.patience = allowed / 4;
  }

  private *ask({ map }: Puzzle, ledger: Ledger): Work<boolean> {
    while (!this.guide) yield (this.preparing ??= this.prepare()).next().value ?? 0;
    return yield* this.guide.settle(map, ledger);
  }

  private *prepare(): Work {
    const memory = new Memory(GUIDE_BYTES);
    const task = taskOf({ ...this.first, chance: 0 }, memory);
    if (!task.keys) yield* pruneUnreachable(task, memory);
    const bound = yield* task.keys ? landmarkBound(task, memory) : TourBound.of(task, memory);
    for (const coin of task.keys ? [] : task.goals) yield* bound.add(coin);
    this.guide = new Guide(task, memory, bound);
  }
}
