/** Keeps the move on screen across a reload. It is the tab's own, and no step in its history. */
import type { Arena } from "../state/arena.js";
import { mazeKey } from "../state/saved-game.js";

const KEY = "getaway.move";

export function keepBookmark(arena: Arena): void {
  const subject = (): string => `${arena.mode.peek()} ${mazeKey(arena.shown.peek().setup)}`;
  try {
    const [, move, kept] = /^(\d+) (.*)$/s.exec(sessionStorage.getItem(KEY) ?? "") ?? [];
    if (kept === subject()) void arena.resumeAt(Number(move));
  } catch {
    // Storage is blocked, which the library reports when there is work to keep.
    return;
  }
  addEventListener("pagehide", () => {
    sessionStorage.setItem(KEY, `${arena.shown.peek().playhead.step.peek()} ${subject()}`);
  });
}
