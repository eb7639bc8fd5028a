/** The terminal's last line while a progress bar or a prompt is on it. */
import { note } from "../../terminal.js";

let redraw: (() => void) | undefined;

/** Says how to draw the line again, or that it is free. */
export function setStatusLine(draw: (() => void) | undefined): void {
  redraw = draw;
}

/** Writes a message above the status line, so that neither spoils the other. */
export function noteAbove(text: string): void {
  if (!redraw || !process.stderr.isTTY) return note(text);
  note(`\r\x1b[K${text}`);
  redraw();
}
