/** Whether a game can still be survived, by search over the real rules. */
import { DIRECTIONS } from "../protocol/direction.js";
import type { Reply } from "../protocol/reply.js";
import { type Game, look, step } from "../rules/game.js";

/**
 * To survive a loss is to escape, or to be alive this many moves after it. No corridor is so long,
 * so backing away between two monsters, which only puts off the end, does not count.
 */
export const SURVIVAL_MOVES = 100;

/** `doomed` is proven. `unknown` means that the search reached its limit of work. */
export type Prospect = readonly Reply[] | "doomed" | "unknown";

/**
 * Depth-first search with a transposition table of doomed states. A game holds its random state, so
 * the monsters' answer to each reply is fixed, and a line that is found can be played as it stands.
 * The deadline is the same for every query, so what one proves doomed stays doomed for the next.
 */
export class SurvivalSearch {
  /** By move and square, so that the costly key is made only where a state could match. */
  private readonly doomed = new Map<number, Set<string>>();
  private readonly deadline: number;
  private workLeft = 0;

  constructor(lostAt: number) {
    this.deadline = lostAt + SURVIVAL_MOVES;
  }

  /** Replies that survive from this game on, found within about `work` positions. */
  from(game: Game, work: number): Prospect {
    this.workLeft = work;
    const line = this.search(game);
    return line?.reverse() ?? (this.workLeft < 0 ? "unknown" : "doomed");
  }

  /** A surviving line, last reply first. */
  private search(game: Game): Reply[] | undefined {
    // A crowded position costs more time and memory, so it counts as several.
    this.workLeft -= Math.max(1, (game.walkers.length + game.fullAt.length) / 20);
    if (game.outcome === "eaten") return undefined;
    if (game.outcome === "escaped" || game.moves >= this.deadline) return [];
    const place = (this.deadline - game.moves) * game.maze.tiles.length + game.you;
    if (this.doomed.get(place)?.has(keyOf(game)) || this.workLeft < 0) return undefined;
    for (const reply of distinctReplies(game, this.deadline - game.moves)) {
      const line = this.search(step(game, reply));
      line?.push(reply);
      if (line || this.workLeft < 0) return line;
    }
    this.doomed.set(place, (this.doomed.get(place) ?? new Set<string>()).add(keyOf(game)));
    return undefined;
  }
}

/** All of a state but its move and your square. Times that have passed are all alike. */
function keyOf({ moves, flask, walkers, mobileAt, trails, fullAt, random }: Game): string {
  const times = [...mobileAt, ...fullAt].map((time) => Math.max(0, time - moves));
  return JSON.stringify([flask, walkers, times, trails, random]);
}

/**
 * Every reply that could matter, the safest and cheapest first. Left out are steps into a second
 * wall, which repeat the first; hurls at no monster, which only lose juice; and hurls that hold a
 * monster for longer than the moves that are left.
 */
function distinctReplies(game: Game, movesLeft: number): Reply[] {
  const { rays } = look(game);
  const threats = DIRECTIONS.filter((way) => rays[way].end === "monster");
  const walls = DIRECTIONS.filter((way) => rays[way].end === "wall" && rays[way].length === 0);
  const clear = DIRECTIONS.filter((way) => !threats.includes(way) && !walls.includes(way));
  const steps = [...clear, ...walls.slice(0, 1), ...threats];
  const replies: Reply[] = steps.map((way) => ({ hurl: undefined, step: way, note: undefined }));
  for (let units = 1; units <= Math.min(game.flask, movesLeft); units++) {
    for (const direction of threats) {
      for (const way of steps) {
        replies.push({ hurl: { units, direction }, step: way, note: undefined });
      }
    }
  }
  return replies;
}
