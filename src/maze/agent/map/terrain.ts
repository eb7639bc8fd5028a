/** The corridors seen so far, as a graph, and the unseen stretches between them. */
import { type Chart, OPEN } from "../chart.js";
import {
  type Cell,
  CELLS,
  columnOf,
  HEIGHT,
  NOWHERE,
  rowOf,
  STEP,
  straightWays,
  WAY_COUNT,
  WIDTH,
} from "../grid.js";

/** The 32-bit words that hold one bit for each cell of a row or column. */
const WORDS = Math.ceil(Math.max(WIDTH, HEIGHT) / 32);

export class Terrain {
  /** For each cell, bit `d` is set if it and the next cell in direction `d` were seen to be open. */
  readonly ways = new Uint8Array(CELLS);
  /** The expected number of corridors that leave each cell and are not in `ways`. */
  readonly hidden = new Float32Array(CELLS);
  /** Whether an open 2 by 2 block has been seen, which only a drawn maze can have. */
  hasRooms = false;
  /** By `direction & 1`: a bit for each seen cell of each column, and of each row. */
  private readonly seen = [new Int32Array(WIDTH * WORDS), new Int32Array(HEIGHT * WORDS)];

  constructor(private readonly chart: Chart) {}

  /** Takes in the chart's fresh cells. */
  update(): void {
    const { ways, seen } = this;
    const { tiles, fresh } = this.chart;
    for (const cell of fresh) {
      const row = rowOf(cell);
      const column = columnOf(cell);
      seen[0][column * WORDS + (row >> 5)] |= 1 << row;
      seen[1][row * WORDS + (column >> 5)] |= 1 << column;
      if (tiles[cell] !== OPEN) continue;
      for (let direction = 0; direction < 4; direction++) {
        const next = cell + STEP[direction];
        if (tiles[next] !== OPEN) continue;
        ways[cell] |= 1 << direction;
        ways[next] |= 1 << (direction ^ 2);
        const side = STEP[(direction + 1) & 3];
        this.hasRooms ||= tiles[cell + side] === OPEN && tiles[next + side] === OPEN;
      }
    }
  }

  /** The steps from a cell to the next seen one in a direction, open or wall, or 0 if there is none. */
  toSeen(cell: Cell, direction: number): number {
    const bits = this.seen[direction & 1];
    const line = WORDS * (direction & 1 ? rowOf(cell) : columnOf(cell));
    const at = direction & 1 ? columnOf(cell) : rowOf(cell);
    let word = at >> 5;
    if (direction === 1 || direction === 2) {
      let found = bits[line + word] & (-2 << at);
      while (found === 0 && ++word < WORDS) found = bits[line + word];
      return found === 0 ? 0 : 32 * word + 31 - Math.clz32(found & -found) - at;
    }
    let found = bits[line + word] & ~(-1 << at);
    while (found === 0 && --word >= 0) found = bits[line + word];
    return found === 0 ? 0 : at - (32 * word + 31 - Math.clz32(found));
  }

  /** The seen squares from a cell to the end of its corridor. */
  reach(cell: Cell, direction: number): number {
    const { ways } = this;
    let steps = 0;
    for (let next = cell; ways[next] & (1 << direction); next += STEP[direction]) steps++;
    return steps;
  }

  /** The direction in which one cell sees another, but for monsters, or `NOWHERE`. */
  sightline(from: Cell, to: Cell): number {
    const across = rowOf(from) === rowOf(to);
    if (!across && columnOf(from) !== columnOf(to)) return NOWHERE;
    const direction = across ? (to > from ? 1 : 3) : to > from ? 2 : 0;
    const { exit } = this.chart;
    for (let cell = from; cell !== to; cell += STEP[direction]) {
      const blocked = (this.ways[cell] & (1 << direction)) === 0;
      if (blocked || (cell === exit && cell !== from)) return NOWHERE;
    }
    return direction;
  }

  /** The expected number of corridors that leave a cell at right angles to a direction. */
  sides(cell: Cell, direction: number): number {
    return WAY_COUNT[this.ways[cell] & ~straightWays(direction)] + this.hidden[cell];
  }
}

/** Whether something on `other` hides `to` from `from`, which are in one straight corridor. */
export function screens(other: Cell, from: Cell, to: Cell): boolean {
  const inLine = rowOf(from) === rowOf(to) || columnOf(other) === columnOf(to);
  return other === to || (inLine && (other - from) * (to - other) > 0);
}
