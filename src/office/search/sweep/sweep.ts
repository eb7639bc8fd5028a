import { OpenList } from "./open-list.js";
import type { LowerBounds } from "../bounds/lower-bounds.js";
import type { PairBound } from "../pairs/pair-bound.js";
import type { SmashTravelBound } from "../bounds/smash-travel.js";
import { type Graph, OUTSIDE, START } from "../graph/graph.js";
import { cellOf, smashes } from "../graph/literal.js";
import { Regressions } from "./regressions.js";
import { NO_LABEL } from "../regression/labels.js";
import { Lists } from "../stores/lists.js";
import type { ExpansionLimits } from "./expansion-limits.js";
import { replayEdges } from "../graph/replay.js";
import type { CostFunction } from "../bounds/cost-function.js";
import { SLICE, type Task } from "../task.js";
import { Witnesses } from "./witnesses.js";

/** What becomes of a place whose regression passes its expansion limit. */
export type Policy =
  /** It is guessed to be reached. Every cost is then a lower bound. */
  | "optimistic"
  /**
   * It stays unsettled until an easier way in appears. That proves nothing, but plans are legal.
   */
  | "conservative";

/**
 * Dijkstra's algorithm over facts, under one cost function. It keeps one witness for each place,
 * instead of every set of smashed cells with which the place can be reached.
 *
 * An edge is admitted once its source and the cells that it needs open are settled. If the witness
 * of the source can take the edge, the target is relaxed as usual. If not, a regression search
 * looks for the cheapest plan that can.
 *
 * Why it is right: any plan to an unsettled fact takes an edge that is not yet admitted, or ends as
 * some queued fact or label does. So none costs less than the horizon, and a witness with no
 * guessed place in it is optimal.
 */
export class Sweep {
  readonly lowerBounds: LowerBounds;
  readonly open: OpenList;
  private settled = 0;
  private readonly witnesses: Witnesses;
  private readonly regressions: Regressions;
  /** For each cell, the edges that wait for it to be settled. */
  private readonly waiting: Lists;

  constructor(
    private readonly graph: Graph,
    costFunction: CostFunction,
    private readonly limits: ExpansionLimits,
    private readonly policy: Policy,
    pairBound?: PairBound,
  ) {
    this.open = new OpenList(graph, costFunction);
    this.lowerBounds = this.open.lowerBounds;
    this.witnesses = new Witnesses(graph, this.lowerBounds);
    this.regressions = new Regressions(graph, this.open, this.witnesses, limits, pairBound);
    this.waiting = new Lists(graph.memory);
    this.open.settle(START);
    this.expand(START);
  }

  /** The bound that its lower bounds give, which stays valid after `release`. */
  get bound(): SmashTravelBound {
    return this.regressions.smashTravel;
  }

  get labels(): number {
    return this.settled + this.regressions.labels.count;
  }

  /** About how many microseconds it has taken. */
  get work(): number {
    return this.settled + this.regressions.labels.work;
  }

  /** Goes on until the horizon is beyond `most`, or else until the outside is settled. */
  *run(most: number, stop: "at the outside" | "at the horizon"): Task {
    const stopOutside = stop === "at the outside";
    while (this.runSlice(Math.min(most, Number.MAX_VALUE), stopOutside)) yield SLICE;
  }

  /** The edges of the witness for the outside, and the places in it that were only guessed. */
  trace(): { edges: number[]; guesses: number[] } {
    const { graph, open } = this;
    const parts: number[][] = [];
    const guesses: number[] = [];
    for (let place = OUTSIDE; place !== START; place = graph.source(parts[parts.length - 1][0])) {
      const lastStep = open.lastStep(place);
      parts.push(lastStep < 0 ? this.regressions.labels.edges(-lastStep) : [lastStep]);
      if (open.isGuessed(place)) guesses.push(place);
    }
    return { edges: parts.reverse().flat(), guesses };
  }

  /** Frees all but the lower bounds. */
  release(): void {
    for (const part of [this.open, this.witnesses, this.regressions, this.waiting]) part.release();
  }

  private runSlice(most: number, stopOutside: boolean): boolean {
    const { open, lowerBounds, regressions } = this;
    for (const end = this.work + SLICE; this.work < end;) {
      if (stopOutside && open.isSettled(OUTSIDE)) return false;
      const factKey = open.queue.leastKey();
      const labelKey = regressions.queue.leastKey();
      const least = factKey <= labelKey ? factKey : Math.floor(labelKey);
      if (least > lowerBounds.horizon) lowerBounds.horizon = least;
      if (least > most) return false;
      if (factKey <= labelKey) this.takeFact(open.queue.pop(), factKey);
      else this.takeLabel();
    }
    return true;
  }

  private takeFact(fact: number, cost: number): void {
    const { graph, open } = this;
    if (cost !== this.lowerBounds.costs[fact] || open.isSettled(fact)) return;
    if (!graph.isCell(fact)) {
      const lastStep = open.lastStep(fact);
      if (lastStep >= 0) this.witnesses.follow(lastStep);
      else if (!this.witness(fact, -lastStep)) return this.regressions.restart(fact);
    }
    open.settle(fact);
    this.expand(fact);
  }

  private takeLabel(): void {
    const stuck = this.regressions.step();
    if (stuck === NO_LABEL) return;
    const fact = this.regressions.labels.tag(stuck);
    if (this.policy === "conservative" && !this.graph.isCell(fact)) return;
    this.open.guess(fact, -stuck);
    this.expand(fact);
  }

  /**
   * Gives a place the witness that ends with a label. If the label fails its replay, the
   * abstraction is refined instead, and the result is false.
   */
  private witness(place: number, label: number): boolean {
    const { witnesses } = this;
    const { labels } = this.regressions;
    const from = labels.place(label);
    const before = (cell: number): boolean => witnesses.hasSmashed(from, cell);
    const { smashed, failed } = replayEdges(this.graph, labels.edges(label), before);
    if (failed.length > 0) {
      this.limits.abstraction(place).refine(failed);
      return false;
    }
    witnesses.inherit(place, from);
    for (const cell of smashed) witnesses.add(place, cell);
    return true;
  }

  /** Considers the edges that a newly settled fact makes possible. */
  private expand(fact: number): void {
    const { graph, open, waiting, regressions } = this;
    this.settled++;
    for (let link = waiting.first(fact); link !== 0; link = waiting.next(link)) {
      this.consider(waiting.value(link));
    }
    if (fact === OUTSIDE || graph.isCell(fact)) return;
    const end = graph.expand(fact);
    open.fit();
    const { costs, horizon, costFunction } = this.lowerBounds;
    for (let edge = graph.firstEdge(fact); edge < end; edge++) {
      if (graph.isPruned(edge)) continue;
      if (graph.firstLiteral(edge) !== graph.firstLiteral(edge + 1)) {
        this.consider(edge);
        continue;
      }
      // Most edges have no literals, so any witness can take them.
      const target = graph.target(edge);
      const total = horizon + costFunction.costs[graph.action(edge)];
      if (total < costs[target]) open.relax(target, total, edge);
      else regressions.join(edge, target);
    }
  }

  private consider(edge: number): void {
    const { graph, regressions } = this;
    const missing = this.open.missingCell(edge);
    if (missing !== 0) return this.waiting.add(missing, edge);
    const { costs, smash } = this.lowerBounds.costFunction;
    const action = graph.action(edge);
    regressions.regress(graph.target(edge), edge, costs[action]);
    regressions.join(edge, graph.target(edge));
    const beforeSmashing = costs[action] - smash * graph.actions[action].smashes.length;
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      if (!smashes(graph.literals[at])) continue;
      regressions.smashOrder.add(cellOf(graph.literals[at]), edge);
      regressions.regress(cellOf(graph.literals[at]), edge, beforeSmashing);
    }
  }
}
