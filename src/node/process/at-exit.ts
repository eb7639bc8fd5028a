/** Cleaning up when getaway ends, whether by itself or by a signal. */
const FATAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

const tasks = new Set<() => void>();
let guarding = false;

/** Runs `task` at the end, later tasks first. The function returned runs it at once instead. */
export function atExit(task: () => void): () => void {
  guard();
  const once = (): void => void (tasks.delete(once) && task());
  tasks.add(once);
  return once;
}

function runAll(): void {
  for (const task of [...tasks].reverse()) task();
}

function guard(): void {
  if (guarding) return;
  guarding = true;
  process.on("exit", runAll);
  for (const signal of FATAL_SIGNALS) {
    const die = (): void => {
      // Another listener means that the command handles this signal and lives on.
      if (process.listenerCount(signal) > 1) return;
      runAll();
      process.off(signal, die);
      process.kill(process.pid, signal);
    };
    process.prependListener(signal, die);
  }
}
