/** What the debugger prints. Every screen fits 48 lines by 80 columns. */
import { printable } from "../../../base/text.js";
import { makeSight } from "../../../maze/protocol/sight.js";
import type { Frame } from "../../../maze/referee/history.js";
import { look } from "../../../maze/rules/game.js";
import { picture } from "../../../maze/rules/picture.js";
import { type Colors, colorsFor, note } from "../../terminal.js";

const WIDTH = 80;

/** Breaks a line to the screen's width. Any character that may be wide counts as two columns. */
function fold(line: string): string[] {
  const rows = [""];
  let used = 0;
  for (const character of line) {
    const width = character < "\u1100" ? 1 : 2;
    if ((used += width) > WIDTH) {
      rows.push("");
      used = width;
    }
    rows[rows.length - 1] += character;
  }
  return rows;
}

/** Writes a message that may be long, broken between words. */
export function warn(text: string): void {
  const lines = text.split("\n").flatMap((line) => line.match(/.{1,80}(?: |$)|\S+/g) ?? []);
  note(lines.flatMap((line) => fold(line.trimEnd())).join("\n"));
}

/** Writes a message of one line, cut if it must be. */
export function hint(text: string): void {
  note(fold(text)[0]);
}

export function echoed(text: string): string {
  return fold(printable(text)).join("\n");
}

/** A frame: at most 40 lines of picture and 6 of text. */
export function drawFrame({ game, sight, reply }: Frame): string[] {
  const colors = colorsFor(process.stdout);
  const lines = picture(game).map((row) => row.replace(/[^* ]/g, (mark) => paint(mark, colors)));
  lines.push(`Move ${game.moves}, flask ${game.flask}`);
  if (sight !== undefined && reply !== undefined) {
    lines.push(`Sight: ${sight}`, ...fold(`Reply: ${printable(reply)}`).slice(0, 3));
  }
  if (game.outcome === "playing") lines.push(`Next sight: ${makeSight(look(game))}`);
  return lines;
}

function paint(mark: string, { bold, red, blue, green, cyan, yellow }: Colors): string {
  const color = { Y: yellow, X: green, M: red, I: blue }[mark] ?? cyan;
  return bold(color(mark));
}

/** Prints, waits for the output to drain, and yields to the event loop so that Ctrl-C is handled. */
export function show(lines: readonly string[]): Promise<void> {
  return new Promise((resolve) => {
    process.stdout.write(`${lines.join("\n")}\n`, () => setImmediate(resolve));
  });
}
