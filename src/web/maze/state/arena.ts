import { batch, computed, effect, signal } from "@preact/signals";
import type { BundledName } from "../../../maze/agent/bundled.js";
import type { Replay } from "../../../maze/formats/replay.js";
import type { Setup } from "../../../maze/formats/setup.js";
import type { Direction } from "../../../maze/protocol/direction.js";
import { makeReply } from "../../../maze/protocol/reply.js";
import type { Notices } from "../../state/notices.js";
import type { MazeEngine } from "../../workers/maze-engine.js";
import { Recording } from "./recording.js";

export type Mode = "play" | "watch" | "replay";

export const FIRST_PARAMETERS = { monsters: 5, jugs: 5, flask: 4, refill: 2, seed: 1234 };

/** An agent plays only this far ahead of the viewer, so an endless game is never played out. */
const MOVES_AHEAD = 1000;
/** Bounds memory, since each move keeps a copy of the agent's map. */
const MOST_WATCHED_MOVES = 20_000;

function freshGame(setup: Setup, player: string): Recording {
  const source = "parameters" in setup ? { parameters: setup.parameters } : { maze: setup.maze };
  return new Recording({ ...source, style: setup.style, replies: [] }, player);
}

/** The maze page: the user's own game, an agent's game in the same maze, and an opened replay. */
export class Arena {
  readonly mode = signal<Mode>("play");
  readonly agent = signal<BundledName>("escape2");
  readonly own = signal(freshGame({ parameters: FIRST_PARAMETERS }, "You"));
  readonly opened = signal<Recording | undefined>(undefined);
  /** The way that the user will hurl with the next step, and how much. */
  readonly aim = signal<Direction | undefined>(undefined);
  readonly units = signal(2);
  /** Whether an agent's game plays by itself. */
  autoplay = false;

  private readonly chosen = signal<Setup>({ parameters: FIRST_PARAMETERS });
  private readonly watched = computed(() => freshGame(this.chosen.value, this.agent.value));
  readonly shown = computed(() => {
    if (this.mode.value === "watch") return this.watched.value;
    return (this.mode.value === "replay" && this.opened.value) || this.own.value;
  });

  private engine?: MazeEngine;
  /** The game in the worker, and the number of moves that it has been asked for. */
  private running?: { readonly game: Recording; asked: number };

  constructor(
    private readonly startEngine: () => MazeEngine,
    notices: Notices,
  ) {
    effect(() => {
      if (this.mode.value !== "watch") return;
      const game = this.watched.value;
      const reached = game.playhead.step.value;
      void notices.attempt("The agent cannot play", () => this.playAhead(game, reached));
    });
  }

  /** Starts over in a maze. If `InputError` is thrown, nothing has changed. */
  enter(setup: Setup): void {
    const game = freshGame(setup, "You");
    batch(() => {
      this.adopt(game);
      if (this.mode.peek() === "replay") this.mode.value = "watch";
    });
  }

  /** Carries on with the user's saved game. */
  resume(replay: Replay): void {
    const game = new Recording(replay, "You");
    game.playhead.seek(Infinity);
    this.adopt(game);
  }

  openReplay(replay: Replay, name: string): void {
    const game = new Recording(replay, name);
    batch(() => {
      this.opened.value = game;
      this.mode.value = "replay";
    });
  }

  /** Aiming the same way twice cancels the hurl. */
  toggleAim(direction: Direction): void {
    this.aim.value = this.aim.peek() === direction ? undefined : direction;
  }

  /** Makes the user's move: the hurl that is aimed, if any, then the step. */
  walk(step: Direction): void {
    const game = this.own.peek();
    if (game.isOver) return;
    const direction = this.aim.peek();
    const hurl = direction === undefined ? undefined : { direction, units: this.units.peek() };
    batch(() => {
      game.extend({ turns: [{ reply: makeReply({ hurl, step }) }] });
      game.playhead.glideTo(Infinity);
      this.aim.value = undefined;
    });
  }

  private adopt(game: Recording): void {
    batch(() => {
      this.own.value = game;
      this.chosen.value = game.source;
      this.aim.value = undefined;
    });
  }

  private async playAhead(game: Recording, reached: number): Promise<void> {
    const engine = (this.engine ??= this.startEngine());
    const begins = this.running?.game !== game;
    const running = (this.running =
      this.running?.game === game ? this.running : { game, asked: 0 });
    const needsMore =
      reached + MOVES_AHEAD / 2 > running.asked && running.asked < MOST_WATCHED_MOVES;
    if (game.isOver || !needsMore) return;
    const moves = (running.asked += MOVES_AHEAD);
    if (begins) await engine.begin(game.source, this.agent.peek());
    if (this.running !== running) return;
    game.extend(await engine.playTo(moves));
    if (begins && this.autoplay) game.playhead.play();
  }
}
