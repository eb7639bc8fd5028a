/** The maze as plans see it: seen and likely corridors, and what standing on each cell may show. */
import { type Chart, OPEN } from "../chart.js";
import { type Cell, CELLS, NOWHERE, STEP, straightWays, WAY_COUNT } from "../grid.js";
import type { Weights } from "../weights.js";
import { Guesswork, type Sketch } from "./guesswork.js";
import type { Network } from "./network.js";

/** A corner is half as good as a fork: it breaks a line of sight, but offers no choice. */
const CORNER = 0.5;
/** Turns an expected number of side corridors into the chance of at least one. */
const AT_LEAST_ONE = 0.8;

export class Terrain implements Sketch {
  /** The cells that plans may walk on: those seen, then those inferred. */
  readonly cells: Cell[] = [];
  readonly ways = new Uint8Array(CELLS);
  readonly gain = new Float32Array(CELLS);
  readonly hidden = new Float32Array(CELLS);
  /** The chance that each cell has a way out to the side. */
  readonly fork = new Float32Array(CELLS);
  /** At `4 * cell + direction`: the expected number of steps that way to the next fork. */
  readonly run = new Float32Array(4 * CELLS);
  readonly guesswork: Guesswork;
  /** The exit's cell, or -1 until it is seen. */
  exit = -1;

  /** For each cell, the first cell of its east-west and of its north-south corridor. */
  private readonly across = new Uint16Array(CELLS);
  private readonly down = new Uint16Array(CELLS);
  private readonly listed = new Uint8Array(CELLS);

  constructor(
    private readonly chart: Chart,
    network: Network,
    weights: Weights,
  ) {
    this.guesswork = new Guesswork(chart, this, network, weights);
  }

  /** Takes in the chart's fresh cells. Returns whether they were news. */
  update(): boolean {
    const exit = this.chart.exit ?? -1;
    const changed = this.guesswork.learn() || exit !== this.exit;
    this.exit = exit;
    if (changed) this.rebuild();
    else this.clear(this.chart.you);
    return changed;
  }

  /** From now on, every cell that has not been stood on has a gain. */
  beThorough(): void {
    this.guesswork.thorough = true;
    this.rebuild();
  }

  /** The direction in which one cell sees another, but for monsters, or `NOWHERE`. */
  sightline(from: Cell, to: Cell): number {
    const across = this.across[from] === this.across[to];
    if (!across && this.down[from] !== this.down[to]) return NOWHERE;
    if (this.exit >= 0 && this.exit !== to && this.screens(this.exit, from, to)) return NOWHERE;
    return across ? (to > from ? 1 : 3) : to > from ? 2 : 0;
  }

  /** Whether something on `other` hides `to` from `from`, which are in one straight corridor. */
  screens(other: Cell, from: Cell, to: Cell): boolean {
    const lanes = this.across[from] === this.across[to] ? this.across : this.down;
    return other === to || (lanes[other] === lanes[to] && (other - from) * (to - other) > 0);
  }

  /** The expected number of corridors that leave a cell at right angles to a direction. */
  sides(cell: Cell, direction: number): number {
    return WAY_COUNT[this.ways[cell] & ~straightWays(direction)] + this.hidden[cell];
  }

  join(cell: Cell, direction: number): void {
    const next = cell + STEP[direction];
    this.list(next);
    this.ways[cell] |= 1 << direction;
    this.ways[next] |= 1 << (direction ^ 2);
  }

  private rebuild(): void {
    const { cells, ways, gain, hidden, listed, guesswork } = this;
    const { tiles, open } = this.chart;
    for (const cell of cells) listed[cell] = ways[cell] = gain[cell] = hidden[cell] = 0;
    cells.length = 0;
    for (const cell of open) this.list(cell);
    for (const cell of open) {
      if (tiles[cell + STEP[1]] === OPEN) this.join(cell, 1);
      if (tiles[cell + STEP[2]] === OPEN) this.join(cell, 2);
      guesswork.lookFrom(cell);
    }
    for (const cell of cells) this.rateFork(cell);
    for (const cell of cells) {
      if ((ways[cell] & (1 << 3)) === 0) this.measureLane(cell, 1, this.across);
      if ((ways[cell] & (1 << 0)) === 0) this.measureLane(cell, 2, this.down);
    }
  }

  /** Standing on a cell has shown nothing new, so it has no gain and is no way out. */
  private clear(cell: Cell): void {
    this.gain[cell] = 0;
    if (this.hidden[cell] === 0) return;
    this.hidden[cell] = 0;
    this.rateFork(cell);
    this.measureLane(this.across[cell], 1, this.across);
    this.measureLane(this.down[cell], 2, this.down);
  }

  private rateFork(cell: Cell): void {
    const ways = this.ways[cell];
    const count = WAY_COUNT[ways];
    const corner = count === 2 && ways !== straightWays(0) && ways !== straightWays(1);
    const chance = (corner ? CORNER : 0) + AT_LEAST_ONE * this.hidden[cell];
    this.fork[cell] = count > 2 ? 1 : Math.min(1, chance);
  }

  private list(cell: Cell): void {
    if (this.listed[cell]) return;
    this.listed[cell] = 1;
    this.cells.push(cell);
  }

  /** Numbers the straight corridor that begins at `first`, and measures its runs. */
  private measureLane(first: Cell, direction: number, lanes: Uint16Array): void {
    const { ways, fork, run } = this;
    const step = STEP[direction];
    const back = direction ^ 2;
    let cell = first;
    lanes[cell] = first;
    run[4 * cell + back] = 0;
    for (; ways[cell] & (1 << direction); cell += step) {
      lanes[cell + step] = first;
      run[4 * (cell + step) + back] = 1 + (1 - fork[cell]) * run[4 * cell + back];
    }
    run[4 * cell + direction] = 0;
    for (; cell !== first; cell -= step) {
      run[4 * (cell - step) + direction] = 1 + (1 - fork[cell]) * run[4 * cell + direction];
    }
  }
}
