import { InputError } from "../../../base/errors.js";
import type { History } from "../../../maze/referee/history.js";
import type { Result } from "../../../maze/rules/result.js";
import { describeResult } from "../output/summary.js";
import { countsIn } from "./prompt.js";
import { drawFrame, show } from "./screen.js";

export const STEPPER_HELP = `f N K        show K frames, N moves apart, going forward
b N K        the same, going back; a number left out keeps its last value`;

/** A game to step through. */
export interface SteppedGame {
  readonly history: History;
  /** How the game ended; undefined while it can go on. */
  ending(): Result | undefined;
  /** Plays on until the history holds this move, if the game lasts so long. */
  reach?(move: number, signal: AbortSignal): Promise<unknown>;
}

/** The commands `f` and `b`. */
export class Stepper {
  private game: SteppedGame | undefined;
  private position = 0;
  private stride = 1;
  private frames = 1;

  /** Whether the current frame is the last one played so far. */
  get atLatest(): boolean {
    return this.position === this.game?.history.latest.moves;
  }

  /** Moves to a game, or within it, without showing anything. */
  goTo(game: SteppedGame, position: number): void {
    this.game = game;
    this.position = position;
  }

  async showFrame(game: SteppedGame, position: number): Promise<void> {
    this.goTo(game, position);
    const ending = this.atLatest ? game.ending() : undefined;
    const frame = drawFrame(game.history.frame(position));
    await show(ending ? [...frame, describeResult(ending)] : frame);
  }

  async step(letter: "f" | "b", numbers: string, signal: AbortSignal): Promise<void> {
    const usage = `${letter} N K shows K frames, N moves apart; N and K are 1 or more`;
    const [stride = this.stride, frames = this.frames] = countsIn(numbers, 2, usage);
    const { game } = this;
    if (!game) throw new InputError("usage", "There is no game yet; start one with m M J F R S");
    [this.stride, this.frames] = [stride, frames];

    const { history } = game;
    for (let shown = 0; shown < frames && !signal.aborted; shown++) {
      const wanted = this.position + (letter === "f" ? stride : -stride);
      const wasOver = game.ending() !== undefined;
      await game.reach?.(wanted, signal);
      const position = Math.max(history.earliest, Math.min(history.latest.moves, wanted));
      const justBroke = !wasOver && game.ending() !== undefined;
      if (position !== this.position || justBroke) await this.showFrame(game, position);
      else if (shown === 0 && !signal.aborted) await show([edgeOf(history, letter)]);
      if (position !== wanted) return;
    }
  }
}

function edgeOf({ earliest, latest }: History, letter: "f" | "b"): string {
  if (letter === "f") return `The game ends here, at move ${latest.moves}.`;
  return earliest === 0 ? "The game starts here." : `Moves before ${earliest} are no longer kept.`;
}
