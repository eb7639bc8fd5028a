import type { Memory } from "../../stores/memory.js";
import { takes, variableOf } from "../../task/literal.js";
import { START, type Task } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";

/** Sets of a task's goals as bit masks. */
export class CoinMasks {
  readonly all: bigint;
  readonly bytes: number;

  constructor(private readonly task: Task) {
    this.all = (1n << BigInt(task.goals.length)) - 1n;
    this.bytes = task.goals.length / 8;
  }

  /** Goals are numbered one after another. */
  of(goals: Iterable<number>): bigint {
    let mask = 0n;
    for (const goal of goals) mask |= 1n << BigInt(goal - this.task.goals[0]);
    return mask;
  }

  takenBy(edge: number): bigint {
    const { task } = this;
    let mask = 0n;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++)
      if (takes(task.literals[at])) mask |= this.of([variableOf(task.literals[at])]);
    return mask;
  }

  list(mask: bigint): number[] {
    return this.task.goals.filter((_, bit) => ((mask >> BigInt(bit)) & 1n) === 1n);
  }

  /**
   * For each place, coins that every way there takes. This is the data-flow equation for dominators:
   * a place's set is the intersection, over the edges into it, of their coins and their sources' sets.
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
        const arriving = (sets[place] ?? 0n) | this.takenBy(edge);
        const shared = arriving & (sets[target] ?? arriving);
        if (shared !== sets[target]) changed.add(target);
        sets[target] = shared;
      }
    }
    return sets;
  }
}
