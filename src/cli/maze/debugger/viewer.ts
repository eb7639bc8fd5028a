/** Steps through a finished game in place on a terminal, with single keys. */
import { emitKeypressEvents, type Key } from "node:readline";
import {
  describeLoss,
  describeRescue,
  explainLoss,
  type Loss,
} from "../../../maze/judging/loss.js";
import type { History } from "../../../maze/referee/history.js";
import { pointOf } from "../../../maze/rules/maze.js";
import { resultOf } from "../../../maze/rules/result.js";
import { atExit } from "../../../system/process/at-exit.js";
import { colorsFor } from "../../terminal.js";
import { paintResult } from "../output/summary.js";
import { drawCaption, drawErrors, drawPicture } from "./frame.js";
import { wrap } from "./screen.js";

export const VIEWER_HELP = `f, b         one move forward, back; also the right and left arrows
down, up     10 moves; Page Down and Page Up go 100
g, G         the start, the end; a number and Enter goes to that move
w            why the game was lost: go to its last chance
e            show this move's standard error in place of the maze
q            quit`;

const KEYS = "f b step  up down 10  g G ends  w last chance  e stderr  12 Enter go to  q quit";

const STRIDES: Readonly<Record<string, number | undefined>> = {
  ...{ f: 1, right: 1, space: 1, down: 10, pagedown: 100, G: Infinity, end: Infinity },
  ...{ b: -1, left: -1, up: -10, pageup: -100, g: -Infinity, home: -Infinity },
};

/** The alternate screen, with no cursor and with long lines cut; and back. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l";

/** What is on the screen, and what each key does to it. */
export class Viewer {
  private readonly loss: Loss | undefined;
  /** Lines set aside for the caption and standard error, so that the picture stays put. */
  private readonly reserved: number;
  private position = 0;
  private typed = "";
  private onlyErrors = false;

  constructor(
    private readonly history: History,
    private readonly fault?: string,
  ) {
    this.loss = explainLoss(history, fault);
    this.reserved = history.errors.lines() ? 5 : 4;
  }

  press(key: string): void {
    const { typed, position } = this;
    const end = this.history.latest.moves;
    this.typed = /^\d$/.test(key) ? (typed + key).slice(-9) : "";
    this.onlyErrors = key === "e" && !this.onlyErrors;
    let wanted = position + (STRIDES[key] ?? 0);
    if (key === "backspace") this.typed = typed.slice(0, -1);
    if (key === "return" || key === "enter") wanted = typed === "" ? position + 1 : Number(typed);
    if (key === "w") wanted = this.loss?.rescue ? this.loss.rescue.move - 1 : end;
    this.position = Math.max(0, Math.min(end, wanted));
  }

  /** At most `rows` lines. If the maze is too tall, the part around you is shown. */
  draw(rows: number): string[] {
    const { history, position } = this;
    const frame = history.frame(position);
    const errors = history.errors.at(position);
    const keys = this.typed === "" ? KEYS : `Go to move ${this.typed}, then Enter`;
    const footer = [...this.verdict(), colorsFor(process.stdout).dim(keys)];
    const caption = drawCaption(frame, 1);
    const room = Math.max(1, rows - this.reserved - footer.length);
    const whole = this.onlyErrors ? [] : drawPicture(frame, history.path(position), ".");
    const middle = pointOf(frame.game.you).row - Math.floor(room / 2);
    const top = Math.max(0, Math.min(middle, whole.length - room));
    const above = [...whole.slice(top, top + room), ...caption];
    const free = Math.max(0, rows - above.length - footer.length);
    const said = drawErrors(this.onlyErrors && errors.length === 0 ? ["(nothing)"] : errors, free);
    const gap = Array<string>(free - said.length).fill("");
    return [...above, ...said, ...gap, ...footer].slice(-rows);
  }

  /** How the game ended, and why. */
  private verdict(): string[] {
    const { history, position, loss, fault } = this;
    const ending = paintResult(resultOf(history.latest, fault));
    if (fault !== undefined) {
      return [ending, ...(position === history.latest.moves ? wrap(fault).slice(0, 8) : [])];
    }
    if (!loss) return [ending];
    const [cause, ...chance] = describeLoss(loss);
    if (loss.rescue?.move !== position + 1) return [`${ending}. ${cause}`, ...chance];
    const { inverse } = colorsFor(process.stdout);
    return [inverse(chance[0]), describeRescue(loss.rescue, history)];
  }
}

/** Takes over the terminal until the user quits, and puts it back however the process ends. */
export async function showViewer(viewer: Viewer): Promise<void> {
  const { stdin, stdout } = process;
  const paint = (): void => {
    const lines = viewer.draw(stdout.rows || 48).map((line) => `\x1b[2K${line}`);
    stdout.write(`\x1b[H${lines.join("\r\n")}`);
  };
  const leave = atExit(() => {
    stdout.write(LEAVE);
    stdin.setRawMode(false).pause();
  });
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  stdout.on("resize", paint).write(ENTER);
  paint();
  await new Promise<void>((quit) => {
    stdin.on("end", quit).on("keypress", (text: string | undefined, { name = "", ctrl }: Key) => {
      if (ctrl ? name === "c" || name === "d" : name === "q" || name === "escape") return quit();
      viewer.press(text === "G" ? text : name);
      paint();
    });
  });
  leave();
}
