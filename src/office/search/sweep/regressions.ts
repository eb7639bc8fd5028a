import type { Agenda } from "./open-list.js";
import type { Graph } from "../graph/graph.js";
import { Labels, NO_LABEL } from "../regression/labels.js";
import { Lists } from "../stores/lists.js";
import type { Patience } from "./expansion-limits.js";
import { Queue } from "../stores/heap.js";
import { Smashers } from "../bounds/smash-order.js";
import type { Witnesses } from "./witnesses.js";

/**
 * The inquiries of one sweep. An inquiry is a small A* from one unsettled fact backward, which ends
 * where a label's demands are met by the witness of its place. A label's tag is its fact.
 *
 * All inquiries share one queue and keep pace with the sweep, so they only ever need the edges that
 * it has admitted. When it admits another, `join` extends the labels that were waiting for it.
 */
export class Inquiries {
  readonly labels: Labels;
  readonly queue: Queue;
  readonly smashers: Smashers;
  /** For each place, the labels expanded there. */
  private readonly expanded: Lists;
  /** Two numbers a fact: labels expanded, and the first label since its inquiry last began anew. */
  private records: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly agenda: Agenda,
    private readonly witnesses: Witnesses,
    private readonly patience: Patience,
  ) {
    this.labels = new Labels(graph);
    this.queue = new Queue(graph.memory);
    this.smashers = new Smashers(graph, agenda.arrivals);
    this.expanded = new Lists(graph.memory);
    this.records = graph.memory.ints(16);
  }

  /** Asks how cheaply `fact` can be had by ending with this edge, at this cost for the edge. */
  ask(fact: number, edge: number, cost: number): void {
    const { graph, agenda } = this;
    const source = graph.source(edge);
    const total = agenda.arrivals.costs[source] + cost;
    if (total >= agenda.arrivals.costs[fact] || agenda.isSettled(fact)) return;
    const first = graph.firstLiteral(edge);
    if (this.witnesses.satisfies(source, graph.literals, first, graph.firstLiteral(edge + 1))) {
      agenda.offer(fact, total, edge);
    } else {
      this.reserve(fact);
      this.extend(NO_LABEL, edge, cost, fact);
    }
  }

  /** Drops the labels and the offer for a place, and asks again along every edge into it. */
  askAnew(place: number): void {
    const { graph, agenda } = this;
    agenda.withdraw(place);
    this.records[2 * place + 1] = this.labels.count;
    for (let edge = graph.firstInto(place); edge >= 0; edge = graph.nextInto(edge)) {
      if (agenda.admits(edge)) this.ask(place, edge, this.costOf(edge));
    }
  }

  join(edge: number, target: number): void {
    const { labels, expanded } = this;
    for (let link = expanded.first(target); link !== 0; link = expanded.next(link)) {
      const label = expanded.value(link);
      if (!this.isLive(label)) continue;
      this.extend(label, edge, labels.cost(label) + this.costOf(edge), labels.tag(label));
    }
  }

  /** Takes one label. Returns it if its inquiry has run out of patience, or else NO_LABEL. */
  step(): number {
    const { graph, agenda, labels } = this;
    const label = this.queue.pop();
    if (!this.isLive(label) || this.isPostponed(label) || this.isCovered(label)) return NO_LABEL;
    const fact = labels.tag(label);
    if (++this.records[2 * fact] > this.patience.labels(fact)) return label;
    const place = labels.place(label);
    this.expanded.add(place, label);
    for (let edge = graph.firstInto(place); edge >= 0; edge = graph.nextInto(edge)) {
      if (agenda.admits(edge)) {
        this.extend(label, edge, labels.cost(label) + this.costOf(edge), fact);
      }
    }
    return NO_LABEL;
  }

  release(): void {
    for (const part of [this.labels, this.queue, this.smashers, this.expanded]) part.release();
    this.graph.memory.release(this.records);
  }

  private extend(parent: number, edge: number, cost: number, fact: number): void {
    const { labels, agenda } = this;
    const { arrivals } = agenda;
    const source = this.graph.source(edge);
    if (cost + arrivals.costs[source] >= arrivals.costs[fact]) return;
    const label = labels.draft(parent, edge, cost, fact, this.patience.recall(fact));
    if (label === NO_LABEL) return;
    const total = cost + arrivals.bound(labels, label);
    if (total >= arrivals.costs[fact]) return;
    labels.keep();
    const first = labels.firstDemand(label);
    const end = labels.firstDemand(label + 1);
    const met = this.witnesses.satisfies(source, labels.demands, first, end);
    if (met) agenda.offer(fact, total, -label);
    else this.enqueue(label, total);
  }

  /** Costs are whole, so the fraction only breaks ties: facts first, then the fewest holes. */
  private enqueue(label: number, total: number): void {
    this.queue.push(total + Math.min(7, 1 + this.labels.holes(label)) / 8, label);
  }

  /** Puts a label back, or drops it, if the dearer of the two bounds says that it is not due. */
  private isPostponed(label: number): boolean {
    const { labels } = this;
    const { arrivals } = this.agenda;
    const total = labels.cost(label) + this.smashers.bound(labels, label);
    if (total >= arrivals.costs[labels.tag(label)]) return true;
    if (total > arrivals.horizon) this.enqueue(label, total);
    return total > arrivals.horizon;
  }

  /** Also takes the labels of past inquiries off the list as it goes by. */
  private isCovered(label: number): boolean {
    const { labels, expanded } = this;
    const fact = labels.tag(label);
    const place = labels.place(label);
    let before = 0;
    for (let link = expanded.first(place); link !== 0; link = expanded.next(link)) {
      const other = expanded.value(link);
      if (!this.isLive(other)) {
        expanded.remove(place, link, before);
      } else if (labels.tag(other) === fact && labels.covers(other, label)) {
        return true;
      } else before = link;
    }
    return false;
  }

  private isLive(label: number): boolean {
    const fact = this.labels.tag(label);
    return !this.agenda.isSettled(fact) && label >= this.records[2 * fact + 1];
  }

  private costOf(edge: number): number {
    return this.agenda.arrivals.scale.costs[this.graph.action(edge)];
  }

  private reserve(fact: number): void {
    if (2 * fact < this.records.length) return;
    this.records = this.graph.memory.grow(this.records, 2 * fact + 2);
  }
}
