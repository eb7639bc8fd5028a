/** What monsters see, and how they act. */
import type { Dice } from "../../base/random.js";
import { STYLE_TRAITS } from "../protocol/style.js";
import { type Maze, OFFSETS, type Square, SQUARES, STRIDE, WAY_BITS } from "./maze.js";
import { BACK_SHIFT, type Monsters, SQUARE_BITS, type Walker, WATCHING } from "./monster-state.js";
import { offsetToward } from "./sight-tables.js";

/** The game just before your step. */
export interface Scene extends Monsters {
  readonly maze: Maze;
  readonly moves: number;
  /** Your square before the step. */
  readonly you: Square;
}

const STAY = -1;

const ROWS = Uint8Array.from({ length: SQUARES }, (_, square) => Math.floor(square / STRIDE));
const COLUMNS = Uint8Array.from({ length: SQUARES }, (_, square) => square % STRIDE);

/**
 * A cache: 1 on each square that holds one of the monsters in `marked`. A move usually continues
 * from the one before, so the grid seldom needs rebuilding.
 */
const OCCUPIED = new Uint8Array(SQUARES);
let marked: readonly Walker[] = [];

function mark(walkers: readonly Walker[]): void {
  for (const walker of marked) OCCUPIED[walker & SQUARE_BITS] = 0;
  for (const walker of walkers) OCCUPIED[walker & SQUARE_BITS] = 1;
  marked = walkers;
}

/** 1 on each square that holds one of these monsters. It is valid until the next call or move. */
export function occupancyOf(walkers: readonly Walker[]): Uint8Array {
  if (walkers !== marked) mark(walkers);
  return OCCUPIED;
}

/** Whether a monster is on the square. */
export function isTaken(walkers: readonly Walker[], square: Square): boolean {
  return occupancyOf(walkers)[square] !== 0;
}

/** Whether the monster on `square` sees `you`. Another monster on your square hides you. */
function sees({ maze, walkers }: Scene, square: Square, you: Square): boolean {
  if (square === you) return true;
  const offset = offsetToward(maze, square, you);
  if (offset === 0) return false;
  const isAcross = offset === 1 || offset === -1;
  const first = Math.min(square + offset, you);
  const last = Math.max(square + offset, you);
  for (let index = -1; index < walkers.length; index++) {
    const other = index < 0 ? maze.exit : walkers[index] & SQUARE_BITS;
    if (other < first || other > last) continue;
    if (isAcross || COLUMNS[other] === COLUMNS[you]) return false;
  }
  return true;
}

/** The hunters' trails after your step to `you`. */
export function trailsAfter(scene: Scene, you: Square): Monsters["trails"] {
  return scene.walkers.map((walker, index) => {
    const square = walker & SQUARE_BITS;
    if (sees(scene, square, you)) return [];
    const saw = (walker & WATCHING) !== 0 || sees(scene, square, scene.you);
    let trail = saw ? [scene.you, you] : scene.trails[index];
    while (trail.length > 0 && trail[0] === square) trail = trail.slice(1);
    return trail.length > 0 && offsetToward(scene.maze, square, trail[0]) !== 0 ? trail : [];
  });
}

/** The monsters after each has acted on your step to `you`. None acts after one has eaten you. */
export function actAll(
  scene: Scene,
  trails: Monsters["trails"],
  you: Square,
  dice: Dice,
): Walker[] {
  const { maze, moves, mobileAt } = scene;
  const { squares, style } = maze;
  const yourRow = ROWS[you];
  const yourColumn = COLUMNS[you];
  const { startles, hunts, reverses } = STYLE_TRAITS[style];
  // Applied to the way back, which a wanderer leaves out of its choices unless it reverses.
  const backMask = reverses ? 0 : 15;
  if (scene.walkers !== marked) mark(scene.walkers);
  const walkers = scene.walkers.slice();
  marked = walkers;
  const count = walkers.length;
  for (let index = 0; index < count; index++) {
    const walker = walkers[index];
    const square = walker & SQUARE_BITS;
    const inLine = ROWS[square] === yourRow || COLUMNS[square] === yourColumn;
    const watching = inLine && sees(scene, square, you);

    let direction: number;
    if (mobileAt[index] > moves) direction = STAY;
    else if (watching) direction = react(scene, square, you, startles, dice);
    else if (hunts && trails[index].length > 0) {
      direction = choose(square, wayToward(maze, square, trails[index][0]), dice);
    } else {
      const ways = squares[square] & WAY_BITS;
      const onward = ways & ~((walker >> BACK_SHIFT) & backMask);
      direction = 31 - Math.clz32(onward);
      // Most often there is just one way on, and it is free.
      if (onward !== 1 << direction || OCCUPIED[square + OFFSETS[direction]] !== 0) {
        direction = choose(square, onward, dice);
        if (direction === STAY) direction = choose(square, ways, dice);
      }
    }

    const seen = watching ? WATCHING : 0;
    if (direction === STAY) walkers[index] = (walker & ~WATCHING) | seen;
    else {
      const to = square + OFFSETS[direction];
      OCCUPIED[square] = 0;
      OCCUPIED[to] = 1;
      walkers[index] = to | (1 << (BACK_SHIFT + (direction ^ 2))) | seen;
      if (to === you) break;
    }
  }
  return walkers;
}

/** The step of a monster that sees you: away if it is startled, and otherwise toward you. */
function react(scene: Scene, square: Square, you: Square, startles: boolean, dice: Dice): number {
  const { maze } = scene;
  const toward = wayToward(maze, square, you);
  if (!startles || sees(scene, square, scene.you)) return choose(square, toward, dice);
  const others = maze.squares[square] & WAY_BITS & ~toward;
  const away = choose(square, others & wayToward(maze, you, square), dice);
  return away === STAY ? choose(square, others, dice) : away;
}

/** A random free direction among `ways`, or `STAY`. It draws only if two or more are free. */
function choose(square: Square, ways: number, dice: Dice): number {
  // The choices are packed two bits each: allocating an array would cost more than the move.
  let choices = 0;
  let count = 0;
  for (let rest = ways; rest !== 0; rest &= rest - 1) {
    const direction = 31 - Math.clz32(rest & -rest);
    if (OCCUPIED[square + OFFSETS[direction]] === 0) choices |= direction << (2 * count++);
  }
  if (count <= 1) return count === 1 ? choices : STAY;
  return (choices >> (2 * dice.roll(count))) & 3;
}

/** The way along one straight corridor from a square toward another, as a bit, or 0. */
function wayToward(maze: Maze, from: Square, to: Square): number {
  const offset = offsetToward(maze, from, to);
  return offset < -1 ? 1 : offset === 1 ? 2 : offset > 1 ? 4 : offset === -1 ? 8 : 0;
}
