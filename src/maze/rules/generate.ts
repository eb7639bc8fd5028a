/** Makes a maze from `M J F R S`. The order of draws is published, and may never change. */
import { InputError } from "../../base/errors.js";
import { below, between, type Random, randomStream } from "../../base/random.js";
import { counted } from "../../base/text.js";
import type { Style } from "../protocol/style.js";
import type { Grid } from "./layouts/grid.js";
import { DEFAULT_LAYOUT, digCorridors, type Layout } from "./layouts/layout.js";
import { EXIT, JUG, type Maze, OFFSETS, type Square, WALL } from "./maze.js";
import { checkParameters, type Parameters, parseStyle } from "./parameters.js";
import { assemble, openSquares } from "./sight-tables.js";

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

/** Puts you, the exit, the jugs and the monsters into a grid's corridors. */
export function populate(grid: Grid, parameters: Parameters, style: Style, random: Random): Maze {
  const { flask, refill, seed } = parameters;
  const { rows, columns, tiles } = grid;

  const open = openSquares(grid);
  const vacant = open.slice();
  const start = takeOne(random, vacant);
  const exit = takeOne(random, without(squaresInLine(tiles, start), vacant));
  vacant.splice(vacant.indexOf(exit), 1);
  tiles[exit] = EXIT;

  checkRoom(parameters.jugs, "jug", vacant);
  const jugs = Array.from({ length: parameters.jugs }, () => {
    const square = takeOne(random, vacant);
    tiles[square] = JUG;
    return { square, capacity: between(random, 1, 9) | 0 };
  });

  const far = without(squaresNear(tiles, start), vacant);
  checkRoom(parameters.monsters, "monster", far);
  const monsters = Array.from({ length: parameters.monsters }, () => takeOne(random, far));
  const plan = { rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed };
  return assemble({ ...plan, style: parseStyle(style) }, open);
}

function takeOne(random: Random, squares: Square[]): Square {
  return squares.splice(below(random, squares.length), 1)[0];
}

/** The squares not in `unwanted`. The range test spares most of them a lookup in the set. */
function without(unwanted: ReadonlySet<Square>, squares: readonly Square[]): Square[] {
  const [least, greatest] = [Math.min(...unwanted), Math.max(...unwanted)];
  return squares.filter((square) => square < least || square > greatest || !unwanted.has(square));
}

function checkRoom(count: number, noun: string, squares: readonly Square[]): void {
  if (count <= squares.length) return;
  const message = `${counted(count, noun)} cannot fit: this maze has room for ${squares.length}`;
  throw new InputError("no-room", message);
}

function squaresInLine(tiles: Uint8Array, start: Square): Set<Square> {
  const inLine = new Set<Square>();
  for (const offset of OFFSETS) {
    for (let square = start; tiles[square] !== WALL; square += offset) inLine.add(square);
  }
  return inLine;
}

function squaresNear(tiles: Uint8Array, start: Square): Set<Square> {
  const near = new Set([start]);
  for (let steps = 0; steps < HEAD_START; steps++) {
    for (const square of [...near]) {
      for (const offset of OFFSETS) if (tiles[square + offset] !== WALL) near.add(square + offset);
    }
  }
  return near;
}
