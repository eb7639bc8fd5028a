import type { Memory } from "../../stores/memory.js";
import type { LevelTask } from "../../task/level-task.js";
import { START } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";

/** Sets of a task's goals as bit masks. */
export class CoinMasks {
  readonly all: bigint;
  readonly bytes: number;

  constructor(private readonly task: LevelTask) {
    this.all = (1n << BigInt(task.goals.length)) - 1n;
    this.bytes = task.goals.length / 8;
  }

  /** Goals are numbered one after another. */
  of(goals: Iterable<number>): bigint {
    let mask = 0n;
    for (const goal of goals) mask |= 1n << BigInt(goal - this.task.goals[0]);
    return mask;
  }

  at(place: number): bigint {
    return this.all === 0n ? 0n : this.of(this.task.coinsAt(place));
  }

  list(mask: bigint): number[] {
    return this.task.goals.filter((_, bit) => ((mask >> BigInt(bit)) & 1n) === 1n);
  }

  /**
   * For each place, coins that every way there takes. This is the data-flow equation for dominators:
   * a place's set is its own coins and the intersection of its predecessors' sets.
   */
  *unavoidable(memory: Memory): Work<(bigint | undefined)[]> {
    const { task } = this;
    if (this.all === 0n) return [];
    memory.charge(task.factCount * (32 + this.bytes));
    const sets = new Array<bigint | undefined>(task.factCount).fill(undefined);
    sets[START] = 0n;
    const changed = new Set([START]);
    let steps = 0;
    for (const place of changed) {
      if (++steps % (SLICE / 4) === 0) yield SLICE;
      changed.delete(place);
      for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++) {
        const target = task.target(edge);
        if (task.isPruned(edge) || target < START || sets[target] === 0n) continue;
        const arriving = (sets[place] ?? 0n) | this.at(target);
        const shared = arriving & (sets[target] ?? arriving);
        if (shared !== sets[target]) changed.add(target);
        sets[target] = shared;
      }
    }
    return sets;
  }
}
