import { attempt, InputError } from "../../../base/errors.js";
import type { BundledName } from "../../agent/bundled.js";
import { makeReplay } from "../../formats/replay.js";
import { makeReply } from "../../protocol/reply.js";
import type { Game } from "../../rules/game.js";
import type { Maze } from "../../rules/maze.js";
import { Adviser } from "./adviser.js";
import { type Action, REPLIES } from "./encoding.js";
import { Episode } from "./episode.js";
import type { Mazes } from "./mazes.js";

/** Every order below these is an action. */
export const START = 254;
export const LEAVE = 255;

/** The games of one Python environment, side by side. */
export class Batch {
  private readonly slots: (Episode | undefined)[];
  /** For each game, the maze that it is expected to start next, if that has been made. */
  private readonly ready: (Maze | undefined)[];
  /** The seeds of expected mazes that are still to be made, by game. */
  private readonly expected = new Map<number, number>();
  private readonly advisers = new WeakMap<Episode, Partial<Record<BundledName, Adviser>>>();

  constructor(
    private readonly mazes: Mazes,
    readonly count: number,
  ) {
    this.slots = Array<undefined>(count).fill(undefined);
    this.ready = Array<undefined>(count).fill(undefined);
  }

  episode(index: number): Episode {
    const episode = this.slots[index];
    if (episode !== undefined) return episode;
    throw new InputError("request", "there is no game yet: call reset first");
  }

  /** Puts a game where these actions lead from the start of a seed's maze. */
  restore(index: number, seed: number, actions: readonly Action[]): void {
    const episode = (this.slots[index] = new Episode(this.mazes.make(seed)));
    for (const action of actions) episode.play(action);
  }

  /**
   * Carries out one order for each game. If any order fails, no game changes. `seeds` has an entry for
   * each `START`, and `next` may have too: the seed that the same game is likely to start after it.
   * Each game is shown straight after its order, while it is still in the processor's cache.
   */
  obey(
    orders: Uint8Array,
    seeds: readonly number[],
    next: readonly number[],
    show: (index: number, game: Game) => void,
  ): void {
    const started: Maze[] = [];
    for (let index = 0; index < this.count; index++) {
      if (orders[index] === START) started.push(this.mazeFor(index, seeds[started.length]));
      else this.episode(index);
    }
    for (let index = 0, used = 0; index < this.count; index++) {
      if (orders[index] === START) {
        if (used < next.length) this.expected.set(index, next[used]);
        this.slots[index] = new Episode(started[used++]);
      } else if (orders[index] !== LEAVE) this.episode(index).play(orders[index]);
      show(index, this.episode(index).game);
    }
  }

  /** Makes the expected mazes. */
  prepare(): void {
    // A maze with no room for its monsters is refused when it is started, if it ever is.
    for (const [index, seed] of this.expected)
      attempt(() => (this.ready[index] = this.mazes.make(seed)));
    this.expected.clear();
  }

  advise(index: number, name: BundledName): Action {
    const episode = this.episode(index);
    const advisers = this.advisers.get(episode) ?? {};
    this.advisers.set(episode, advisers);
    return (advisers[name] ??= new Adviser(name, episode)).advise();
  }

  /** The text of a replay file. */
  replay(index: number): string {
    const { game, actions } = this.episode(index);
    const replies = actions.map((action) => makeReply(REPLIES[action]));
    return makeReplay({ ...this.mazes.setup(game.maze.seed), replies });
  }

  private mazeFor(index: number, seed: number): Maze {
    const ready = this.ready[index];
    return ready?.seed === seed ? ready : this.mazes.make(seed);
  }
}
