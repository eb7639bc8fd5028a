/** The stated baseline: textbook A* with full memory, on the solver's task and engine. */
import type { Puzzle } from "../../src/office/rules/puzzle.js";
import { effortOf } from "../../src/office/rules/replay.js";
import { BestFirst } from "../../src/office/search/engines/best-first.js";
import { distances, reach } from "../../src/office/search/heuristics/reach.js";
import { limitOf } from "../../src/office/search/plans.js";
import { Memory } from "../../src/office/search/stores/memory.js";
import { LevelTask } from "../../src/office/search/task/level-task.js";
import { planOf } from "../../src/office/search/task/replay.js";
import { END } from "../../src/office/search/task/task.js";
import { searchFor, type Work } from "../../src/office/search/work.js";

/** `effort` is null for no hope, and undefined if the search gave up. */
export interface Finding {
  readonly effort?: number | null;
  readonly labels: number;
}

export function textbookSearch(puzzle: Puzzle, seconds: number, memoryBytes: number): Finding {
  const deadline = performance.now() + seconds * 1000;
  const memory = new Memory(memoryBytes);
  const task = new LevelTask(puzzle, memory);
  let effort: Finding["effort"];
  function* run(): Work {
    yield* reach(task, memory);
    // The heuristic is the least effort to get out if a smashable cell is whatever helps.
    const left = yield* distances(task, memory, "to", [END], (edge) => task.effort(edge));
    class AStar extends BestFirst {
      protected override keyOf(node: number): number {
        return this.effort(node) + left[this.place(node)];
      }
    }
    const edges = yield* new AStar(task, memory, limitOf(puzzle)).start().firstPlan();
    effort = edges ? effortOf(planOf(task, edges)) : null;
  }
  const search = searchFor(run(), (stage) => stage);
  while (search.advance(5000) === "running" && performance.now() < deadline);
  return { effort, labels: task.labels };
}
