import { Agenda } from "./open-list.js";
import type { Arrivals } from "../bounds/lower-bounds.js";
import { type Graph, OUTSIDE, SMASHES, START } from "../graph/graph.js";
import { Inquiries } from "./regressions.js";
import { NO_LABEL } from "../regression/labels.js";
import { Lists } from "../stores/lists.js";
import type { Patience } from "./expansion-limits.js";
import { replayEdges } from "../regression/abstraction.js";
import type { Scale } from "../bounds/cost-function.js";
import { SLICE, type Task } from "../task.js";
import { Witnesses } from "./witnesses.js";

/** What becomes of a place whose inquiry runs out of patience. */
export type Temper =
  /** It is guessed to be reached. Every cost is then a lower bound. */
  | "hopeful"
  /** It waits for an easier way in. Nothing is then proven, but a plan that is found is real. */
  | "wary";

/**
 * Dijkstra's algorithm over places and cells, on one scale, with one witness for each place in
 * place of every set of smashed cells. An edge is admitted once its source and the cells that it
 * needs open are settled. If the witness of the source can take it, that is an offer for its target.
 * If not, an inquiry looks for the cheapest way that can.
 *
 * Any plan to an unsettled fact takes an edge not yet admitted, or ends as some queued label or
 * offer does. So none costs less than the horizon, and a witness with no guess in it is optimal.
 */
export class Sweep {
  readonly arrivals: Arrivals;
  readonly agenda: Agenda;
  private settled = 0;
  private readonly witnesses: Witnesses;
  private readonly inquiries: Inquiries;
  /** For each cell, the edges that wait for it to be settled. */
  private readonly waiting: Lists;

  constructor(
    private readonly graph: Graph,
    scale: Scale,
    private readonly patience: Patience,
    private readonly temper: Temper,
  ) {
    this.agenda = new Agenda(graph, scale);
    this.arrivals = this.agenda.arrivals;
    this.witnesses = new Witnesses(graph, this.arrivals);
    this.inquiries = new Inquiries(graph, this.agenda, this.witnesses, patience);
    this.waiting = new Lists(graph.memory);
    this.agenda.settle(START);
    this.leave(START);
  }

  get labels(): number {
    return this.settled + this.inquiries.labels.count;
  }

  /** About how many microseconds it has taken. */
  get work(): number {
    return this.settled + this.inquiries.labels.work;
  }

  /** Goes on until the horizon is beyond `most`, or else until the outside is settled. */
  *run(most: number, stop: "at the outside" | "at the horizon"): Task {
    const stopOutside = stop === "at the outside";
    while (this.runSlice(Math.min(most, Number.MAX_VALUE), stopOutside)) yield SLICE;
  }

  /** The edges of the witness for the outside, and the places in it that were only guessed. */
  trace(): { edges: number[]; guesses: number[] } {
    const { graph, agenda } = this;
    const parts: number[][] = [];
    const guesses: number[] = [];
    for (let place = OUTSIDE; place !== START; place = graph.source(parts[parts.length - 1][0])) {
      const way = agenda.way(place);
      parts.push(way < 0 ? this.inquiries.labels.edges(-way) : [way]);
      if (agenda.isGuessed(place)) guesses.push(place);
    }
    return { edges: parts.reverse().flat(), guesses };
  }

  /** Frees all but the arrivals. */
  release(): void {
    for (const part of [this.agenda, this.witnesses, this.inquiries, this.waiting]) part.release();
  }

  private runSlice(most: number, stopOutside: boolean): boolean {
    const { agenda, arrivals, inquiries } = this;
    for (const end = this.work + SLICE; this.work < end;) {
      if (stopOutside && agenda.isSettled(OUTSIDE)) return false;
      const offer = agenda.queue.leastKey();
      const asked = inquiries.queue.leastKey();
      const least = offer <= asked ? offer : Math.floor(asked);
      if (least > arrivals.horizon) arrivals.horizon = least;
      if (least > most) return false;
      if (offer <= asked) this.takeOffer(agenda.queue.pop(), offer);
      else this.takeLabel();
    }
    return true;
  }

  private takeOffer(fact: number, cost: number): void {
    const { graph, agenda } = this;
    if (cost !== this.arrivals.costs[fact] || agenda.isSettled(fact)) return;
    if (!graph.isCell(fact)) {
      const way = agenda.way(fact);
      if (way >= 0) this.witnesses.follow(way);
      else if (!this.witness(fact, -way)) return this.inquiries.askAnew(fact);
    }
    agenda.settle(fact);
    this.leave(fact);
  }

  private takeLabel(): void {
    const stuck = this.inquiries.step();
    if (stuck === NO_LABEL) return;
    const fact = this.inquiries.labels.tag(stuck);
    if (this.temper === "wary" && !this.graph.isCell(fact)) return;
    this.agenda.guess(fact, -stuck);
    this.leave(fact);
  }

  /** Gives a place the witness that ends with a label, unless the label forgot too much. */
  private witness(place: number, label: number): boolean {
    const { witnesses } = this;
    const { labels } = this.inquiries;
    const from = labels.place(label);
    const before = (cell: number): boolean => witnesses.hasSmashed(from, cell);
    const { smashed, failed } = replayEdges(this.graph, labels.edges(label), before);
    if (failed.length > 0) {
      this.patience.recall(place).learn(failed);
      return false;
    }
    witnesses.inherit(place, from);
    for (const cell of smashed) witnesses.add(place, cell);
    return true;
  }

  /** Considers the edges that a fact just settled makes possible. */
  private leave(fact: number): void {
    const { graph, agenda, waiting, inquiries } = this;
    this.settled++;
    for (let link = waiting.first(fact); link !== 0; link = waiting.next(link)) {
      this.consider(waiting.value(link));
    }
    if (fact === OUTSIDE || graph.isCell(fact)) return;
    const end = graph.expand(fact);
    agenda.fit();
    const { costs, horizon, scale } = this.arrivals;
    for (let edge = graph.firstEdge(fact); edge < end; edge++) {
      if (graph.firstLiteral(edge) !== graph.firstLiteral(edge + 1)) {
        this.consider(edge);
        continue;
      }
      // Most edges ask nothing of any smashable cell.
      const target = graph.target(edge);
      const total = horizon + scale.costs[graph.action(edge)];
      if (total < costs[target]) agenda.offer(target, total, edge);
      else inquiries.join(edge, target);
    }
  }

  private consider(edge: number): void {
    const { graph, inquiries } = this;
    const missing = this.agenda.missingCell(edge);
    if (missing !== 0) return this.waiting.add(missing, edge);
    const { costs, smash } = this.arrivals.scale;
    const action = graph.action(edge);
    inquiries.ask(graph.target(edge), edge, costs[action]);
    inquiries.join(edge, graph.target(edge));
    const beforeSmashing = costs[action] - smash * graph.actions[action].smashes.length;
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      if ((graph.literals[at] & 3) !== SMASHES) continue;
      inquiries.smashers.add(graph.literals[at] >> 2, edge);
      inquiries.ask(graph.literals[at] >> 2, edge, beforeSmashing);
    }
  }
}
