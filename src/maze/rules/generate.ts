/** Makes a maze from `M J F R S`. The order of draws is published, and may never change. */
import { InputError } from "../../base/errors.js";
import { below, between, type Random, randomStream } from "../../base/random.js";
import { counted } from "../../base/text.js";
import type { Style } from "../protocol/style.js";
import type { Grid } from "./layouts/grid.js";
import { digLattice, type Size, SIZES } from "./layouts/lattice.js";
import { DEFAULT_LAYOUT, digCorridors, type Layout } from "./layouts/layout.js";
import { EXIT, JUG, type Jug, type Maze, OFFSETS, type Square, STRIDE, WALL } from "./maze.js";
import { checkParameters, type Parameters, parseStyle } from "./parameters.js";
import { assemble, listOpenSquares } from "./sight-tables.js";

const LAYOUT_STREAM = 0;
/** No monster starts within this many steps of you. */
const HEAD_START = 4;

export function generateMaze(
  parameters: Parameters,
  style: Style = "classic",
  layout: Layout = DEFAULT_LAYOUT,
): Maze {
  checkParameters(parameters);
  const random = randomStream(parameters.seed, LAYOUT_STREAM);
  return populate(digCorridors(layout, random), parameters, style, random);
}

/** A lattice below the full size. Its monsters act in reading order, so a maze file holds the same game. */
export function generateSized(parameters: Parameters, size: Size, style: Style = "classic"): Maze {
  checkParameters(parameters);
  const random = randomStream(parameters.seed, LAYOUT_STREAM);
  const maze = populate(digLattice(random, SIZES[size]), parameters, style, random);
  // A copy would have another shape in V8 than other mazes.
  return Object.assign(maze, { monsters: maze.monsters.toSorted((a, b) => a - b) });
}

/** Puts you, the exit, the jugs and the monsters into a grid's corridors. */
export function populate(grid: Grid, parameters: Parameters, style: Style, random: Random): Maze {
  // This refuses an unknown style.
  parseStyle(style);
  const { flask, refill, seed } = parameters;
  const { rows, columns, tiles } = grid;

  const open = listOpenSquares(grid);
  const start = open[below(random, open.length)];
  const exit = takeOne(random, open, squaresInLine(tiles, start));
  tiles[exit] = EXIT;

  const used = [Math.min(start, exit), Math.max(start, exit)];
  checkRoom(parameters.jugs, "jug", open.length - used.length);
  const jugs: Jug[] = [];
  while (jugs.length < parameters.jugs) {
    const square = takeOne(random, open, used);
    tiles[square] = JUG;
    jugs.push({ square, capacity: between(random, 1, 9) | 0 });
  }

  for (const square of squaresNear(tiles, start)) insert(used, square);
  checkRoom(parameters.monsters, "monster", open.length - used.length);
  const monsters: Square[] = [];
  while (monsters.length < parameters.monsters) monsters.push(takeOne(random, open, used));
  const plan = { rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed, style };
  return assemble(plan, open);
}

/**
 * Draws an index into the squares of `open` that are not in `used`, and adds its square to `used`.
 * Both are in reading order, so each used square up to the one drawn moves it on by one place.
 */
function takeOne(random: Random, open: Uint16Array, used: Square[]): Square {
  let index = below(random, open.length - used.length);
  for (const square of used) if (square <= open[index]) index++;
  insert(used, open[index]);
  return open[index];
}

/** Adds a square to a list in reading order, unless it is there. */
function insert(squares: Square[], square: Square): void {
  if (squares.includes(square)) return;
  let index = squares.length;
  for (; index > 0 && squares[index - 1] > square; index--) squares[index] = squares[index - 1];
  squares[index] = square;
}

function checkRoom(count: number, noun: string, room: number): void {
  if (count <= room) return;
  const message = `${counted(count, noun)} cannot fit: this maze has room for ${room}`;
  throw new InputError("no-room", message);
}

/** The squares in a straight corridor with `start`, itself included, in reading order. */
function squaresInLine(tiles: Uint8Array, start: Square): Square[] {
  const [north, east, south, west] = OFFSETS.map((offset) => {
    let square = start;
    while (tiles[square + offset] !== WALL) square += offset;
    return square;
  });
  const inLine: Square[] = [];
  for (let square = north; square < start; square += STRIDE) inLine.push(square);
  for (let square = west; square <= east; square++) inLine.push(square);
  for (let square = start + STRIDE; square <= south; square += STRIDE) inLine.push(square);
  return inLine;
}

function squaresNear(tiles: Uint8Array, start: Square): Square[] {
  const near = [start];
  for (let steps = 0, done = 0; steps < HEAD_START; steps++) {
    for (const end = near.length; done < end; done++) {
      for (const offset of OFFSETS) {
        const next = near[done] + offset;
        if (tiles[next] !== WALL && !near.includes(next)) near.push(next);
      }
    }
  }
  return near;
}
