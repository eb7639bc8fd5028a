import type { Work } from "../../work.js";
import { type Constraint, TOLERANCE } from "./simplex.js";
import { FIRST_STOP, type StopGraph } from "./stop-graph.js";

/** A cut that lacks less flow than this is not worth a row. */
const LEAST_LACK = 0.01;

/**
 * Subtour elimination. Take a coin, and any set of stops without the first. Before a tour takes that coin
 * from inside the set it must enter the set. So it has an arc from outside that enters or takes the coin.
 */
export class Cuts {
  /** For each coin, the arcs that take it, and the stops that no other arc enters. */
  private readonly coins: readonly { arcs: Set<number>; stops: number[] }[];
  private readonly into: number[][];
  /** For each stop, the arc by which it sends on, plus 1. It is negative for an arc that is undone. */
  private readonly onward: Int32Array;

  constructor(
    private readonly graph: StopGraph,
    goals: readonly number[],
  ) {
    const { arcs, stops } = graph;
    const taking = new Map(goals.map((goal) => [goal, new Set<number>()]));
    this.onward = new Int32Array(stops);
    this.into = Array.from({ length: stops }, () => []);
    for (const [arc, { to, coins }] of arcs.entries()) {
      this.into[to].push(arc);
      for (const coin of coins) taking.get(coin)?.add(arc);
    }
    this.coins = [...taking.values()].map((own) => ({
      arcs: own,
      stops: [...new Set([...own].map((arc) => arcs[arc].to))].filter(
        (stop) => stop !== FIRST_STOP && this.into[stop].every((arc) => own.has(arc)),
      ),
    }));
  }

  /** The cuts that a flow on the arcs falls short of: for each coin a minimum cut, by Ford and Fulkerson. */
  *violatedBy(flow: readonly number[]): Work<Constraint[]> {
    const { arcs } = this.graph;
    const touching: number[][] = this.into.map(() => []);
    for (const [arc, { from, to }] of arcs.entries()) {
      if (flow[arc] < TOLERANCE || from === to) continue;
      touching[from].push(arc);
      touching[to].push(arc);
    }
    const cuts = new Map<string, Constraint>();
    const sent = new Float64Array(arcs.length);
    for (const coin of this.coins) {
      const inside = this.shortSide(coin.arcs, flow, sent.fill(0), touching);
      yield 2 + touching.length / 16;
      if (!inside) continue;
      for (const stop of coin.stops) inside.add(stop);
      const crossing = new Set([...coin.arcs, ...[...inside].flatMap((stop) => this.into[stop])]);
      const plus = [...crossing].filter((arc) => !inside.has(arcs[arc].from)).sort((a, b) => a - b);
      cuts.set(plus.join(), { plus, lower: 1, upper: Infinity });
      yield crossing.size / 4;
    }
    return [...cuts.values()];
  }

  /**
   * Sends up to a unit from the first stop to some last arcs, along paths that are sought backward.
   * If it falls short, the result is the stops from which more could still be sent.
   */
  private shortSide(
    lasts: ReadonlySet<number>,
    flow: readonly number[],
    sent: Float64Array,
    touching: readonly number[][],
  ): Set<number> | undefined {
    const { arcs } = this.graph;
    const { onward } = this;
    const roomOf = (step: number): number =>
      step > 0 ? flow[step - 1] - sent[step - 1] : sent[-step - 1];
    for (let lack = 1; lack > LEAST_LACK;) {
      const queue: number[] = [];
      onward.fill(0);
      const enter = (stop: number, step: number): void => {
        if (onward[stop] !== 0 || roomOf(step) < TOLERANCE) return;
        onward[stop] = step;
        queue.push(stop);
      };
      for (const arc of lasts) enter(arcs[arc].from, arc + 1);
      for (let at = 0; at < queue.length && onward[FIRST_STOP] === 0; at++) {
        for (const arc of touching[queue[at]]) {
          const { from, to } = arcs[arc];
          if (to === queue[at]) enter(from, arc + 1);
          else if (!lasts.has(arc)) enter(to, -arc - 1);
        }
      }
      if (onward[FIRST_STOP] === 0) return new Set(queue);
      const path = [onward[FIRST_STOP]];
      for (let step = path[0]; !lasts.has(step - 1); path.push(step))
        step = onward[step > 0 ? arcs[step - 1].to : arcs[-step - 1].from];
      const amount = Math.min(lack, ...path.map(roomOf));
      for (const step of path) sent[Math.abs(step) - 1] += Math.sign(step) * amount;
      lack -= amount;
    }
    return undefined;
  }
}
