import { batch, computed, signal } from "@preact/signals";
import type { Replay } from "../../../maze/formats/replay.js";
import type { AgentView } from "../../../maze/protocol/agent.js";
import { parseReply, type Reply } from "../../../maze/protocol/reply.js";
import { type History, historyOf } from "../../../maze/referee/history.js";
import type { Game } from "../../../maze/rules/game.js";
import { Playhead } from "../../state/playhead.js";
import type { TurnBatch } from "../../workers/maze-engine.js";
import { Memory } from "./memory.js";

/** A game at the playhead, and the move that follows if there is one. */
export interface Moment {
  readonly game: Game;
  readonly next?: { readonly game: Game; readonly reply: Reply };
  /** The player's own account of what it knows, or else what it has been shown. */
  readonly mind: AgentView;
}

const SECONDS_PER_MOVE = 0.14;

/** One game, by a person or an agent, which may still be growing. */
export class Recording {
  readonly history: History;
  readonly playhead = new Playhead(() => SECONDS_PER_MOVE);
  readonly fault = signal<string | undefined>(undefined);
  private readonly replies: string[];
  private readonly minds: (AgentView | undefined)[] = [];
  private readonly memory: Memory;

  readonly tellsItsMind = computed(() => this.playhead.length.value > 0 && !!this.minds[0]);

  readonly moment = computed((): Moment => {
    const moves = this.playhead.step.value;
    const next =
      moves < this.playhead.length.value
        ? { game: this.history.frame(moves + 1).game, reply: parseReply(this.replies[moves]) }
        : undefined;
    // An agent is told nothing after its last move.
    const own = this.minds[Math.min(moves, this.minds.length - 1)];
    const { game } = this.history.frame(moves);
    return { game, next, mind: own ?? this.memory.after(moves) };
  });

  /** Throws `InputError` if the replay's maze or one of its replies is invalid. */
  constructor(
    readonly source: Replay,
    readonly player: string,
  ) {
    this.history = historyOf(source);
    this.replies = [...source.replies];
    this.memory = new Memory(this.history.frame(0).game, this.replies);
    this.fault.value = source.fault;
    this.playhead.reset(this.replies.length);
  }

  get isOver(): boolean {
    return this.history.latest.outcome !== "playing" || this.fault.peek() !== undefined;
  }

  extend({ turns, fault }: TurnBatch): void {
    for (const { reply, mind } of turns) {
      this.history.record(reply);
      this.minds[this.replies.length] = mind;
      this.replies.push(reply);
    }
    batch(() => {
      this.fault.value = fault;
      this.playhead.length.value = this.replies.length;
    });
  }

  replay(): Replay {
    return { ...this.source, replies: [...this.replies], fault: this.fault.peek() };
  }
}
