/** The part of the maze that one step leads into: a breadth-first search that never passes your cell. */
import type { Chart } from "../chart.js";
import { type Cell, CELLS, STEP, WAY_COUNT } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import { MAX_COLUMNS, MAX_ROWS } from "../../protocol/sight.js";

const MOST = MAX_ROWS * MAX_COLUMNS;

/** Cells are numbered in order of distance, and the other arrays go by that number. Yours is 0. */
export class Branch {
  size = 0;
  readonly cell = new Int16Array(MOST);
  readonly depth = new Int16Array(MOST);
  /** The direction of the first step from it toward you. */
  readonly inward = new Uint8Array(MOST);
  /** The steps from you to where its path leaves your straight corridor. */
  readonly entry = new Uint8Array(MOST);
  /** The chance that a wanderer that has taken that first step keeps to the path as far as there. */
  readonly follows = new Float32Array(MOST);
  private readonly numbers = new Int16Array(CELLS);

  constructor(
    private readonly chart: Chart,
    private readonly terrain: Terrain,
  ) {}

  /** A cell's number, or 0 if the search did not reach it. */
  numberOf(cell: Cell): number {
    const number = this.numbers[cell];
    return number < this.size && this.cell[number] === cell ? number : 0;
  }

  search(first: number, radius: number): void {
    const { cell, depth, inward, entry, follows, numbers } = this;
    const { ways, hidden } = this.terrain;
    const you = (cell[0] = this.chart.you);
    this.size = 1;
    for (let at = 0; at < this.size && depth[at] < radius; at++) {
      const here = cell[at];
      const isAhead = entry[at] === depth[at];
      let open = at === 0 ? 1 << first : ways[here] & ~(1 << inward[at]);
      const share = isAhead ? 1 : follows[at] / (WAY_COUNT[open] + hidden[here]);
      for (; open !== 0; open &= open - 1) {
        const step = 31 - Math.clz32(open & -open);
        const next = here + STEP[step];
        if (next === you || this.numberOf(next) !== 0) continue;
        const number = (numbers[next] = this.size++);
        cell[number] = next;
        depth[number] = depth[at] + 1;
        inward[number] = step ^ 2;
        entry[number] = entry[at] + +(isAhead && step === first);
        follows[number] = share;
      }
    }
  }
}
