import type { Memory } from "../../stores/memory.js";
import type { OpenList } from "./open-list.js";
import type { Task } from "../../task/task.js";
import { Labels, NO_LABEL } from "../regression/labels.js";
import { ENTRY, States } from "../../states/states.js";
import { Lists } from "../../stores/lists.js";
import type { ExpansionLimits } from "./expansion-limits.js";
import { Heap } from "../../stores/heap.js";
import type { PairBound } from "../../heuristics/pairs/pair-bound.js";
import { SmashOrderBound } from "../../heuristics/smash-order.js";
import { SmashTravelBound } from "../../heuristics/smash-travel.js";
import type { Witnesses } from "./witnesses.js";

/**
 * The regression searches of one sweep. Each is a small A* backward from one unsettled fact, which
 * ends at a label whose subgoals are met by the witness of its place. A label's tag is that fact.
 *
 * All share one queue and keep pace with the sweep's horizon, so they only need the edges that it
 * has admitted. When it admits another, `join` regresses the labels already expanded at its target.
 */
export class Regressions {
  readonly labels: Labels;
  readonly queue: Heap;
  readonly smashOrder: SmashOrderBound;
  readonly smashTravel: SmashTravelBound;
  /** The labels expanded at each place, for each fact and each of its restarts. */
  private readonly closed: States;
  /** For each place, its states in `closed`. */
  private readonly closedAt: Lists;
  /** Two numbers a fact: labels expanded for it, and the first label since its last restart. */
  private records: Int32Array;

  constructor(
    private readonly task: Task,
    private readonly memory: Memory,
    private readonly open: OpenList,
    private readonly witnesses: Witnesses,
    private readonly limits: ExpansionLimits,
    private readonly pairBound?: PairBound,
  ) {
    this.labels = new Labels(task, memory);
    this.queue = new Heap(memory);
    this.smashOrder = new SmashOrderBound(task, memory, open.lowerBounds);
    this.smashTravel = new SmashTravelBound(task, open.lowerBounds);
    this.closed = new States(memory);
    this.closedAt = new Lists(memory);
    this.records = memory.ints(16);
  }

  /**
   * Looks for the cheapest way to `fact` that ends with this edge, which costs `cost`. If the
   * witness of the edge's source can take it, no search is needed.
   */
  regress(fact: number, edge: number, cost: number): void {
    const { task, open } = this;
    const source = task.source(edge);
    const total = open.lowerBounds.costs[source] + cost;
    if (total >= open.lowerBounds.costs[fact] || open.isSettled(fact)) return;
    const first = task.firstLiteral(edge);
    if (this.witnesses.satisfies(source, task.literals, first, task.firstLiteral(edge + 1))) {
      open.relax(fact, total, edge);
    } else {
      this.reserve(fact);
      this.extend(NO_LABEL, edge, cost, fact);
    }
  }

  /**
   * Drops a place's labels and the way found to it, and regresses through every edge into it again.
   */
  restart(place: number): void {
    const { task, open } = this;
    open.withdraw(place);
    this.records[2 * place + 1] = this.labels.count;
    for (let edge = task.firstInto(place); edge >= 0; edge = task.nextInto(edge)) {
      if (open.admits(edge)) this.regress(place, edge, this.costOf(edge));
    }
  }

  join(edge: number, target: number): void {
    const { labels, closed, closedAt } = this;
    for (let link = closedAt.first(target); link !== 0; link = closedAt.next(link)) {
      const first = closed.first(closedAt.value(link));
      if (!this.isLive(closed.entries[first])) continue;
      for (let at = closed.end(closedAt.value(link)) - ENTRY; at >= first; at -= ENTRY) {
        const label = closed.entries[at];
        this.extend(label, edge, labels.cost(label) + this.costOf(edge), labels.tag(label));
      }
    }
  }

  /**
   * Expands one label. Returns it if its search has passed its expansion limit, or else NO_LABEL.
   */
  step(): number {
    const { task, open, labels, closed } = this;
    const label = this.queue.pop();
    if (!this.isLive(label) || this.isPostponed(label)) return NO_LABEL;
    const [place, fact] = [labels.place(label), labels.tag(label)];
    const state = closed.find(place, fact, this.records[2 * fact + 1]);
    if (closed.first(state) === closed.end(state)) this.closedAt.add(place, state);
    if (!labels.close(label, closed, state)) return NO_LABEL;
    if (++this.records[2 * fact] > this.limits.labels(fact)) return label;
    for (let edge = task.firstInto(place); edge >= 0; edge = task.nextInto(edge)) {
      if (open.admits(edge)) {
        this.extend(label, edge, labels.cost(label) + this.costOf(edge), fact);
      }
    }
    return NO_LABEL;
  }

  private extend(parent: number, edge: number, cost: number, fact: number): void {
    const { labels, open } = this;
    const { lowerBounds } = open;
    const source = this.task.source(edge);
    if (cost + lowerBounds.costs[source] >= lowerBounds.costs[fact]) return;
    const label = labels.regress(parent, edge, cost, fact, this.limits.abstraction(fact));
    if (label === NO_LABEL) return;
    const byPairs = this.pairBound?.estimate(labels, label) ?? 0;
    const total = cost + Math.max(this.smashTravel.estimate(labels, label), byPairs);
    if (total >= lowerBounds.costs[fact]) return;
    labels.keep();
    const first = labels.firstSubgoal(label);
    const end = labels.firstSubgoal(label + 1);
    const met = this.witnesses.satisfies(source, labels.subgoals, first, end);
    if (met) open.relax(fact, total, -label);
    else this.enqueue(label, total);
  }

  /**
   * Costs are whole, so the added fraction only breaks ties: facts come first, then the labels that
   * need the fewest cells open.
   */
  private enqueue(label: number, total: number): void {
    this.queue.push(total + Math.min(7, 1 + this.labels.holes(label)) / 8, label);
  }

  /**
   * Deferred evaluation of the slower bound. If that puts the label beyond the horizon it is queued
   * again, and if beyond the best way known it is dropped.
   */
  private isPostponed(label: number): boolean {
    const { labels } = this;
    const { lowerBounds } = this.open;
    const total = labels.cost(label) + this.smashOrder.estimate(labels, label);
    if (total >= lowerBounds.costs[labels.tag(label)]) return true;
    if (total > lowerBounds.horizon) this.enqueue(label, total);
    return total > lowerBounds.horizon;
  }

  private isLive(label: number): boolean {
    const fact = this.labels.tag(label);
    return !this.open.isSettled(fact) && label >= this.records[2 * fact + 1];
  }

  private costOf(edge: number): number {
    return this.open.lowerBounds.costFunction.costs[this.task.action(edge)];
  }

  private reserve(fact: number): void {
    if (2 * fact < this.records.length) return;
    this.records = this.memory.grow(this.records, 2 * fact + 2);
  }
}
