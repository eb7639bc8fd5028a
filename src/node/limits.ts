/**
 * The time and memory limits of this process. A search keeps to them by itself. All other work that
 * grows with the input, such as reading it or drawing a plan, goes through `inTime` and `checkFits`.
 */
import { Script } from "node:vm";
import { OverBudget } from "../base/errors.js";
import { systemCode } from "./files/errors.js";
import { collectGarbage, MEGABYTE, megabytesLeft, searchMegabytes } from "./memory.js";

export interface Limits {
  /** Seconds. */
  readonly timeLimit?: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
}

/** Past the time limit, or Ctrl-C, there is this long to write what is known. */
const GRACE_MILLISECONDS = 600;
/** A slow start, or a search that stops late, uses up the grace, but leaves at least this much. */
const LEAST_GRACE_MILLISECONDS = 300;
/** So much is always allowed, so that a small case runs under any limit. */
const SMALL_BYTES = 16 * MEGABYTE;

/** A longer text can take over a second to read. */
export const LONG_TEXT = 1 << 20;

let limits: Limits = {};
let deadline = Infinity;
let graceEnd = Infinity;
let isInterrupted = false;
/** The size of the process after the last collection, or about that at its start. */
let kept = 64 * MEGABYTE;

/** Sets the limits, and starts the clock. */
export function setLimits({ timeLimit, memoryLimit }: Limits): void {
  limits = { timeLimit, memoryLimit };
  restartClock();
  graceEnd = Math.max(graceEnd - process.uptime() * 1000, deadline + LEAST_GRACE_MILLISECONDS);
}

/** For a command whose time limit is for each case. */
export function restartClock(): void {
  deadline = Date.now() + (limits.timeLimit ?? Infinity) * 1000;
  graceEnd = deadline + GRACE_MILLISECONDS;
}

export function secondsLeft(): number {
  return Math.max(0, deadline - Date.now()) / 1000;
}

/** Call when a search has stopped, however late, so that its result can still be written. */
export function allowOutput(afterCtrlC: boolean): void {
  isInterrupted ||= afterCtrlC;
  graceEnd = isInterrupted
    ? Date.now() + GRACE_MILLISECONDS
    : Math.max(graceEnd, Date.now() + LEAST_GRACE_MILLISECONDS);
}

/** Time spent waiting for whoever is at the other end of a pipe does not count. */
export function offTheClock<T>(wait: () => T): T {
  const start = Date.now();
  const result = wait();
  postpone(Date.now() - start);
  return result;
}

export function postpone(milliseconds: number): void {
  deadline += milliseconds;
  graceEnd += milliseconds;
}

/** As `inTime`, between the steps of a loop. */
export function checkTime(activity: string): void {
  if (Date.now() > graceEnd) throw stopped(activity, true);
}

function stopped(activity: string, isLate: boolean): OverBudget {
  const cause = isLate && !isInterrupted ? "the --time-limit ran out" : "interrupted";
  return new OverBudget(`${cause} while ${activity}`);
}

/**
 * Runs work that cannot pause, and throws `OverBudget` if the time limit or Ctrl-C ends it. It ends
 * where it stands, without its `finally` blocks. `activity` is such as "reading case.txt". If the
 * command listens for Ctrl-C, that ends only work that `isLong`.
 */
export function inTime<T>(activity: string, work: () => T, isLong = false): T {
  checkTime(activity);
  try {
    // Node takes any listener for Ctrl-C away meanwhile, and may lose a signal that is on its way.
    const breaks = isLong || process.listenerCount("SIGINT") === 0;
    return stoppable(work, graceEnd - Date.now(), breaks);
  } catch (error) {
    const isLate = systemCode(error) === TIMEOUT;
    if (!isLate && systemCode(error) !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
    if (!isLate) process.emit("SIGINT");
    throw stopped(activity, isLate);
  }
}

/** A search's `Guard`. */
export function guard(slice: () => void, milliseconds: number): boolean {
  try {
    stoppable(slice, milliseconds, false);
    return true;
  } catch (error) {
    if (systemCode(error) === TIMEOUT) return false;
    throw error;
  }
}

const TIMEOUT = "ERR_SCRIPT_EXECUTION_TIMEOUT";
const WORK = Symbol.for("getaway.work");
let caller: Script | undefined;

/** Node can end a script from another thread, and with it any function that the script has called. */
function stoppable<T>(work: () => T, milliseconds: number, breakOnSigint: boolean): T {
  const timeout = milliseconds < 2 ** 31 ? Math.max(1, Math.ceil(milliseconds)) : undefined;
  Object.assign(globalThis, { [WORK]: work });
  try {
    caller ??= new Script(`globalThis[Symbol.for("${WORK.description}")]()`);
    return caller.runInThisContext({ timeout, breakOnSigint, displayErrors: false }) as T;
  } finally {
    Object.assign(globalThis, { [WORK]: undefined });
  }
}

/** Throws `OverBudget` if work that is about to take so many bytes would pass the memory limit. */
export function checkFits(activity: string, bytes: number): void {
  const fits = (): boolean => bytes <= megabytesLeft(limits.memoryLimit) * MEGABYTE;
  if (bytes <= SMALL_BYTES || fits()) return;
  collectGarbage();
  if (fits()) return;
  const needed = `about ${Math.ceil(bytes / MEGABYTE)} MB`;
  throw new OverBudget(`${activity} takes ${needed}, more than the --memory-limit leaves`);
}

/** Frees what earlier work has left behind, if that takes much of the memory limit. */
export function reclaim(): void {
  if (limits.memoryLimit === undefined) return;
  const used = process.memoryUsage.rss();
  if (used < (limits.memoryLimit * MEGABYTE) / 2 || used < kept + SMALL_BYTES) return;
  collectGarbage();
  kept = process.memoryUsage.rss();
}

/** The megabytes that the next search may hold. */
export function megabytesForSearch(): number {
  reclaim();
  return searchMegabytes(megabytesLeft(limits.memoryLimit));
}
