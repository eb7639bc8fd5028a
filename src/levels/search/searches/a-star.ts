import { BestFirst, NO_NODE } from "../engines/best-first.js";
import { type Landmark, LandmarkCut } from "../heuristics/landmark-cut.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { planOf } from "../task/replay.js";
import type { Task } from "../task/task.js";
import type { Work } from "../work.js";

const BYTES_PER_ENTRY = 8;
const BYTES_PER_LIST = 64;

/** The plan of least effort, whatever its chance. It is quick where the hero has few choices, as in dense rubble. */
export function* aStar({ task, ledger }: Run, memory: Memory): Work {
  const edges = yield* new AStar(task, memory).start().firstPlan(ledger);
  if (edges) ledger.offer(planOf(task, edges));
}

/** A* with LM-cut. A node is queued with its parent's bound, and evaluated only when it leaves the queue. */
class AStar extends BestFirst {
  private readonly heuristic: LandmarkCut;
  private readonly landmarks = new Map<number, readonly Landmark[]>([[NO_NODE, []]]);

  constructor(task: Task, memory: Memory) {
    super(task, memory);
    this.heuristic = new LandmarkCut(task, memory);
  }

  override expand(node: number): void {
    const { heuristic, landmarks } = this;
    if (!landmarks.has(node)) {
      const known = landmarks.get(this.parent(node)) ?? [];
      const smashed = this.sets.list(this.set(node));
      const before = heuristic.work;
      const found = heuristic.evaluate(this.place(node), smashed, known, this.edge(node));
      this.work += heuristic.work - before;
      if (!found) return;
      this.memory.charge(BYTES_PER_LIST + BYTES_PER_ENTRY * found.length);
      landmarks.set(node, found);
      const bound = found.reduce((sum, { cost }) => sum + cost, this.effort(node));
      if (bound > this.lowerBound) return this.queue.push(this.keyOf(node, bound), node);
    }
    super.expand(node);
  }

  /** The fraction breaks ties toward the node that is farthest along. */
  protected override keyOf(node: number, bound = this.lowerBound): number {
    return Math.max(bound, this.effort(node)) + 1 / (2 + this.effort(node));
  }
}
