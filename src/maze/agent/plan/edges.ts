/** The straight stretches between junctions, each summed up when a search first needs it. */
import { exp } from "../arithmetic.js";
import { cellOf } from "../belief/monster.js";
import { type Cell, CELLS, STEP, straightWays } from "../grid.js";
import type { Knowledge } from "../knowledge.js";
import { MAX_COLUMNS, MAX_ROWS } from "../../protocol/sight.js";

/** The share of a gain that is lost by putting it off for a move: at first, and with much seen. */
const FIRST_HASTE = 0.104;
const LAST_HASTE = 0.061;
const MUCH_SEEN = 600;
/** The gain of reaching the exit. Once it is seen, nothing else has any. */
const EXIT_GAIN = 30;
const MOST = 4 * MAX_ROWS * MAX_COLUMNS;

export class Edges {
  /** The discount for each number of steps. */
  readonly keep = new Float64Array(MAX_COLUMNS).fill(1);
  /** By edge: its steps, the discounted gain short of its end, and the monsters expected on it. */
  readonly length = new Uint8Array(MOST);
  readonly gain = new Float32Array(MOST);
  readonly crowd = new Float32Array(MOST);
  /** The monsters expected on each cell. */
  readonly monsters = new Float32Array(CELLS);
  private crowded: Cell[] = [];
  /** Edges are numbered on from move to move, so any number below `first` is out of date. */
  private readonly numbers = new Int32Array(4 * CELLS);
  private first = 1;
  private next = 1;
  private exit: Cell = -1;

  constructor(private readonly knowledge: Knowledge) {}

  /** Forgets the edges of the last move. */
  renew(): void {
    const { monsters, keep } = this;
    const { chart, belief } = this.knowledge;
    // The more is known, the further ahead it pays to plan.
    const seen = Math.min(1, chart.open.length / MUCH_SEEN);
    const perStep = exp(-FIRST_HASTE - (LAST_HASTE - FIRST_HASTE) * seen);
    for (let steps = 1; steps < keep.length; steps++) keep[steps] = keep[steps - 1] * perStep;
    this.first = this.next;
    this.exit = chart.exit ?? -1;
    for (const cell of this.crowded) monsters[cell] = 0;
    this.crowded = [];
    for (const { pose, weight } of belief.guesses) {
      monsters[cellOf(pose)] += weight;
      this.crowded.push(cellOf(pose));
    }
  }

  gainAt(cell: Cell): number {
    return this.exit < 0 ? this.knowledge.model.gain[cell] : cell === this.exit ? EXIT_GAIN : 0;
  }

  /** What a route may gain by ending on a cell, and going on into the unseen. */
  onwardAt(cell: Cell): number {
    return this.exit < 0 ? this.knowledge.model.onward[cell] : 0;
  }

  /** The edge that leaves a cell in a direction. Your own cell ends an edge too. */
  from(start: Cell, step: number): number {
    const { numbers, monsters, keep } = this;
    if (numbers[4 * start + step] >= this.first) return numbers[4 * start + step] - this.first;
    const edge = (numbers[4 * start + step] = this.next++) - this.first;
    const { ways } = this.knowledge.terrain;
    const { you } = this.knowledge.chart;
    const straight = straightWays(step);
    const offset = STEP[step];
    let cell = start + offset;
    let length = 1;
    let gain = 0;
    let crowd = 0;
    for (; ways[cell] === straight && cell !== you; cell += offset) {
      gain += keep[length++] * this.gainAt(cell);
      crowd += monsters[cell];
    }
    this.length[edge] = length;
    this.gain[edge] = gain;
    this.crowd[edge] = crowd + monsters[cell];
    return edge;
  }
}
