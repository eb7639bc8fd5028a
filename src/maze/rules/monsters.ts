/** What monsters see, and how they act. */
import { below, type Random } from "../../base/random.js";
import { inLine, type Maze, OFFSETS, offsetToward, type Square, WALL } from "./maze.js";

export interface Monster {
  readonly square: Square;
  /** The square it last left; its own square until it has moved. */
  readonly left: Square;
  /** The number of moves for which it stays immobilised. */
  readonly held: number;
  /** Whether it saw you just after your last step. */
  readonly watching: boolean;
  /** The squares that a hunter still means to walk to. */
  readonly trail: readonly Square[];
}

const NO_TRAIL: readonly Square[] = [];

export function newMonster(square: Square): Monster {
  return { square, left: square, held: 0, watching: false, trail: NO_TRAIL };
}

export function monsterOn(monsters: readonly Monster[], square: Square): Monster | undefined {
  for (let index = 0; index < monsters.length; index++) {
    if (monsters[index].square === square) return monsters[index];
  }
  return undefined;
}

/** Whether the monster on `square` sees `you`. One that shares your square hides you. */
function sees(maze: Maze, monsters: readonly Monster[], square: Square, you: Square): boolean {
  if (square === you) return true;
  if (!inLine(maze.tiles, square, you)) return false;
  const offset = offsetToward(square, you);
  for (let between = square + offset; between !== you; between += offset) {
    if (between === maze.exit || monsterOn(monsters, between)) return false;
  }
  return !monsterOn(monsters, you);
}

/** The monsters after each has acted on your step from `from` to `you`. */
export function actAll(
  maze: Maze,
  before: readonly Monster[],
  from: Square,
  you: Square,
  random: Random,
): Monster[] {
  const after = before.slice();
  for (let index = 0; index < before.length; index++) {
    const monster = before[index];
    const { square, held } = monster;
    const watching = sees(maze, before, square, you);
    const trail =
      maze.style === "hunter" && !watching ? trailOf(maze, before, monster, from, you) : NO_TRAIL;

    let to: Square;
    if (held > 0) to = square;
    else if (watching && maze.style !== "bold" && !sees(maze, before, square, from)) {
      to = backAway(maze, after, square, you, random);
    } else if (watching || trail.length > 0) {
      const next = square + offsetToward(square, watching ? you : trail[0]);
      to = monsterOn(after, next) ? square : next;
    } else to = wander(maze, after, monster, random);

    const left = to === square ? monster.left : square;
    after[index] = { square: to, left, held: held > 0 ? held - 1 : 0, watching, trail };
    if (to === you && held === 0) break;
  }
  return after;
}

/** The trail of a hunter that does not see you now. */
function trailOf(
  maze: Maze,
  monsters: readonly Monster[],
  { square, watching, trail }: Monster,
  from: Square,
  you: Square,
): readonly Square[] {
  let rest = watching || sees(maze, monsters, square, from) ? [from, you] : trail;
  while (rest.length > 0 && rest[0] === square) rest = rest.slice(1);
  return rest.length > 0 && inLine(maze.tiles, square, rest[0]) ? rest : NO_TRAIL;
}

function isFree(maze: Maze, monsters: readonly Monster[], square: Square): boolean {
  return maze.tiles[square] !== WALL && !monsterOn(monsters, square);
}

function backAway(
  maze: Maze,
  monsters: readonly Monster[],
  square: Square,
  you: Square,
  random: Random,
): Square {
  const toward = offsetToward(square, you);
  if (isFree(maze, monsters, square - toward)) return square - toward;
  return freeNeighbour(maze, monsters, square, square + toward, random);
}

function wander(maze: Maze, monsters: readonly Monster[], one: Monster, random: Random): Square {
  const { square, left } = one;
  const to = freeNeighbour(maze, monsters, square, maze.style === "drunk" ? square : left, random);
  return to === square && isFree(maze, monsters, left) ? left : to;
}

/** A free neighbour other than `barred`, or else `square`. Only a real choice takes a draw. */
function freeNeighbour(
  maze: Maze,
  monsters: readonly Monster[],
  square: Square,
  barred: Square,
  random: Random,
): Square {
  // Two bits a direction: an array here would cost more than the rest of the move.
  let choices = 0;
  let count = 0;
  for (let direction = 0; direction < 4; direction++) {
    const next = square + OFFSETS[direction];
    if (next !== barred && isFree(maze, monsters, next)) choices |= direction << (2 * count++);
  }
  if (count === 0) return square;
  const chosen = count === 1 ? 0 : below(random, count);
  return square + OFFSETS[(choices >> (2 * chosen)) & 3];
}
