import type { Sight } from "../../protocol/sight.js";
import { type Cell, CELLS, STEP } from "../grid.js";

/** Remembers where jugs stand, when each was emptied, and what it held when full. */
export class Jugs {
  /** 1 for each cell with a jug. */
  readonly stands = new Uint8Array(CELLS);
  private readonly emptied = new Map<Cell, { capacity: number; at: number }>();
  private now = 0;

  constructor(readonly refill: number) {}

  /** Takes in each move's sight. */
  record(you: Cell, { rays, taken }: Sight): void {
    this.now++;
    rays.forEach(({ jug }, direction) => {
      if (jug !== undefined) this.stands[you + (jug + 1) * STEP[direction]] = 1;
    });
    if (taken === undefined) return;
    this.stands[you] = 1;
    this.emptied.set(you, { capacity: this.emptied.get(you)?.capacity ?? taken, at: this.now });
  }

  /** The least that a jug will hold after `moves` more moves, or nothing if it was never tried. */
  content(cell: Cell, moves: number): number | undefined {
    const jug = this.emptied.get(cell);
    return jug && Math.min(jug.capacity, Math.floor((this.now + moves - jug.at) / this.refill));
  }
}
