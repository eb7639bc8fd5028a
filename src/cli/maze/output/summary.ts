/** Results in words. */
import { counted } from "../../../base/text.js";
import { BROKEN_LIMIT } from "../../../maze/judging/loop.js";
import { isWholeSet, meetsFigures, type Run } from "../../../maze/judging/run.js";
import type { Totals } from "../../../maze/judging/statistics.js";
import type { Result } from "../../../maze/rules/result.js";
import { type SetName, SETS } from "../../../maze/rules/sets.js";
import { EXIT } from "../../program.js";
import { colorsFor, print, printJson } from "../../terminal.js";

export const GIVEN_UP = `${BROKEN_LIMIT} games in a row were broken, which ends the run.`;

export function describeResult({ outcome, moves }: Result): string {
  const word = outcome === "playing" ? "STOPPED" : outcome.toUpperCase();
  return `${word} after ${counted(moves, "move")}`;
}

/** The same, in colour on a terminal. */
export function paintResult(result: Result): string {
  const { green, red } = colorsFor(process.stdout);
  return (result.outcome === "escaped" ? green : red)(describeResult(result));
}

export function describeFault(maze: string, fault: string): string {
  return `Broken game on ${maze}, ${fault}`;
}

export function printVerdict(success: boolean): void {
  const { green, red } = colorsFor(process.stdout);
  print(success ? green("SUCCESS!") : red("FAILURE!"));
}

/** With a set, also prints the figures that it requires. */
export function printTotals(totals: Totals, set?: SetName): void {
  const { mazes, escaped, eaten, playing, broken, moves } = totals;
  const share = mazes === 0 ? "" : ` (${((100 * escaped) / mazes).toFixed(1)}%)`;
  const rate = escaped === 0 ? "" : ` (${(moves / escaped).toFixed(1)} per escape)`;
  print(`Escaped ${escaped} of ${counted(mazes, "maze")}${share}`);
  print(`Total moves ${moves}${rate}`);
  print(`Not escaped: ${eaten} eaten, ${playing} stopped, ${broken} broken`);
  if (set) print(`Required: at least ${SETS[set].escapes} escapes within ${SETS[set].moves} moves`);
}

export interface RunSummary {
  readonly run: Run;
  readonly totals: Totals;
  /** False if the totals cover only a shard or an incomplete report, which gets no verdict. */
  readonly whole: boolean;
}

/** Prints a run's totals, and gives its exit code. `more` goes into the JSON form. */
export function concludeRun({ run, totals, whole }: RunSummary, json = false, more = {}): number {
  const judged = whole && isWholeSet(run);
  const success = judged ? totals.mazes === run.mazes && meetsFigures(run.set, totals) : null;
  if (json) printJson({ version: 1, ...totals, success, ...more });
  else {
    if (success !== null) printVerdict(success);
    printTotals(totals, judged ? run.set : undefined);
  }
  return (success ?? totals.broken === 0) ? EXIT.ok : EXIT.checkFailed;
}
