/** The stated baseline: textbook A* with full memory, on the solver's task and engine. */
import type { Puzzle } from "../../src/levels/rules/puzzle.js";
import { effortOf } from "../../src/levels/rules/replay.js";
import { BestFirst } from "../../src/levels/search/engines/best-first.js";
import { distances, reach } from "../../src/levels/search/heuristics/reach.js";
import { limitOf } from "../../src/levels/search/plans.js";
import { searchFor } from "../../src/levels/search/search.js";
import { Memory } from "../../src/levels/search/stores/memory.js";
import { LevelTask } from "../../src/levels/search/task/level-task.js";
import { planOf } from "../../src/levels/search/task/replay.js";
import { END } from "../../src/levels/search/task/task.js";
import { type Work } from "../../src/levels/search/work.js";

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
