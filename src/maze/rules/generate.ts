/** Makes a maze from `M J F R S`. The order of draws is published, and may never change. */
import { InputError } from "../../base/errors.js";
import { below, between, type Random, randomStream } from "../../base/random.js";
import { counted } from "../../base/text.js";
import type { Style } from "../protocol/style.js";
import {
  CORRIDOR,
  EXIT,
  JUG,
  type Maze,
  OFFSETS,
  pointOf,
  type Square,
  squareAt,
  SQUARES,
  WALL,
} from "./maze.js";
import { checkParameters, type Parameters, parseStyle } from "./parameters.js";
import { assemble, type Layout, openSquares } from "./sight-tables.js";

const LAYOUT_STREAM = 0;
/** No monster starts within this many steps of you. */
const HEAD_START = 4;

export function generateMaze(parameters: Parameters, style: Style = "classic"): Maze {
  checkParameters(parameters);
  const { flask, refill, seed } = parameters;
  const random = randomStream(seed, LAYOUT_STREAM);
  const layout = digCorridors(random);
  const { tiles } = layout;

  const open = openSquares(layout);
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
  const { rows, columns } = layout;
  const plan = { rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed };
  return assemble({ ...plan, style: parseStyle(style) }, open);
}

function digCorridors(random: Random): Layout {
  // `| 0` makes V8 store these, and every square derived from them, as integers and not doubles.
  const latticeRows = between(random, 12, 20) | 0;
  const latticeColumns = between(random, 24, 40) | 0;
  const layout = frame(2 * latticeRows - 1, 2 * latticeColumns - 1);
  for (let left = Math.floor((latticeRows * latticeColumns) / 14); left > 0;) {
    const from = squareAt(2 * below(random, latticeRows), 2 * below(random, latticeColumns));
    const offset = OFFSETS[below(random, 4)];
    if (layout.tiles[from] === WALL || !canDig(layout, from + offset)) continue;
    dig(layout, from, offset, random);
    left--;
  }
  return layout;
}

function frame(rows: number, columns: number): Layout {
  const tiles = new Uint8Array(SQUARES);
  for (let row = 0; row < rows; row++) {
    const [first, last] = [squareAt(row, 0), squareAt(row, columns - 1)];
    if (row === 0 || row === rows - 1) tiles.fill(CORRIDOR, first, last);
    tiles[first] = tiles[last] = CORRIDOR;
  }
  return { rows, columns, tiles };
}

function canDig({ rows, columns, tiles }: Layout, square: Square): boolean {
  const { row, column } = pointOf(square);
  return tiles[square] === WALL && row > 0 && row < rows && column > 0 && column < columns;
}

function dig(layout: Layout, from: Square, offset: number, random: Random): void {
  let square = from;
  do {
    for (square += offset; layout.tiles[square] === WALL; square += offset) {
      layout.tiles[square] = CORRIDOR;
    }
  } while (canDig(layout, square + offset) && below(random, 4) === 0);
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
