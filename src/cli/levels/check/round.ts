/** Finds the levels of `getaway check`, and checks each once. */
import { InputError } from "../../../base/errors.js";
import { printable } from "../../../base/text.js";
import { checkLevelAsync, type CheckSettings } from "../../../levels/check/check.js";
import type { Demands } from "../../../levels/check/findings.js";
import type { Expected, Report } from "../../../levels/check/report.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import type { Progress } from "../../../levels/solution.js";
import { restartClock, secondsLeft, stopClock } from "../../../system/limits.js";
import { expandPaths } from "../files/wildcards.js";
import type { SharedOptions } from "../input.js";
import { type Jobs, mapInOrder } from "../jobs.js";
import { describeBounds, ProgressLine } from "../progress-line.js";
import { BaselineFile } from "./baseline-file.js";
import { Games } from "./games.js";
import { filesToCheck, levelsOf, type NamedLevel } from "./named-levels.js";
import { type Checked, INVALID } from "./result.js";

export interface CheckFlags extends SharedOptions, Demands {
  readonly baseline?: string;
  readonly update?: boolean;
  readonly forbid?: readonly string[];
  readonly jobs?: number;
  readonly html?: string;
  readonly junit?: string;
  readonly watch?: boolean;
  /** No option: it is set where a report is made. */
  readonly withEvidence?: boolean;
}

/** One level's turn. One that could not be read has an error in place of its work. */
export interface Turn extends Omit<NamedLevel, "read"> {
  readonly notes: readonly string[];
  readonly work?: { readonly puzzle: Puzzle; readonly settings: CheckSettings };
  readonly error?: string;
}

export interface Course {
  readonly signal: AbortSignal;
  readonly deliver: (level: Checked, turn: Turn) => void;
  /** The round's files in another order. */
  readonly files?: readonly string[];
  /** An earlier report that still holds, in place of a search. */
  readonly recall?: (turn: Turn) => Report | undefined;
}

export class Round {
  readonly files: readonly string[];
  private readonly paths: readonly string[];
  private readonly games: Games;
  private readonly baseline?: BaselineFile;

  /** Throws at faulty rules or a misspelt action, before any level is checked. */
  constructor(
    given: readonly string[],
    private readonly flags: CheckFlags,
  ) {
    const { rules, baseline, update = false, html, junit } = flags;
    this.paths = given.length > 0 ? expandPaths(given) : ["."];
    this.games = new Games(flags);
    if (baseline !== undefined) this.baseline = new BaselineFile(baseline, update);
    this.files = filesToCheck(
      this.paths,
      [rules, baseline, html, junit].filter((path) => path !== undefined),
      { rulesIn: this.games.rulesIn, doubtsText: given.length === 0 },
    );
    for (const file of this.files) this.games.of(file);
  }

  /** Returns the notes that are about no single level. */
  async run({ signal, deliver, files = this.files, recall }: Course): Promise<string[]> {
    const { flags, baseline } = this;
    const progress = new ProgressLine("checking");
    let since = Date.now();
    const jobs: Jobs<Turn & { readonly known?: Report }, Report | undefined> = {
      name: "check",
      pack: ({ work, known }) => (known ? undefined : work),
      async here({ name, path, work, known }, budget) {
        if (!work || known) return undefined;
        const place = `file ${files.indexOf(path) + 1} of ${files.length}`;
        const onProgress = (bounds: Progress): void =>
          progress.show(`${place}, ${describeBounds(bounds)}, ${printable(name)}`);
        return checkLevelAsync(work.puzzle, { ...work.settings, ...budget, onProgress });
      },
      deliver(found, turn) {
        restartClock();
        progress.clear();
        const { work, known, error = "", ...level } = turn;
        const report = known ?? found;
        baseline?.record(level, report);
        const map = report?.outcome === "failed" ? work?.puzzle.map : undefined;
        const seconds = (Date.now() - since) / 1000;
        since = Date.now();
        deliver({ ...level, result: report ?? { ...INVALID, error }, seconds, map }, turn);
      },
    };
    await mapInOrder(this.turns(files, recall), jobs, { ...flags, signal }).finally(stopClock);

    // A level that was not met may still be there, unless every level was checked.
    const isWhole = flags.level === undefined && !signal.aborted;
    const gone = baseline?.gone(isWhole ? this.paths : []) ?? [];
    if (flags.update) await baseline?.update(gone);
    return [
      ...(signal.aborted ? [] : this.games.notes()),
      ...(flags.update ? [] : gone).map(
        (name) => `${printable(name)} is in the baseline but is gone; --update drops it`,
      ),
    ];
  }

  private *turns(
    files: readonly string[],
    recall: Course["recall"],
  ): Generator<Turn & { readonly known?: Report }> {
    for (const level of levelsOf(files, this.flags, (path) => this.games.of(path))) {
      const turn = this.turnOf(level);
      yield { ...turn, known: recall?.(turn) };
    }
  }

  private turnOf({ read: readLevel, ...level }: NamedLevel): Turn {
    const read = readLevel();
    if (read instanceof InputError) return { ...level, notes: [], error: read.message };
    const { actions } = this.games.of(level.path);
    const puzzle = { map: read.map, chance: read.chance, actions };
    const { softlocks, require, margin, update, withEvidence } = this.flags;
    const baseline: Expected | undefined = update ? "update" : this.baseline?.effortOf(level);
    const settings = {
      softlocks,
      require,
      margin,
      baseline,
      withEvidence,
      timeLimit: secondsLeft(),
    };
    return { ...level, notes: read.notes, work: { puzzle, settings } };
  }
}
