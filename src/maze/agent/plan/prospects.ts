/** A quick estimate of what can still be gained from each cell, which guides both searches. */
import { type Cell, CELLS, STEP } from "../grid.js";
import type { Terrain } from "../map/terrain.js";

export class Prospects {
  /** The number of steps from you to each cell. */
  readonly distance = new Int32Array(CELLS);
  /** The discounted gain of the best way on from each cell, its own gain aside. */
  readonly value = new Float64Array(CELLS);
  private readonly order = new Int32Array(CELLS);

  constructor(private readonly terrain: Terrain) {}

  /** Until the exit is seen, a cell's gain is what it may show. After that, only the exit counts. */
  gainAt(cell: Cell): number {
    const { exit } = this.terrain;
    return exit < 0 ? this.terrain.gain[cell] : cell === exit ? 1 : 0;
  }

  /**
   * A gain loses about `haste` of its worth for each move that it is put off. No way begins with a
   * step onto the `barred` cell, though one may come to it round a loop.
   */
  update(you: Cell, haste: number, barred: Cell = -1): void {
    const keep = Math.exp(-haste);
    const { distance, value, order } = this;
    const { ways } = this.terrain;
    const count = this.flood(you, barred);
    // Ways that lead only outward count no gain twice. They are settled from the far end.
    for (let index = count - 1; index > 0; index--) {
      const cell = order[index];
      const offer = keep * (value[cell] + this.gainAt(cell));
      for (let direction = 0; direction < 4; direction++) {
        if ((ways[cell] & (1 << direction)) === 0) continue;
        const next = cell + STEP[direction];
        if (distance[next] === distance[cell] - 1 && offer > value[next]) value[next] = offer;
      }
    }
    // Turning back is always an option.
    for (let index = 0; index < count; index++) {
      const cell = order[index];
      const offer = keep * value[cell];
      for (let direction = 0; direction < 4; direction++) {
        const next = cell + STEP[direction];
        if ((ways[cell] & (1 << direction)) === 0 || (index === 0 && next === barred)) continue;
        if (offer > value[next] && cell !== barred) value[next] = offer;
      }
    }
  }

  /** Orders the cells by distance, and returns how many there are. */
  private flood(you: Cell, barred: Cell): number {
    const { distance, value, order } = this;
    const { ways, cells } = this.terrain;
    for (let index = 0; index < cells.length; index++) {
      distance[cells[index]] = -1;
      value[cells[index]] = 0;
    }
    order[0] = you;
    distance[you] = 0;
    let count = 1;
    for (let index = 0; index < count; index++) {
      const cell = order[index];
      for (let direction = 0; direction < 4; direction++) {
        const next = cell + STEP[direction];
        if ((ways[cell] & (1 << direction)) === 0 || distance[next] >= 0) continue;
        if (index === 0 && next === barred) continue;
        distance[next] = distance[cell] + 1;
        order[count++] = next;
      }
    }
    return count;
  }
}
