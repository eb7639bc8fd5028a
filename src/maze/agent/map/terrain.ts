/** The maze as plans see it: seen and likely corridors, and what standing on each cell may show. */
import { type Chart, OPEN } from "../chart.js";
import { type Cell, CELLS, NOWHERE, STEP, straightWays, WAY_COUNT } from "../grid.js";
import type { Weights } from "../weights.js";
import { Guesswork, type Sketch } from "./guesswork.js";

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
  /** The exit's cell, or -1 until it is seen. */
  exit = -1;

  /** For each cell, the first cell of its east-west and of its north-south corridor. */
  private readonly across = new Uint16Array(CELLS);
  private readonly down = new Uint16Array(CELLS);
  private readonly listed = new Uint8Array(CELLS);
  private readonly guesswork: Guesswork;

  constructor(
    private readonly chart: Chart,
    private readonly weights: Weights,
  ) {
    this.guesswork = new Guesswork(chart, this, weights);
  }

  /** Takes in the chart's fresh cells. Returns whether they were news. */
  update(): boolean {
    const exit = this.chart.exit ?? -1;
    const changed = this.guesswork.learn() || exit !== this.exit;
    this.exit = exit;
    if (changed) this.rebuild();
    return changed;
  }

  /** From now on, assume nothing about the maze. */
  stopInferring(): void {
    this.guesswork.abandonLattice();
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
    const { cells, ways, gain, hidden, fork, listed, guesswork } = this;
    const { tiles, open } = this.chart;
    for (const cell of cells) listed[cell] = ways[cell] = gain[cell] = hidden[cell] = 0;
    cells.length = 0;
    for (const cell of open) this.list(cell);
    guesswork.settle();
    // Guessing lists further cells, which this loop then reaches.
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      if (tiles[cell + STEP[1]] === OPEN) this.join(cell, 1);
      if (tiles[cell + STEP[2]] === OPEN) this.join(cell, 2);
      guesswork.lookFrom(cell);
    }
    for (const cell of cells) {
      const count = WAY_COUNT[ways[cell]];
      const corner =
        count === 2 && ways[cell] !== straightWays(0) && ways[cell] !== straightWays(1);
      fork[cell] = count > 2 ? 1 : Math.min(1, (corner ? CORNER : 0) + AT_LEAST_ONE * hidden[cell]);
    }
    for (const cell of cells) {
      if ((ways[cell] & (1 << 3)) === 0) this.measureLane(cell, 1, this.across);
      if ((ways[cell] & (1 << 0)) === 0) this.measureLane(cell, 2, this.down);
    }
  }

  private list(cell: Cell): void {
    if (this.listed[cell]) return;
    this.listed[cell] = 1;
    this.cells.push(cell);
  }

  /** Numbers the straight corridor that begins at `first`, and measures its runs. */
  private measureLane(first: Cell, direction: number, lanes: Uint16Array): void {
    const { ways, fork, run, gain } = this;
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
    if (cell === first) return;
    // Long corridors were dug early, and so have more and longer branches.
    const age = (((cell - first) / step + 10) / 40) ** this.weights.lanePower;
    for (; cell !== first; cell -= step) {
      if (ways[cell] === straightWays(direction)) gain[cell] *= age;
      run[4 * (cell - step) + direction] = 1 + (1 - fork[cell]) * run[4 * cell + direction];
    }
  }
}
