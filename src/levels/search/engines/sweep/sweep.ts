import { OpenList } from "./open-list.js";
import type { LowerBounds } from "../../heuristics/lower-bounds.js";
import type { PairBound } from "../../heuristics/pairs/pair-bound.js";
import type { SmashTravelBound } from "../../heuristics/smash-travel.js";
import { type Task, END, START } from "../../task/task.js";
import { variableOf, raises } from "../../task/literal.js";
import { Regressions } from "./regressions.js";
import { NO_LABEL } from "../regression/labels.js";
import { Lists } from "../../stores/lists.js";
import type { ExpansionLimits } from "./expansion-limits.js";
import { replayEdges } from "../../task/replay.js";
import type { CostFunction } from "../../heuristics/cost-function.js";
import { SLICE, type Work } from "../../work.js";
import type { Memory } from "../../stores/memory.js";
import type { Trait } from "../../task/traits.js";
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
  /** A witness lists the cells that have ever been smashed, and a regression looks for only one end. */
  static readonly ASSUMES: readonly Trait[] = ["monotone", "no goals"];

  /** It holds all but the lower bounds, which stay valid when it is freed. */
  readonly memory: Memory;
  readonly lowerBounds: LowerBounds;
  readonly open: OpenList;
  private settled = 0;
  private readonly witnesses: Witnesses;
  private readonly regressions: Regressions;
  /** For each cell, the edges that wait for it to be settled. */
  private readonly waiting: Lists;

  constructor(
    private readonly task: Task,
    costFunction: CostFunction,
    private readonly limits: ExpansionLimits,
    private readonly policy: Policy,
    pairBound?: PairBound,
  ) {
    const memory = (this.memory = task.memory.part());
    this.open = new OpenList(task, memory, costFunction);
    this.lowerBounds = this.open.lowerBounds;
    this.witnesses = new Witnesses(task, memory, this.lowerBounds);
    this.regressions = new Regressions(task, memory, this.open, this.witnesses, limits, pairBound);
    this.waiting = new Lists(memory);
    this.open.settle(START);
    this.expand(START);
  }

  /** The bound that its lower bounds give. */
  get bound(): SmashTravelBound {
    return this.regressions.smashTravel;
  }

  /** About how many microseconds it has taken. */
  get work(): number {
    return this.settled + this.regressions.labels.work;
  }

  /** Goes on until the horizon is beyond `most`, or else until the end is settled. */
  *run(most: number, stop: "at the end" | "at the horizon"): Work {
    const stopsAtEnd = stop === "at the end";
    while (this.runSlice(Math.min(most, Number.MAX_VALUE), stopsAtEnd)) yield SLICE;
  }

  /** The edges of the witness for the end, and the places in it that were only guessed. */
  trace(): { edges: number[]; guesses: number[] } {
    const { task, open } = this;
    const parts: number[][] = [];
    const guesses: number[] = [];
    for (let place = END; place !== START; place = task.source(parts[parts.length - 1][0])) {
      const lastStep = open.lastStep(place);
      parts.push(lastStep < 0 ? this.regressions.labels.edges(-lastStep) : [lastStep]);
      if (open.isGuessed(place)) guesses.push(place);
    }
    return { edges: parts.reverse().flat(), guesses };
  }

  private runSlice(most: number, stopsAtEnd: boolean): boolean {
    const { open, lowerBounds, regressions } = this;
    for (const end = this.work + SLICE; this.work < end;) {
      if (stopsAtEnd && open.isSettled(END)) return false;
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
    const { task, open } = this;
    if (cost !== this.lowerBounds.costs[fact] || open.isSettled(fact)) return;
    if (!task.isVariable(fact)) {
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
    if (this.policy === "conservative" && !this.task.isVariable(fact)) return;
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
    const { set: smashed, failed } = replayEdges(this.task, labels.edges(label), before);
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
    const { task, open, waiting, regressions } = this;
    this.settled++;
    task.labels++;
    for (let link = waiting.first(fact); link !== 0; link = waiting.next(link)) {
      this.consider(waiting.value(link));
    }
    const end = task.expand(fact);
    open.fit();
    const { costs, horizon, costFunction } = this.lowerBounds;
    for (let edge = task.firstEdge(fact); edge < end; edge++) {
      if (task.isPruned(edge)) continue;
      if (task.firstLiteral(edge) !== task.firstLiteral(edge + 1)) {
        this.consider(edge);
        continue;
      }
      // Most edges have no literals, so any witness can take them.
      const target = task.target(edge);
      const total = horizon + costFunction.costs[task.action(edge)];
      if (total < costs[target]) open.relax(target, total, edge);
      else regressions.join(edge, target);
    }
  }

  private consider(edge: number): void {
    const { task, regressions } = this;
    const missing = this.open.missingCell(edge);
    if (missing !== 0) return this.waiting.add(missing, edge);
    const { costs, smash } = this.lowerBounds.costFunction;
    const action = task.action(edge);
    regressions.regress(task.target(edge), edge, costs[action]);
    regressions.join(edge, task.target(edge));
    const beforeSmashing = costs[action] - smash * task.actions[action].smashes.length;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      if (!raises(task.literals[at])) continue;
      regressions.smashOrder.add(variableOf(task.literals[at]), edge);
      regressions.regress(variableOf(task.literals[at]), edge, beforeSmashing);
    }
  }
}
