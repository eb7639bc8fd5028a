/** Starts other people's programs so that they, and whatever they start, end when we do. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

const HAS_GROUPS = process.platform !== "win32";
const FATAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

const running = new Set<ChildProcessWithoutNullStreams>();
let guarding = false;

/** Starts a program with three pipes, as the leader of a new process group. */
export function spawnGroup(
  file: string,
  args: readonly string[],
  cwd?: string,
): ChildProcessWithoutNullStreams {
  guardExit();
  const child = spawn(file, args, { cwd, detached: HAS_GROUPS, windowsHide: true });
  if (child.pid !== undefined) running.add(child);
  child.once("exit", () => endGroup(child));
  return child;
}

/** Kills the program and the rest of its group. Only once: its id may be someone else's later. */
export function endGroup(child: ChildProcessWithoutNullStreams): void {
  if (!running.delete(child) || child.pid === undefined) return;
  try {
    process.kill(HAS_GROUPS ? -child.pid : child.pid, "SIGKILL");
  } catch {
    // Nothing of the group is left.
  }
}

function endAll(): void {
  running.forEach(endGroup);
}

/** A group of its own does not hear the terminal's Ctrl-C, so we pass our end on. */
function guardExit(): void {
  if (guarding) return;
  guarding = true;
  process.on("exit", endAll);
  for (const signal of FATAL_SIGNALS) {
    const die = (): void => {
      // Another listener means that the command handles this signal and lives on.
      if (process.listenerCount(signal) > 1) return;
      endAll();
      process.off(signal, die);
      process.kill(process.pid, signal);
    };
    process.prependListener(signal, die);
  }
}
