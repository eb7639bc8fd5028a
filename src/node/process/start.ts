/**
 * The one place where other people's programs are started. Each leads a process group of its own,
 * so that it and everything it starts can be killed together, at the latest when getaway ends.
 */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

/** A program to run. No shell is involved. */
export interface Program {
  /** A path, or a name to look up on `PATH`. */
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  /** Applied at every start, innermost first. */
  readonly wrappers?: readonly Wrapper[];
}

type Unwrapped = Omit<Program, "wrappers">;

/** Turns a program into one that runs it, such as a sandbox or a command that caps its memory. */
export type Wrapper = (program: Unwrapped) => Unwrapped;

const HAS_GROUPS = process.platform !== "win32";
const FATAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

const running = new Set<ChildProcessWithoutNullStreams>();
let guarding = false;

/** Starts a program inside its wrappers, with a pipe for each standard stream. */
export function startProgram({
  wrappers = [],
  ...program
}: Program): ChildProcessWithoutNullStreams {
  const { file, args, cwd } = wrappers.reduce((inner, wrap) => wrap(inner), program);
  killAllOnExit();
  const child = spawn(file, args, { cwd, detached: HAS_GROUPS, windowsHide: true });
  if (child.pid !== undefined) running.add(child);
  child.once("exit", () => killGroup(child));
  return child;
}

/** Kills a program's process group. Later calls do nothing, since the system may reuse the id. */
export function killGroup(child: ChildProcessWithoutNullStreams): void {
  if (!running.delete(child) || child.pid === undefined) return;
  try {
    process.kill(HAS_GROUPS ? -child.pid : child.pid, "SIGKILL");
  } catch {
    // Nothing of the group is left.
  }
}

function killAll(): void {
  running.forEach(killGroup);
}

/** The terminal sends Ctrl-C only to our own process group, so we must kill the others ourselves. */
function killAllOnExit(): void {
  if (guarding) return;
  guarding = true;
  process.on("exit", killAll);
  for (const signal of FATAL_SIGNALS) {
    const die = (): void => {
      // Another listener means that the command handles this signal and lives on.
      if (process.listenerCount(signal) > 1) return;
      killAll();
      process.off(signal, die);
      process.kill(process.pid, signal);
    };
    process.prependListener(signal, die);
  }
}
