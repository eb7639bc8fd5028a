import { misuse } from "../../../base/errors.js";
import {
  describeLoss,
  describeRescue,
  explainLoss,
  type Loss,
} from "../../../maze/judging/loss.js";
import type { History } from "../../../maze/referee/history.js";
import type { Result } from "../../../maze/rules/result.js";
import { colorsFor, note } from "../../terminal.js";
import { onTerminal } from "../output/losses.js";
import { paintResult } from "../output/summary.js";
import { drawCaption, drawErrors, drawPicture } from "./frame.js";
import { countsIn } from "./prompt.js";
import { HEIGHT, show } from "./screen.js";

export const STEPPER_HELP = `f N K        show K frames, N moves apart, going forward
b N K        the same, going back; a number left out keeps its last value
w            why the game was lost: show the frame before its last chance
e            show all the standard error of this frame's move
q            quit`;

/** A game to step through. */
export interface SteppedGame {
  readonly history: History;
  /** How the game ended; undefined while it can go on. */
  ending(): Result | undefined;
  /** Plays on until the history holds this move, if the game lasts so long. */
  reach?(move: number, signal: AbortSignal): Promise<unknown>;
}

/** The commands `f`, `b`, `w` and `e`. */
export class Stepper {
  private game: SteppedGame | undefined;
  private position = 0;
  private stride = 1;
  private frames = 1;
  /** The search for a last chance is made once for a game. */
  private readonly losses = new WeakMap<SteppedGame, Loss | undefined>();

  /** Whether the current frame is the last one played so far. */
  get atLatest(): boolean {
    return this.position === this.game?.history.latest.moves;
  }

  /** Moves to a game, or within it, without showing anything. */
  goTo(game: SteppedGame, position: number): void {
    this.game = game;
    this.position = position;
  }

  /** In a pipe, the move's standard error stays on standard error. */
  async showFrame(game: SteppedGame, position: number, remarks?: string[]): Promise<void> {
    this.goTo(game, position);
    const { history } = game;
    const frame = history.frame(position);
    const footer = remarks ?? (this.atLatest ? this.endingOf(game) : []);
    const path = colorsFor(process.stdout).isColorSupported ? history.path(position) : [];
    const above = [...drawPicture(frame, path), ...drawCaption(frame, footer.length > 1 ? 1 : 3)];
    // One line is left for the prompt.
    const room = HEIGHT - 1 - above.length - footer.length;
    const errors = drawErrors(history.errors.at(position), onTerminal() ? room : Infinity);
    if (onTerminal())
      return show([...above, ...errors.map(colorsFor(process.stdout).magenta), ...footer]);
    await show([...above, ...footer]);
    errors.forEach(note);
  }

  /** How a game ended, and on a terminal why. Empty while it can go on. */
  endingOf(game: SteppedGame): string[] {
    const ending = game.ending();
    if (!ending) return [];
    const loss = onTerminal() ? this.lossOf(game) : undefined;
    if (!loss) return [paintResult(ending)];
    const [cause, ...chance] = describeLoss(loss);
    const hint = loss.rescue ? " w shows why." : "";
    return [`${paintResult(ending)}. ${cause}${hint}`, ...chance];
  }

  async explain(rest: string): Promise<void> {
    const game = this.gameFor(rest, "w says why the game was lost");
    const loss = this.lossOf(game);
    if (!loss) misuse("w explains a game that was eaten, or went in circles");
    const position = loss.rescue ? loss.rescue.move - 1 : game.history.latest.moves;
    const way = loss.rescue ? [describeRescue(loss.rescue, game.history)] : [];
    await this.showFrame(game, position, [...describeLoss(loss), ...way]);
  }

  async showErrors(rest: string): Promise<void> {
    const { history } = this.gameFor(rest, "e shows this move's standard error; q quits");
    const lines = drawErrors(history.errors.at(this.position));
    await show(lines.length > 0 ? lines : [`No standard error is kept for move ${this.position}.`]);
  }

  private lossOf(game: SteppedGame): Loss | undefined {
    const ending = game.ending();
    if (!ending) return explainLoss(game.history);
    if (!this.losses.has(game)) this.losses.set(game, explainLoss(game.history, ending.fault));
    return this.losses.get(game);
  }

  /** The game for a command that takes no arguments. */
  private gameFor(rest: string, usage: string): SteppedGame {
    countsIn(rest, 0, usage);
    return this.currentGame();
  }

  private currentGame(): SteppedGame {
    if (this.game) return this.game;
    misuse("There is no game yet; start one with m M J F R S");
  }

  async step(letter: "f" | "b", numbers: string, signal: AbortSignal): Promise<void> {
    const usage = `${letter} N K shows K frames, N moves apart; N and K are 1 or more`;
    const [stride = this.stride, frames = this.frames] = countsIn(numbers, 2, usage);
    const game = this.currentGame();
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
