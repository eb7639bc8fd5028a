import { onExit } from "signal-exit";

const tasks = new Set<() => void>();
let unhook: (() => void) | undefined;

/** Runs `task` when getaway ends, by itself or by a signal, later tasks first. The function returned runs it at once instead. */
export function atExit(task: () => void): () => void {
  const once = (): void => void (tasks.delete(once) && task());
  unhook ??= onExit(() => [...tasks].reverse().forEach((each) => each()));
  tasks.add(once);
  return once;
}
