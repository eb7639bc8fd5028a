/**
 * The one place where other people's programs are started. Each leads a process group of its own,
 * so that it and everything it starts can be killed together, at the latest when getaway ends.
 */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { quote } from "../../base/text.js";
import { readStart } from "../files/read.js";
import { atExit } from "./at-exit.js";

/** A program to run. No shell is involved. */
export interface Program {
  /** A path, or a name to look up on `PATH`. */
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  /** Applied at every start, innermost first. */
  readonly wrappers?: readonly Wrapper[];
  /** Megabytes. Whoever starts the program watches it with a `MemoryWatch`. */
  readonly memoryLimit?: number;
  /** Whether a wrapper reports death by signal N as exit code 128 + N. */
  readonly signalsAsCodes?: boolean;
}

type Unwrapped = Pick<Program, "file" | "args" | "cwd">;

/** Turns a program into one that runs it, such as a sandbox or a command that caps its memory. */
export type Wrapper = (program: Unwrapped) => Unwrapped;

const HAS_GROUPS = process.platform !== "win32";

/** The way to kill each running program's group. */
const killers = new WeakMap<ChildProcessWithoutNullStreams, () => void>();

/** The machine allows no more open files. That is no fault of the program to be started. */
export class OutOfFiles extends Error {
  constructor() {
    super("too many open files to start another program; lower --jobs, or raise ulimit -n");
  }
}

/** Starts a program inside its wrappers, with a pipe for each standard stream. */
export function startProgram({
  wrappers = [],
  ...program
}: Program): ChildProcessWithoutNullStreams {
  const { file, args, cwd } = wrappers.reduce<Unwrapped>((inner, wrap) => wrap(inner), program);
  const child = spawn(file, args, { cwd, detached: HAS_GROUPS, windowsHide: true });
  // Node makes no streams after EMFILE or ENFILE, and reports the error later.
  if (!child.stdin) {
    child.on("error", () => undefined);
    throw new OutOfFiles();
  }
  const { pid } = child;
  // The terminal sends Ctrl-C only to our own process group, so we must kill the others ourselves.
  if (pid !== undefined)
    killers.set(
      child,
      atExit(() => kill(HAS_GROUPS ? -pid : pid)),
    );
  child.once("exit", () => killGroup(child));
  return child;
}

/** Kills a program's process group. Later calls do nothing, since the system may reuse the id. */
export function killGroup(child: ChildProcessWithoutNullStreams): void {
  killers.get(child)?.();
}

function kill(id: number): void {
  try {
    process.kill(id, "SIGKILL");
  } catch {
    // Nothing of the group is left.
  }
}

/** Why a script cannot start, if the cause lies in its `#!` line. */
export function faultInScript(path: string): string | undefined {
  const [, interpreter, end] = /^#![ \t]*(\S+)[^\r\n]*(\r?)/.exec(readStart(path)) ?? [];
  if (end) return "it has Windows line ends (CRLF); save it with LF, or run dos2unix on it";
  return interpreter && !existsSync(interpreter)
    ? `check its #! line: ${quote(interpreter)} does not exist`
    : undefined;
}
