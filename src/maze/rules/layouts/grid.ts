import { CORRIDOR, type Maze, type Square, squareAt, SQUARES } from "../maze.js";

/** A maze's walls and corridors, with nothing in them yet. */
export type Grid = Pick<Maze, "rows" | "columns" | "tiles">;

/** The squares round the edge of a rectangle, each once. */
export function outline(top: number, left: number, rows: number, columns: number): Square[] {
  const squares: Square[] = [];
  for (let row = 0; row < rows; row++) {
    const stride = row === 0 || row === rows - 1 ? 1 : columns - 1;
    for (let column = 0; column < columns; column += stride) {
      squares.push(squareAt(top + row, left + column));
    }
  }
  return squares;
}

export function solidGrid(rows: number, columns: number): Grid {
  return { rows, columns, tiles: new Uint8Array(SQUARES) };
}

/** A grid whose only corridor is the loop round its edge. */
export function framedGrid(rows: number, columns: number): Grid {
  const grid = solidGrid(rows, columns);
  for (const square of outline(0, 0, rows, columns)) grid.tiles[square] = CORRIDOR;
  return grid;
}
