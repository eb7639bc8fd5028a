import { batch, computed, effect, signal } from "@preact/signals";
import type { Replay } from "../../../maze/formats/replay.js";
import type { Setup } from "../../../maze/formats/setup.js";
import type { AgentView } from "../../../maze/protocol/agent.js";
import { parseReply, type Reply } from "../../../maze/protocol/reply.js";
import { type History, historyOf } from "../../../maze/referee/history.js";
import type { Game } from "../../../maze/rules/game.js";
import { Playhead } from "../../state/playhead.js";
import type { ExplainedLoss, TurnBatch } from "../../workers/maze-engine.js";
import { Memory } from "./memory.js";
import { setupOf } from "./saved-game.js";

/** A game at the playhead, and the move that follows if there is one. */
export interface Moment {
  readonly game: Game;
  readonly next?: { readonly game: Game; readonly reply: Reply };
  /** The player's own account of what it knows, or else what it has been shown. */
  readonly mind: AgentView;
  /** At a lost game's last chance: the replies that would have survived. */
  readonly rescue?: readonly string[];
}

const SECONDS_PER_MOVE = 0.14;

/** One game, by a person or an agent, which may still be growing. */
export class Recording {
  readonly history: History;
  readonly setup: Setup;
  readonly playhead = new Playhead(() => SECONDS_PER_MOVE);
  readonly fault = signal<string | undefined>(undefined);
  /** Whether an agent is still adding moves. */
  readonly growing = signal(false);
  readonly loss = signal<ExplainedLoss | undefined>(undefined);
  /** Whether a reload has put the playhead back, so that nothing should move it unasked. */
  resumed = false;
  private readonly minds: (AgentView | undefined)[] = [];
  private readonly memory: Memory;

  readonly tellsItsMind = computed(() => this.playhead.length.value > 0 && !!this.minds[0]);
  readonly latest = computed(() => this.history.frame(this.playhead.length.value).game);

  readonly moment = computed((): Moment => {
    const moves = this.playhead.step.value;
    const next =
      moves < this.playhead.length.value
        ? {
            game: this.history.frame(moves + 1).game,
            reply: parseReply(this.history.replies[moves]),
          }
        : undefined;
    // An agent is told nothing after its last move.
    const own = this.minds[Math.min(moves, this.minds.length - 1)];
    const { game } = this.history.frame(moves);
    const chance = this.loss.value?.rescue;
    const rescue = chance?.move === moves + 1 ? chance.replies : undefined;
    return { game, next, mind: own ?? this.memory.after(moves), rescue };
  });

  /** Throws `InputError` if the replay's maze or one of its replies is invalid. */
  constructor(private readonly source: Replay) {
    this.history = historyOf(source);
    this.setup = { ...setupOf(source), style: this.history.latest.maze.style };
    this.memory = new Memory(this.history.frame(0).game, this.history.replies);
    this.fault.value = source.fault;
    this.playhead.reset(this.history.replies.length);
  }

  get isOver(): boolean {
    return this.history.latest.outcome !== "playing" || this.fault.peek() !== undefined;
  }

  extend({ turns, fault }: TurnBatch): void {
    for (const { reply, mind } of turns) {
      this.minds[this.history.replies.length] = mind;
      this.history.record(reply);
    }
    batch(() => {
      this.fault.value = fault;
      this.playhead.length.value = this.history.replies.length;
    });
  }

  replay(): Replay {
    return { ...this.source, replies: [...this.history.replies], fault: this.fault.peek() };
  }

  /** Resolves once the game has so many moves, or has stopped growing. */
  grownTo(moves: number): Promise<void> {
    const isReached = (): boolean => !this.growing.value || this.playhead.length.value >= moves;
    return new Promise((resolve) => {
      effect(function (this: { dispose(): void }) {
        if (!isReached()) return;
        this.dispose();
        resolve();
      });
    });
  }

  /** Goes to the moment just before the last move that could have saved a lost game. */
  seekLastChance(): void {
    const rescue = this.loss.peek()?.rescue;
    if (rescue) this.playhead.seek(rescue.move - 1);
  }
}
