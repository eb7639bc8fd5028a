/** One move. A game is plain data that is never changed, so keeping one is all it takes to clone it. */
import { type RandomState, randomStream, resumeRandom } from "../../base/random.js";
import type { Direction } from "../protocol/direction.js";
import type { Hurl, Reply } from "../protocol/reply.js";
import type { Ray, Sight } from "../protocol/sight.js";
import { EXIT, JUG, type Maze, OFFSETS, offsetToward, type Square, WALL } from "./maze.js";
import { actAll, type Monster, monsterOn, newMonster } from "./monsters.js";

const MONSTER_STREAM = 1;

export type Outcome = "playing" | "escaped" | "eaten";

/** A game just after the look that begins a move: any jug underfoot is already in the flask. */
export interface Game {
  readonly maze: Maze;
  readonly outcome: Outcome;
  readonly moves: number;
  readonly you: Square;
  readonly flask: number;
  /** The units just taken, if you stand on a jug. */
  readonly taken: number | undefined;
  readonly monsters: readonly Monster[];
  /** For each jug, the number of moves at which it is full again. This spares a count each move. */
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
    monsters: maze.monsters.map(newMonster),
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

function ray({ maze: { tiles }, monsters, you }: Game, direction: Direction): Ray {
  const offset = OFFSETS[direction];
  if (tiles[you + offset] === WALL) return { end: "wall", length: 0, jug: undefined };
  let nearest = -1;
  for (let index = 0; index < monsters.length; index++) {
    const { square } = monsters[index];
    if (offsetToward(you, square) !== offset) continue;
    if (nearest < 0 || Math.abs(square - you) < Math.abs(nearest - you)) nearest = square;
  }
  let jug: number | undefined;
  for (let length = 0, square = you + offset; ; length++, square += offset) {
    const tile = tiles[square];
    if (square === nearest) return { end: "monster", length, jug };
    if (tile === WALL) return { end: "wall", length, jug };
    if (tile === EXIT) return { end: "exit", length, jug };
    if (tile === JUG) jug ??= length;
  }
}

/** The game after one reply. A game that is over stays as it is. */
export function step(game: Game, { hurl, step: direction }: Reply): Game {
  if (game.outcome !== "playing") return game;
  const { maze } = game;
  let { flask, monsters, fullAt, random } = game;
  if (hurl) {
    const units = Math.min(hurl.units, flask);
    flask -= units;
    monsters = afterHurl(game, { units, direction: hurl.direction });
  }

  const ahead = game.you + OFFSETS[direction];
  const you = maze.tiles[ahead] === WALL ? game.you : ahead;
  const met = monsterOn(monsters, you);
  let outcome: Outcome = met?.held === 0 ? "eaten" : you === maze.exit ? "escaped" : "playing";
  if (outcome === "playing") {
    const stream = resumeRandom(random);
    monsters = actAll(maze, monsters, game.you, you, stream);
    random = stream.getState();
    if (!met && monsterOn(monsters, you)) outcome = "eaten";
  }

  const moves = game.moves + 1;
  let taken: number | undefined;
  if (outcome === "playing" && maze.tiles[you] === JUG) {
    const index = maze.jugs.findIndex((jug) => jug.square === you);
    taken = jugContent({ maze, moves, fullAt }, index);
    flask += taken;
    fullAt = fullAt.with(index, Math.max(fullAt[index], moves) + taken * maze.refill);
  }
  return { maze, outcome, moves, you, flask, taken, monsters, fullAt, random };
}

function afterHurl(game: Game, { units, direction }: Hurl): readonly Monster[] {
  const { end, length } = ray(game, direction);
  if (end !== "monster") return game.monsters;
  const target = game.you + (length + 1) * OFFSETS[direction];
  return game.monsters.map((monster) =>
    monster.square === target ? { ...monster, held: Math.max(monster.held, units) } : monster,
  );
}
