/** Converts between a maze's squares and an agent's cells, which count from where it started. */
import { type Cell, HOME, pointOf as offsetOf, WIDTH } from "../../src/maze/agent/grid.js";
import { type Maze, pointOf, type Square, STRIDE } from "../../src/maze/rules/maze.js";

export function cellOf(maze: Maze, square: Square): Cell {
  const [at, start] = [pointOf(square), pointOf(maze.start)];
  return HOME + (at.row - start.row) * WIDTH + at.column - start.column;
}

export function squareOf(maze: Maze, cell: Cell): Square {
  const { row, column } = offsetOf(cell);
  return maze.start + row * STRIDE + column;
}
