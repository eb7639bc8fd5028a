/** One run of `getaway check`. */
import { InputError, misuse } from "../../../base/errors.js";
import { printable } from "../../../base/text.js";
import { restartClock, secondsLeft, stopClock } from "../../../system/limits.js";
import { BaselineFile } from "./baseline-file.js";
import { filesToCheck, levelsOf, type NamedLevel } from "./named-levels.js";
import { type Jobs, mapInOrder } from "../jobs.js";
import { checkLevelAsync, type CheckSettings } from "../../../levels/check/check.js";
import type { Demands } from "../../../levels/check/findings.js";
import type { Expected, Report } from "../../../levels/check/report.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import type { Progress } from "../../../levels/solution.js";
import { EXIT } from "../../exit.js";
import { note, onCtrlC, unreadWrites } from "../../terminal.js";
import { checkOneStandardInput, type SharedOptions } from "../input.js";
import { describeBounds, ProgressLine } from "../progress-line.js";
import { Games } from "./games.js";
import { CheckLog, INVALID } from "./log.js";

export interface CheckFlags extends SharedOptions, Demands {
  readonly baseline?: string;
  readonly update?: boolean;
  readonly forbid?: readonly string[];
  readonly jobs?: number;
}

export async function runCheck(given: readonly string[], flags: CheckFlags): Promise<void> {
  const { rules, baseline: baselinePath, update = false } = flags;
  const paths = given.length > 0 ? given : ["."];
  if (update && baselinePath === undefined) misuse("--update goes only with --baseline FILE");
  checkOneStandardInput(...paths, rules);
  const games = new Games(flags);
  const baseline = baselinePath === undefined ? undefined : new BaselineFile(baselinePath, update);
  const files = filesToCheck(
    paths,
    [rules, baselinePath].filter((path) => path !== undefined),
    { rulesIn: games.rulesIn, doubtsText: given.length === 0 },
  );
  // Faulty rules, or a misspelt action, end the run before any level is checked.
  for (const file of files) games.of(file);

  const interruption = onCtrlC();
  const { signal } = interruption;
  const log = new CheckLog(flags.json ?? false);
  const progress = new ProgressLine("checking");
  function* turns(): Generator<Turn> {
    for (const level of levelsOf(files, flags, (path) => games.of(path)))
      yield turnOf(level, flags, games, update ? "update" : baseline?.effortOf(level));
  }
  let isUnread = false;
  const jobs: Jobs<Turn, Report | undefined> = {
    name: "check",
    pack: ({ work }) => work,
    async here({ level, work }, budget) {
      const place = `file ${files.indexOf(level.path) + 1} of ${files.length}`;
      const onProgress = (bounds: Progress): void =>
        progress.show(`${place}, ${describeBounds(bounds)}, ${printable(level.name)}`);
      return work && checkLevelAsync(work.puzzle, { ...work.settings, ...budget, onProgress });
    },
    deliver(report, { level, notes, error = "" }) {
      restartClock();
      progress.clear();
      for (const text of notes) note(`getaway: ${printable(level.name)}: ${text}`);
      baseline?.record(level, report);
      log.add(level.name, report ?? { ...INVALID, error });
      // The check has failed, and nobody reads the rest.
      if ((isUnread = unreadWrites() > 0 && log.hasFailure && !update)) interruption.abort();
    },
  };
  await mapInOrder(turns(), jobs, { ...flags, signal });
  stopClock();

  // A level that was not met may still be there, unless every level was checked.
  const gone = baseline?.gone(flags.level === undefined && !signal.aborted ? paths : []) ?? [];
  if (update) await baseline?.update(gone);
  log.finish();
  for (const text of signal.aborted ? [] : games.notes()) note(`getaway: ${text}`);
  for (const name of update ? [] : gone) {
    note(`getaway: ${printable(name)} is in the baseline but is gone; --update drops it`);
  }
  if (signal.aborted && !isUnread) note("getaway: interrupted; any later levels were not checked");
  process.exitCode = log.exitCode || (signal.aborted ? EXIT.outOfBudget : EXIT.ok);
}

/** One level's turn. One that could not be read has an error in place of its work. */
interface Turn {
  readonly level: NamedLevel;
  readonly notes: readonly string[];
  readonly work?: { readonly puzzle: Puzzle; readonly settings: CheckSettings };
  readonly error?: string;
}

function turnOf(level: NamedLevel, flags: CheckFlags, games: Games, baseline?: Expected): Turn {
  const read = level.read();
  if (read instanceof InputError) return { level, notes: [], error: read.message };
  const puzzle = { map: read.map, chance: read.chance, actions: games.of(level.path).actions };
  const { softlocks, require } = flags;
  const settings = { softlocks, require, baseline, timeLimit: secondsLeft() };
  return { level, notes: read.notes, work: { puzzle, settings } };
}
