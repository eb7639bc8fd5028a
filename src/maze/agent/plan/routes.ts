/**
 * Finds the best route that begins with a given step: an orienteering problem with discounted
 * rewards, solved roughly by a label-correcting search over the junctions. A label is a route so
 * far. It collects each gain once, and is dropped unless it outranks all that have reached its
 * junction. The first to reach a junction always goes on until some gain is found, so none is missed
 * for being far off.
 */
import { type Cell, CELLS, STEP } from "../grid.js";
import type { Knowledge } from "../knowledge.js";
import { Edges } from "./edges.js";

/** The most labels in one search, which bounds the time that a move can take. */
const LABELS = 8192;
/** What a route is taken to go on to gain, when two are ranked. */
const PROMISE = 17;
/** A route is dropped if going on to gain this much would not make it the best. */
const HOPE = 40;
/** A label must outrank the others at its junction by this factor. */
const MARGIN = 1.03;
/** A route may turn back only after gaining this much. */
const WORTH_A_TURN = 0.5;
/** How much a monster on a route cuts its later gains, if it is met at once. */
const BLOCKING = 0.8;

/** What a route has already collected of its next edge: the gain at its end, and those along it. */
const END = 1;
const ALL = 3;

/** Results are fields, so that nothing is allocated. */
export class Routes {
  readonly edges: Edges;
  /** The worth of the best route, and the part of it that lies beyond the route's end. */
  worth = 0;
  onward = 0;
  /** The best route's edges, last first, as the direction and the number of steps of each. */
  readonly legSteps = new Uint8Array(LABELS);
  readonly legLengths = new Uint8Array(LABELS);
  legs = 0;
  private best = 0;
  private size = 0;
  private readonly parent = new Int16Array(LABELS);
  private readonly cell = new Int16Array(LABELS);
  private readonly time = new Int32Array(LABELS);
  private readonly step = new Uint8Array(LABELS);
  /** The ways in which each label may go on. */
  private readonly ways = new Uint8Array(LABELS);
  private readonly score = new Float64Array(LABELS);
  private readonly discount = new Float64Array(LABELS);
  private readonly rank = new Float64Array(LABELS);
  /** A Bloom filter of the junctions that each label has passed. */
  private readonly passed = new Int32Array(LABELS);
  /** The best label at each junction. An entry is out of date unless that label is on its cell. */
  private readonly leader = new Int16Array(CELLS);
  private mayTurn = true;

  constructor(private readonly knowledge: Knowledge) {
    this.edges = new Edges(knowledge);
  }

  /** Call this once a move, before any search. */
  renew(): void {
    const { flask, sightings } = this.knowledge;
    this.edges.renew();
    // With a monster at your heels and no juice, the only way back is round a loop.
    this.mayTurn = flask > 0 || !sightings.atHeels;
  }

  search(first: number): void {
    const { score, discount, ways, parent, time } = this;
    this.cell[0] = this.knowledge.chart.you;
    this.passed[0] = bitOf(this.cell[0]);
    discount[0] = this.size = 1;
    this.worth = this.onward = this.best = 0;
    ways[0] = 1 << first;
    for (let label = 0; label < this.size && this.size < LABELS - 4; label++) {
      if (score[label] + HOPE * discount[label] < this.worth) continue;
      for (let step = 0; step < 4; step++) if (ways[label] & (1 << step)) this.extend(label, step);
    }
    this.legs = 0;
    for (let label = this.best; label > 0; label = parent[label], this.legs++) {
      this.legSteps[this.legs] = this.step[label];
      this.legLengths[this.legs] = time[label] - time[parent[label]];
    }
  }

  private extend(label: number, step: number): void {
    const { edges } = this;
    const edge = edges.from(this.cell[label], step);
    const length = edges.length[edge];
    const to = this.cell[label] + length * STEP[step];
    const collected = this.passed[label] & bitOf(to) ? this.collected(label, to) : 0;
    let discount = this.discount[label];
    // The policy sees for itself what stands on the first edge.
    if (label > 0 && edges.crowd[edge] > 0) discount /= 1 + BLOCKING * edges.crowd[edge] * discount;
    const gain =
      (collected === ALL ? 0 : edges.gain[edge]) +
      (collected ? 0 : edges.keep[length] * edges.gainAt(to));
    const score = this.score[label] + discount * gain;
    discount *= edges.keep[length];
    const onward = collected ? 0 : discount * edges.onwardAt(to);
    const rank = score + PROMISE * discount;
    const time = this.time[label] + length;

    const rival = this.leader[to];
    const isRival = rival > 0 && rival < this.size && this.cell[rival] === to;
    const leads = !isRival || rank > MARGIN * this.rank[rival];
    const isBest = score + onward > this.worth;
    if (!leads && !isBest) return;
    const next = this.size++;
    if (isBest) {
      this.best = next;
      this.worth = score + onward;
      this.onward = onward;
    }
    this.ways[next] = 0;
    if (leads) {
      // An earlier arrival with less in hand may have more still ahead of it.
      if (isRival && this.time[rival] >= time) this.ways[rival] = 0;
      this.leader[to] = next;
      const back = this.mayTurn && gain > WORTH_A_TURN ? 0 : 1 << (step ^ 2);
      this.ways[next] = this.knowledge.terrain.ways[to] & ~back;
    }
    this.parent[next] = label;
    this.cell[next] = to;
    this.step[next] = step;
    this.time[next] = time;
    this.score[next] = score;
    this.discount[next] = discount;
    this.rank[next] = rank;
    this.passed[next] = this.passed[label] | bitOf(to);
  }

  private collected(label: number, to: Cell): number {
    const { cell, parent } = this;
    const from = cell[label];
    let collected = 0;
    for (let at = label; at > 0; at = parent[at]) {
      const before = cell[parent[at]];
      if ((cell[at] === to && before === from) || (cell[at] === from && before === to)) return ALL;
      if (before === to) collected = END;
    }
    return collected;
  }
}

function bitOf(cell: Cell): number {
  return 1 << (Math.imul(cell, 0x9e3779b1) >>> 27);
}
