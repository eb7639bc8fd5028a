import type { Sight } from "../../protocol/sight.js";
import { type Cell, CELLS, STEP } from "../grid.js";

/** What a jug that has not been tried is taken to hold. */
const UNTRIED = 5;

interface Jug {
  readonly cell: Cell;
  /** Unknown until it has been tried. */
  capacity: number | undefined;
  /** The move at which it is full again. */
  fullAt: number;
}

/** Remembers where jugs stand, and works out what each holds. */
export class Jugs {
  readonly known: Jug[] = [];
  /** For each cell, the place of its jug in `known`, counted from 1. */
  private readonly numbers = new Uint16Array(CELLS);
  private now = 0;

  constructor(readonly refill: number) {}

  /** Takes in each move's sight. */
  record(you: Cell, { rays, taken }: Sight): void {
    this.now++;
    for (let direction = 0; direction < 4; direction++) {
      const { jug } = rays[direction];
      if (jug !== undefined) this.find(you + (jug + 1) * STEP[direction]);
    }
    if (taken === undefined) return;
    const jug = this.find(you);
    jug.capacity ??= taken;
    jug.fullAt = Math.max(jug.fullAt, this.now) + taken * this.refill;
  }

  /** What a jug will hold after so many more moves. */
  content({ capacity, fullAt }: Jug, moves: number): number {
    if (capacity === undefined) return UNTRIED;
    return capacity - Math.ceil(Math.max(0, fullAt - this.now - moves) / this.refill);
  }

  on(cell: Cell): Jug | undefined {
    return this.numbers[cell] === 0 ? undefined : this.known[this.numbers[cell] - 1];
  }

  private find(cell: Cell): Jug {
    this.numbers[cell] ||= this.known.push({ cell, capacity: undefined, fullAt: 0 });
    return this.known[this.numbers[cell] - 1];
  }
}
