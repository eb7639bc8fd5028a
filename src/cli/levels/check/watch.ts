/**
 * `getaway check --watch`. When anything that a round has looked at changes, a new round reads all the
 * levels again, the latest saved first. It searches only those that differ from what they were, so it
 * need not know which level depends on which tileset, template or line of the rules.
 */
import { isDeepStrictEqual } from "node:util";
import { attempt, InputError } from "../../../base/errors.js";
import { printable } from "../../../base/text.js";
import type { Report } from "../../../levels/check/report.js";
import { Changes } from "../../../system/files/changes.js";
import { inputs } from "../../../system/files/read.js";
import { stopClock } from "../../../system/limits.js";
import { printableLines } from "../../exit.js";
import { note, onCtrlC, unreadWrites } from "../../terminal.js";
import { statsOf } from "../files/level-folders.js";
import { CheckLog } from "./log.js";
import type { Publish } from "./reports/publish.js";
import { type Checked, type Results, Tally } from "./result.js";
import { type CheckFlags, Round, type Turn } from "./round.js";

export async function watchLevels(
  given: readonly string[],
  flags: CheckFlags,
  publish?: Publish,
): Promise<void> {
  const interruption = onCtrlC();
  const { signal } = interruption;
  const watcher = new Watcher(given, flags, publish);
  // Each level has the time limit, and the waits have none.
  stopClock();
  while (!signal.aborted) {
    const changes = new Changes([flags.html, flags.junit].filter((path) => path !== undefined));
    inputs.listener = (path) => changes.follow(path);
    // A long search must not keep a level waiting that has just been saved.
    const outdated = new AbortController();
    const changed = changes.next(signal).then(() => outdated.abort());
    try {
      await watcher.round(outdated.signal);
      if (unreadWrites() > 0 && !publish) interruption.abort();
    } catch (error) {
      interruption.abort();
      throw error;
    }
    await changed;
    await changes.settled(signal);
  }
}

interface Known {
  readonly level: Checked;
  /** All that its result depends on. */
  readonly input: unknown;
  readonly savedAt: number;
}

function inputOf({ work, notes, error }: Turn): unknown {
  return [work?.puzzle, work?.settings.baseline, notes, error];
}

/** When a file was saved. A folder's time says nothing of its rooms. */
function timeOf(path: string): number {
  const stats = statsOf(path);
  return stats?.isFile() ? stats.mtimeMs : 0;
}

class Watcher {
  private readonly known = new Map<string, Known>();
  /** From the first news until a round has come to its end. */
  private log?: CheckLog;
  private last?: Omit<Results, "levels">;

  constructor(
    private readonly given: readonly string[],
    private readonly flags: CheckFlags,
    private readonly publish?: Publish,
  ) {}

  async round(signal: AbortSignal): Promise<void> {
    const round = attempt(() => new Round(this.given, this.flags));
    if (round instanceof InputError) return this.refuse(round.message);
    const met = new Map<string, Checked>();
    const notes = await round.run({
      signal,
      files: this.latestFirst(round.files),
      recall: (turn) => this.recall(turn),
      deliver: (level, turn) => {
        if (signal.aborted) return;
        met.set(level.name, this.take(level, inputOf(turn)));
      },
    });
    if (signal.aborted) return;
    for (const name of this.known.keys()) {
      if (met.has(name)) continue;
      this.known.delete(name);
      this.news();
      note(`getaway: ${printable(name)} is gone`);
    }
    if (!this.log && isDeepStrictEqual(this.last, { notes })) return;
    const places = new Map(round.files.map((path, at) => [path, at]));
    const placeOf = ({ path }: Checked): number => places.get(path) ?? 0;
    const levels = [...met.values()].sort((a, b) => placeOf(a) - placeOf(b));
    this.news().finish(new Tally(levels), notes);
    this.conclude(levels, { notes });
  }

  /** A world is as new as its newest room. */
  private latestFirst(files: readonly string[]): readonly string[] {
    if (this.known.size === 0) return files;
    const parts = new Map(
      Array.from(this.known.values(), ({ level }) => [level.path, level.parts]),
    );
    return files
      .map((path) => ({ path, time: Math.max(...[path, ...(parts.get(path) ?? [])].map(timeOf)) }))
      .sort((a, b) => b.time - a.time)
      .map(({ path }) => path);
  }

  private recall(turn: Turn): Report | undefined {
    const known = this.known.get(turn.name);
    if (!known || known.level.result.outcome === "invalid") return undefined;
    return isDeepStrictEqual(known.input, inputOf(turn)) ? known.level.result : undefined;
  }

  /** Prints a level that has changed, or that was saved in a file of its own. Returns what now stands for it. */
  private take(found: Checked, input: unknown): Checked {
    const old = this.known.get(found.name);
    const { result } = found;
    const savedAt = timeOf(found.path);
    const isValid = result.outcome !== "invalid";
    const isSame = isValid ? old?.level.result === result : isDeepStrictEqual(old?.input, input);
    const level = old && isSame ? old.level : found;
    this.known.set(level.name, { level, input, savedAt });
    // The log itself may be a file in the folder. It is invalid, so its growth is no news.
    const isSaved = isValid && old?.savedAt !== savedAt;
    if (isSaved) this.news();
    if (!isSame || (isSaved && level.inFile === undefined)) this.news().add(level);
    return level;
  }

  private news(): CheckLog {
    return (this.log ??= new CheckLog(this.flags.json));
  }

  private refuse(fault: string): void {
    if (fault === this.last?.fault) return;
    note(`getaway: ${printableLines(fault)}`);
    this.conclude([], { notes: [], fault });
  }

  private conclude(levels: readonly Checked[], rest: Omit<Results, "levels">): void {
    [this.log, this.last] = [undefined, rest];
    const failure = attempt(() => this.publish?.({ levels, ...rest }));
    if (failure) note(`getaway: ${failure.message}`);
    const time = new Date().toTimeString().slice(0, 8);
    note(`getaway: checked at ${time}, and watching for changes; Ctrl-C ends\n`);
  }
}
