/** One move of the game. A game is immutable plain data, so any state can be kept and resumed. */
import { Dice, type RandomState, randomStream } from "../../base/random.js";
import type { Direction } from "../protocol/direction.js";
import type { Hurl, Reply } from "../protocol/reply.js";
import type { Ray, Sight } from "../protocol/sight.js";
import { STYLE_TRAITS } from "../protocol/style.js";
import { CORRIDOR, JUG, type Maze, OFFSETS, type Square, TILE_SHIFT, WALL } from "./maze.js";
import { type Monsters, monsterOn } from "./monster-state.js";
import { actAll, isTaken, occupancyOf, trailsAfter } from "./monsters.js";

const MONSTER_STREAM = 1;

export type Outcome = "playing" | "escaped" | "eaten";

/** A game just after the look that begins a move: any jug underfoot is already in the flask. */
export interface Game extends Monsters {
  readonly maze: Maze;
  readonly outcome: Outcome;
  readonly moves: number;
  readonly you: Square;
  readonly flask: number;
  /** The units just taken, if you stand on a jug. */
  readonly taken: number | undefined;
  /** For each jug, the move at which it is full again, so that refilling needs no update each move. */
  readonly fullAt: readonly number[];
  readonly random: RandomState;
}

export function newGame(maze: Maze): Game {
  return {
    maze,
    outcome: "playing",
    moves: 0,
    you: maze.start,
    flask: maze.flask,
    taken: undefined,
    walkers: [...maze.monsters],
    mobileAt: maze.monsters.map(() => 0),
    trails: maze.monsters.map(() => []),
    fullAt: maze.jugs.map(() => 0),
    random: randomStream(maze.seed, MONSTER_STREAM).getState(),
  };
}

/** What the jug at `index` in `maze.jugs` holds now. */
export function jugContent(game: Pick<Game, "maze" | "moves" | "fullAt">, index: number): number {
  const { maze, moves, fullAt } = game;
  return maze.jugs[index].capacity - Math.ceil(Math.max(0, fullAt[index] - moves) / maze.refill);
}

export function look(game: Game): Sight {
  return { rays: [ray(game, 0), ray(game, 1), ray(game, 2), ray(game, 3)], taken: game.taken };
}

const BLOCKED: Ray = { end: "wall", length: 0, jug: undefined };

function ray(game: Game, direction: Direction): Ray {
  const packed = packedRay(game, direction);
  if (packed === 0) return BLOCKED;
  const jug = packed >> 16 === 0 ? undefined : (packed >> 16) - 1;
  return { end: RAY_ENDS[packed & 255], length: (packed >> 8) & 255, jug };
}

export const RAY_ENDS: readonly Ray["end"][] = ["wall", "exit", "monster"];

/**
 * A ray with no allocation. Its bytes, from the lowest: its end's index in `RAY_ENDS`, its length,
 * and the steps to the nearest jug or 0.
 */
export function packedRay({ maze, walkers, you }: Game, direction: Direction): number {
  const { squares } = maze;
  if ((squares[you] & (1 << direction)) === 0) return 0;
  const offset = OFFSETS[direction];
  const occupied = occupancyOf(walkers);
  let jug = 0;
  for (let length = 0, square = you + offset; ; length++, square += offset) {
    const tile = squares[square] >> TILE_SHIFT;
    if (tile === CORRIDOR && occupied[square] === 0) continue;
    if (tile === JUG && occupied[square] === 0) jug ||= length + 1;
    else return (occupied[square] !== 0 ? 2 : tile === WALL ? 0 : 1) | (length << 8) | (jug << 16);
  }
}

/** The game after one reply. A game that is over stays as it is. */
export function step(before: Game, reply: Reply): Game {
  if (before.outcome !== "playing") return before;
  const game = reply.hurl && before.flask > 0 ? afterHurl(before, reply.hurl) : before;
  const { maze, mobileAt } = game;
  let { flask, walkers, trails, fullAt, random } = game;

  const ahead = game.you + OFFSETS[reply.step];
  const you = maze.squares[ahead] === WALL ? game.you : ahead;
  const met = isTaken(walkers, you);
  let outcome: Outcome = "playing";
  if (met && mobileAt[monsterOn(walkers, you)] <= game.moves) outcome = "eaten";
  else if (you === maze.exit) outcome = "escaped";
  else {
    const dice = new Dice(random);
    if (STYLE_TRAITS[maze.style].hunts) trails = trailsAfter(game, you);
    walkers = actAll(game, trails, you, dice);
    random = dice.state;
    if (!met && isTaken(walkers, you)) outcome = "eaten";
  }

  const moves = game.moves + 1;
  let taken: number | undefined;
  if (outcome === "playing" && maze.squares[you] >> TILE_SHIFT === JUG) {
    const index = jugOn(maze, you);
    taken = jugContent({ maze, moves, fullAt }, index);
    flask += taken;
    fullAt = fullAt.with(index, Math.max(fullAt[index], moves) + taken * maze.refill);
  }
  return { maze, outcome, moves, you, flask, taken, walkers, mobileAt, trails, fullAt, random };
}

function jugOn(maze: Maze, square: Square): number {
  return maze.jugs.findIndex((jug) => jug.square === square);
}

function afterHurl(game: Game, hurl: Hurl): Game {
  const units = Math.min(hurl.units, game.flask);
  const { end, length } = ray(game, hurl.direction);
  let { mobileAt } = game;
  if (end === "monster") {
    const hit = monsterOn(game.walkers, game.you + (length + 1) * OFFSETS[hurl.direction]);
    mobileAt = mobileAt.with(hit, Math.max(mobileAt[hit], game.moves + units));
  }
  // Not a spread, which would give V8 a second object shape for games and slow every move.
  const { maze, outcome, moves, you, taken, walkers, trails, fullAt, random } = game;
  const flask = game.flask - units;
  return { maze, outcome, moves, you, flask, taken, walkers, mobileAt, trails, fullAt, random };
}
