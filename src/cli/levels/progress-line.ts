import type { Progress } from "../../levels/solution.js";
import { canRedraw, writeNote } from "../terminal.js";

const QUIET_MILLISECONDS = 500;
const REDRAW_MILLISECONDS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** One line on standard error, once the work has proven slow, and only on a terminal. */
export class ProgressLine {
  private readonly started = Date.now();
  private lastDrawn = 0;

  constructor(private readonly activity: string) {}

  show(text: string): void {
    const now = Date.now();
    const elapsed = now - this.started;
    if (elapsed < QUIET_MILLISECONDS || now - this.lastDrawn < REDRAW_MILLISECONDS) return;
    if (!canRedraw(process.stderr)) return;
    this.lastDrawn = now;
    const line = `${this.activity} for ${(elapsed / 1000).toFixed(1)} s: ${text}`;
    writeNote(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.lastDrawn > 0) writeNote(CLEAR_LINE);
  }
}

export function describeBounds({ effort, lowerBound }: Progress): string {
  if (lowerBound === Infinity) return "no plan";
  return `effort ${effort === null ? `${lowerBound} or more` : `${lowerBound} to ${effort}`}`;
}
