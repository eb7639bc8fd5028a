/**
 * The time and memory limits of this process. A search keeps to them by itself. For all other work,
 * such as reading a level or drawing a plan, they are published to the supervisor.
 */
import { freemem, totalmem } from "node:os";

export interface Limits {
  /** Seconds. */
  readonly timeLimit?: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
}

export const MEGABYTE = 2 ** 20;
/** What a thread takes before it does any work. */
export const MEGABYTES_PER_THREAD = 40;
/** Enough for a small map, however low the limit. */
const LEAST_FOR_A_SEARCH = 4;
/** V8 lets this many megabytes of dead buffers gather before it collects them. */
const GARBAGE = 64;

let seconds = Infinity;

/** In milliseconds since 1970. */
let deadline: Float64Array = Float64Array.of(Infinity);

/** Sets the time limit, and starts the clock. A supervisor reads the deadline from `shared`. */
export function setTimeLimit(timeLimit = Infinity, shared = deadline): void {
  [seconds, deadline] = [timeLimit, shared];
  deadline[0] = Date.now() + seconds * 1000;
}

/** For a command whose time limit is for each case. */
export function restartClock(): void {
  setTimeLimit(seconds);
}

export function secondsLeft(): number {
  return Math.max(0, deadline[0] - Date.now()) / 1000;
}

/** Stops the clock, as for a wait on a pipe. The function that it returns starts it again. */
export function stopClock(): () => void {
  const left = deadline[0] - Date.now();
  deadline[0] = Infinity;
  return () => void (deadline[0] = Date.now() + left);
}

export function offTheClock<T>(wait: () => T): T {
  const resume = stopClock();
  try {
    return wait();
  } finally {
    resume();
  }
}

/** Megabytes that this process may still take. Without a limit, half of what is free. */
export function megabytesLeft(memoryLimit?: number): number {
  const used = process.memoryUsage.rss();
  if (memoryLimit !== undefined) return memoryLimit - used / MEGABYTE;
  // Where no control group limits us, this is 0, undefined or huge.
  const groupLimit = process.constrainedMemory() || Infinity;
  // macOS keeps few pages that hold nothing, not even a cache, and only those count as free there.
  const free = Math.max(freemem(), process.platform === "darwin" ? totalmem() / 4 : 0);
  return Math.min(free, groupLimit - used) / 2 / MEGABYTE;
}

/** How much of the megabytes left a search may hold in its stores. The rest is for garbage and the answer. */
export function searchMegabytes(left: number): number {
  return Math.max(
    LEAST_FOR_A_SEARCH,
    Math.floor(Math.min(0.8 * left, Math.max(left / 2, left - GARBAGE))),
  );
}
