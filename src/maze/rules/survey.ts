import type { Direction } from "../protocol/direction.js";
import {
  EXIT,
  JUG,
  type Maze,
  OFFSETS,
  type Square,
  SQUARES,
  STRIDE,
  type Survey,
  WALL,
} from "./maze.js";

/** Completes a maze. Every maze gets its fields in one order, which keeps the engine fast. */
export function assemble(plan: Omit<Maze, keyof Survey>): Maze {
  const { rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed, style } = plan;
  const { ways, across, down, reach, jugReach } = survey(tiles);
  // prettier-ignore
  return {
    rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed, style,
    ways, across, down, reach, jugReach,
  };
}

function survey(tiles: Uint8Array): Survey {
  const ways = new Uint8Array(SQUARES);
  const across = new Uint16Array(SQUARES);
  const down = new Uint16Array(SQUARES);
  const reach = new Uint8Array(4 * SQUARES);
  const jugReach = new Uint8Array(4 * SQUARES);
  /** Each entry builds on that of the next square in its direction, which must be done first. */
  const measure = (square: Square, direction: Direction): void => {
    const next = square + OFFSETS[direction];
    if (tiles[next] === WALL) return;
    ways[square] |= 1 << direction;
    if (tiles[next] === EXIT) return;
    const [here, there] = [4 * square + direction, 4 * next + direction];
    reach[here] = reach[there] + 1;
    jugReach[here] = tiles[next] === JUG ? 0 : jugReach[there] + 1;
  };
  const open = openSquares(tiles);
  for (const square of open) {
    across[square] = across[square - 1] || square;
    down[square] = down[square - STRIDE] || square;
    measure(square, 0);
    measure(square, 3);
  }
  for (const square of open.reverse()) {
    measure(square, 1);
    measure(square, 2);
  }
  return { ways, across, down, reach, jugReach };
}

/** In reading order. */
export function openSquares(tiles: Uint8Array): Square[] {
  const open: Square[] = [];
  for (let square = 0; square < SQUARES; square++) if (tiles[square] !== WALL) open.push(square);
  return open;
}

/** The offset that leads along one straight corridor from a square toward another, or 0. */
export function offsetToward({ across, down }: Survey, from: Square, to: Square): number {
  if (from === to) return 0;
  const sign = to > from ? 1 : -1;
  return across[from] === across[to] ? sign : down[from] === down[to] ? sign * STRIDE : 0;
}
