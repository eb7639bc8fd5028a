import { InputError } from "../../base/errors.js";
import type { AgentView } from "../protocol/agent.js";
import { type Direction, DIRECTIONS } from "../protocol/direction.js";
import { MAX_COLUMNS, MAX_ROWS, type Sight } from "../protocol/sight.js";
import { type Cell, CELLS, columnOf, HOME, pointOf, rowOf, STEP, WIDTH } from "./grid.js";

export const UNKNOWN = 0;
export const WALL = 1;
export const OPEN = 2;

/** A map made by dead reckoning. It holds only what has been seen, so it is right in any maze. */
export class Chart {
  readonly tiles = new Uint8Array(CELLS);
  /** The open cells, in the order in which they were first seen. */
  readonly open: Cell[] = [];
  /** How often each cell has been stood on. */
  readonly visits = new Uint32Array(CELLS);
  readonly jugs = new Set<Cell>();
  /** The cells that the last sight line showed for the first time. */
  readonly fresh: Cell[] = [];
  you: Cell = HOME;
  exit: Cell | undefined;
  /** The bounds of the open cells. */
  top = rowOf(HOME);
  bottom = rowOf(HOME);
  left = columnOf(HOME);
  right = columnOf(HOME);

  record({ rays, taken }: Sight): void {
    const { you } = this;
    this.fresh.length = 0;
    this.markOpen(you);
    this.visits[you]++;
    if (taken !== undefined) this.jugs.add(you);
    for (const direction of DIRECTIONS) {
      const { end, length, jug } = rays[direction];
      const step = STEP[direction];
      for (let distance = 1; distance <= length; distance++) this.markOpen(you + distance * step);
      const last = you + (length + 1) * step;
      if (end === "wall") this.mark(last, WALL);
      else this.markOpen(last);
      if (end === "exit") this.exit = last;
      if (jug !== undefined) this.jugs.add(you + (jug + 1) * step);
    }
  }

  walk(direction: Direction): void {
    if (this.tiles[this.you + STEP[direction]] === OPEN) this.you += STEP[direction];
  }

  /** The number of squares from a cell to the outermost line seen in a direction. */
  toEdge(cell: Cell, direction: number): number {
    if (direction & 1) {
      return direction === 1 ? this.right - columnOf(cell) : columnOf(cell) - this.left;
    }
    return direction === 2 ? this.bottom - rowOf(cell) : rowOf(cell) - this.top;
  }

  /** How much larger the maze can be along a direction than what has been seen. */
  room(direction: number): number {
    const { top, right, bottom, left } = this;
    return (direction & 1 ? MAX_COLUMNS - right + left : MAX_ROWS - bottom + top) - 1;
  }

  /** The chart for a viewer, with any of the `likely` cells that have not been seen. */
  draw(likely: readonly Cell[] = []): Omit<AgentView, "monsters"> {
    const inferred = new Set(likely);
    let { top, bottom, left, right } = this;
    for (const cell of likely) {
      [top, bottom] = [Math.min(top, rowOf(cell)), Math.max(bottom, rowOf(cell))];
      [left, right] = [Math.min(left, columnOf(cell)), Math.max(right, columnOf(cell))];
    }
    const mark = (cell: Cell): string => {
      if (this.tiles[cell] === WALL) return "#";
      if (this.tiles[cell] === UNKNOWN) return inferred.has(cell) ? "+" : " ";
      return cell === this.exit ? "X" : this.jugs.has(cell) ? "J" : "*";
    };
    const map: string[] = [];
    for (let row = top - 1; row <= bottom + 1; row++) {
      let line = "";
      for (let column = left - 1; column <= right + 1; column++) line += mark(row * WIDTH + column);
      map.push(line);
    }
    return { you: pointOf(this.you), origin: pointOf((top - 1) * WIDTH + left - 1), map };
  }

  private markOpen(cell: Cell): void {
    if (this.tiles[cell] === OPEN) return;
    this.mark(cell, OPEN);
    this.open.push(cell);
    this.top = Math.min(this.top, rowOf(cell));
    this.bottom = Math.max(this.bottom, rowOf(cell));
    this.left = Math.min(this.left, columnOf(cell));
    this.right = Math.max(this.right, columnOf(cell));
    if (this.bottom - this.top >= MAX_ROWS || this.right - this.left >= MAX_COLUMNS) {
      throw new InputError("sight", `this maze is larger than ${MAX_ROWS} by ${MAX_COLUMNS}`);
    }
  }

  private mark(cell: Cell, tile: number): void {
    if (this.tiles[cell] === tile) return;
    if (this.tiles[cell] !== UNKNOWN) {
      const hint = 'a new maze must begin with a "-" line';
      throw new InputError("sight", `this sight line contradicts earlier ones; ${hint}`);
    }
    this.tiles[cell] = tile;
    this.fresh.push(cell);
  }
}
