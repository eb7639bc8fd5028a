import { wholeEffort } from "../../heuristics/cost-function.js";
import type { Run } from "../../run.js";
import { Heap } from "../../stores/heap.js";
import type { Memory } from "../../stores/memory.js";
import { replayEdges } from "../../task/replay.js";
import type { Work } from "../../work.js";
import { offerPath } from "../offer.js";
import { Cuts } from "./cuts.js";
import { type Constraint, Simplex, TOLERANCE } from "./simplex.js";
import { type Arc, FIRST_STOP, LAST_STOP, type StopGraph, stopGraphOf } from "./stop-graph.js";

/** The most stops times arcs. The tableau has about three times as many numbers. */
const MOST_SIZE = 1_000_000;
/** How many ways to branch are tried each time. */
const TRIALS = 6;
/** A cost that is this much over a whole number is surely rounded up. */
const MARGIN = 0.05;
/** More uses than any tour has. With it, a branch is told from a cut. */
const PLENTY = 2 ** 30;
const BYTES_PER_BRANCH = 256;

/**
 * Finds the shortest tour of all coins, as if every cell were whatever helps. No plan has less effort.
 * Where nothing need be smashed that tour is a plan, and elsewhere its order is worth a try.
 */
export function* shortestTour(run: Run, memory: Memory): Work {
  const { task, ledger, hints } = run;
  const graph = yield* stopGraphOf(task, memory, MOST_SIZE);
  const tour = graph && (yield* new BranchAndCut(graph, task.goals, memory).search(ledger));
  if (!tour) return;
  const edges = tour.flatMap((arc) => arc.edges);
  if (replayEdges(task, edges).failed.length === 0) offerPath(run, edges);
  else hints.order = [...new Set(tour.flatMap((arc) => arc.coins))];
}

/**
 * Branch and cut for the travelling salesman's path. Each unknown counts the uses of an arc. A unit flows from the
 * first stop to the last, and crosses each of the `Cuts`. Every tour is such a flow, so the cheapest
 * flow is a lower bound: Held and Karp's. If it is whole it is a tour, and if not, the search branches.
 */
class BranchAndCut {
  private readonly programme: Simplex;
  private readonly cuts: Cuts;
  private readonly balances: Constraint[];
  /** Sets of arcs whose total use is whole in a tour, and how much it helped when each was last tried. */
  private readonly splits: (readonly number[])[];
  private readonly gains = new Map<readonly number[], number>();
  /** Every tour's effort is a multiple of this. */
  private readonly grain: number;
  private enforced: readonly Constraint[] = [];

  constructor(
    private readonly graph: StopGraph,
    goals: readonly number[],
    private readonly memory: Memory,
  ) {
    const { arcs, stops } = graph;
    const groupsBy = (keyOf: (arc: Arc, index: number) => number): Map<number, number[]> => {
      const groups = new Map<number, number[]>();
      for (const [index, arc] of arcs.entries()) {
        const key = keyOf(arc, index);
        if (!groups.get(key)?.push(index)) groups.set(key, [index]);
      }
      return groups;
    };
    const [into, outOf] = [groupsBy(({ to }) => to), groupsBy(({ from }) => from)];
    const between = groupsBy(({ from, to }) => Math.min(from, to) * stops + Math.max(from, to));
    this.splits = [into, between, groupsBy((_, index) => index)].flatMap((it) => [...it.values()]);
    this.balances = Array.from({ length: stops }, (_, stop) => {
      const net = Number(stop === FIRST_STOP) - Number(stop === LAST_STOP);
      return { plus: outOf.get(stop) ?? [], minus: into.get(stop) ?? [], lower: net, upper: net };
    });
    this.grain = arcs.reduce((divisor, { effort }) => gcd(divisor, effort), 0) || 1;
    // Some shortest tour uses no arc twice between one new coin and the next.
    const costs = arcs.map(({ effort }) => effort / this.grain);
    this.programme = new Simplex(costs, goals.length + 1, memory);
    this.cuts = new Cuts(graph, goals);
  }

  /** Takes the branch of least bound, and the newest of those. It gives up if rounding has spoilt the tableau. */
  *search(ledger: Run["ledger"]): Work<Arc[] | undefined> {
    for (const balance of this.balances) yield* this.programme.add(balance);
    const branches: { bound: number; constraints: readonly Constraint[] }[] = [];
    const queue = new Heap(this.memory);
    const push = (bound: number, constraints: readonly Constraint[]): void => {
      this.memory.charge(BYTES_PER_BRANCH + 8 * constraints.length);
      const branch = branches.push({ bound, constraints }) - 1;
      if (bound < Infinity) queue.push(bound + 1 / (2 + branch), branch);
    };
    for (push(0, []); queue.size > 0;) {
      const { bound, constraints } = branches[queue.pop()];
      ledger.raise(bound);
      yield* this.enforce(constraints);
      const enough = bound / this.grain + MARGIN;
      const cost = yield* this.programme.solve(constraints.length > 0 ? enough : Infinity);
      const raised = this.grain * wholeEffort(cost);
      if (raised > bound) {
        push(raised, constraints);
        continue;
      }
      const flow = this.programme.values;
      if (!flow) return undefined;
      this.programme.forget(
        (it, sum) =>
          !it.minus && !constraints.includes(it) && (it.upper < Infinity || sum > 1 + TOLERANCE),
      );
      const cuts = yield* this.cuts.violatedBy(flow);
      for (const cut of cuts) yield* this.programme.add(cut);
      if (cuts.length > 0) {
        push(bound, constraints);
        continue;
      }
      const halves = yield* this.halvesOf(flow, cost, enough);
      if (!halves) return this.eulerPath(flow);
      for (const half of halves) push(bound, [...constraints, half]);
    }
    ledger.refute();
    return undefined;
  }

  private *enforce(constraints: readonly Constraint[]): Work {
    const { programme, enforced } = this;
    for (const it of enforced) if (!constraints.includes(it)) programme.relax(it);
    for (const it of constraints) if (!enforced.includes(it)) yield* programme.add(it);
    this.enforced = constraints;
  }

  /**
   * Two constraints, of which every tour meets one and the flow neither. Undefined if the flow is whole.
   * Of a few such pairs it is the one that raises the cost most when each half is tried (strong branching).
   */
  private *halvesOf(
    flow: readonly number[],
    cost: number,
    enough: number,
  ): Work<Constraint[] | undefined> {
    const { programme, gains } = this;
    const open = this.splits.flatMap((plus) => {
      const sum = plus.reduce((total, arc) => total + flow[arc], 0);
      const off = Math.abs(sum - Math.round(sum));
      return off < 100 * TOLERANCE
        ? []
        : { plus, sum, promise: gains.get(plus) ?? (off * Math.min(plus.length, 3)) / 10 };
    });
    let best: Constraint[] | undefined;
    let most = -1;
    for (const { plus, sum } of open.sort((a, b) => b.promise - a.promise).slice(0, TRIALS)) {
      const halves = [
        { plus, lower: 0, upper: Math.floor(sum) },
        { plus, lower: Math.ceil(sum), upper: PLENTY },
      ];
      let gain = 1;
      for (const half of halves) {
        yield* programme.add(half);
        gain *=
          0.01 +
          Math.max(0, Math.min(1, ((yield* programme.solve(enough)) - cost) / (enough - cost)));
        programme.relax(half);
      }
      gains.set(plus, gain);
      if (gain > most) [best, most] = [halves, gain];
      if (gain > 1) break;
    }
    return best;
  }

  /** Hierholzer's algorithm, on the part of a whole flow that the first stop is in. */
  private eulerPath(flow: readonly number[]): Arc[] {
    const { arcs } = this.graph;
    const unused = this.balances.map(({ plus }) =>
      plus.flatMap((arc) => Array<Arc>(Math.max(0, Math.round(flow[arc]))).fill(arcs[arc])),
    );
    const [trail, path]: Arc[][] = [[], []];
    for (;;) {
      const arc = unused[trail.at(-1)?.to ?? FIRST_STOP].pop();
      if (arc) trail.push(arc);
      else if (trail.length > 0) path.push(trail.pop() as Arc);
      else return path.reverse();
    }
  }
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
