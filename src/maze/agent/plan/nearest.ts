/** Breadth-first search over the chart, from where you stand. */
import { type Direction, DIRECTIONS } from "../../protocol/direction.js";
import { type Chart, OPEN } from "../chart.js";
import { type Cell, CELLS, STEP } from "../grid.js";

export class Nearest {
  /** The number of the last search that reached each cell, and the first step of its path. */
  private readonly reachedBy = new Uint32Array(CELLS);
  private readonly firstStep = new Uint8Array(CELLS);
  private searches = 0;

  constructor(private readonly chart: Chart) {}

  /** The first step of a shortest known path to a goal. Ties go to the earlier of `steps`. */
  search(steps: readonly Direction[], isGoal: (cell: Cell) => boolean): Direction | undefined {
    const { tiles, you } = this.chart;
    const search = ++this.searches;
    const queue: Cell[] = [];
    const reach = (cell: Cell, first: number): void => {
      if (tiles[cell] !== OPEN || this.reachedBy[cell] === search) return;
      this.reachedBy[cell] = search;
      this.firstStep[cell] = first;
      queue.push(cell);
    };
    this.reachedBy[you] = search;
    for (const step of steps) reach(you + STEP[step], step);
    for (const cell of queue) {
      if (isGoal(cell)) return this.firstStep[cell] as Direction;
      for (const way of DIRECTIONS) reach(cell + STEP[way], this.firstStep[cell]);
    }
    return undefined;
  }
}
