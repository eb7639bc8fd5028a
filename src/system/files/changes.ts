/**
 * Notices that files or folders have changed, by looking at them again and again. The system's own events
 * lose a file that is saved by a rename, need one that exists, and do not cross into WSL, containers or shares.
 */
import { readdirSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { foldedPath } from "../windows.js";
import { systemCode } from "./errors.js";

const POLL_MILLISECONDS = 100;
/** In a very large project the pauses grow, so that looking takes no more of a core than this. */
const MOST_LOAD = 0.1;
/** A file that is empty or gone is most often about to be written, so it is given so many pauses. */
const PATIENCE = 5;
const NOTHING = "";

export class Changes {
  private readonly stamps = new Map<string, string>();
  private readonly ignored: ReadonlySet<string>;
  /** The paths that have changed. */
  private readonly changed: string[] = [];

  constructor(ignored: readonly string[]) {
    this.ignored = new Set(ignored.map(foldedPath));
  }

  /** To be called before the path is read, so that no change can fall in between. */
  follow(path: string): void {
    if (this.stamps.has(path) || this.ignored.has(foldedPath(path))) return;
    this.stamps.set(path, stampOf(path));
  }

  /** Waits for a change, or for the signal. */
  async next(signal: AbortSignal): Promise<void> {
    for (let pause = POLL_MILLISECONDS; !signal.aborted;) {
      await sleep(pause);
      const start = Date.now();
      if (this.look()) return;
      pause = Math.max(POLL_MILLISECONDS, (Date.now() - start) / MOST_LOAD);
    }
  }

  /** Waits until a save that takes several steps seems to be over. A file that never rests is not waited for. */
  async settled(signal: AbortSignal): Promise<void> {
    for (let pauses = 0; pauses < PATIENCE && !signal.aborted; pauses++) {
      await sleep(POLL_MILLISECONDS);
      if (!this.look() && this.changed.every((path) => this.stamps.get(path) !== NOTHING)) return;
    }
  }

  /** Whether anything has changed since the last look. */
  private look(): boolean {
    const before = this.changed.length;
    for (const [path, old] of this.stamps) {
      const stamp = stampOf(path);
      if (stamp === old) continue;
      this.stamps.set(path, stamp);
      this.changed.push(path);
    }
    return this.changed.length > before;
  }
}

/** A text that changes when the file does, or the visible names in the folder. */
function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory())
      return `/${readdirSync(path)
        .filter((name) => !name.startsWith("."))
        .join("/")}`;
    return stats?.size ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : NOTHING;
  } catch (error) {
    return systemCode(error) ?? NOTHING;
  }
}
