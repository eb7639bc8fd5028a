/** Holds a command to its limits, whatever it is doing, by running it on a thread that can be ended. */
import { fstatSync } from "node:fs";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { OverBudget } from "../base/errors.js";
import { standardInput } from "./files/read.js";
import { type Limits, MEGABYTE, setTimeLimit } from "./limits.js";

/** Past the time limit there is this long to write what is known. */
const GRACE_MILLISECONDS = 600;
const POLL_MILLISECONDS = 4;
/** A search stops well within the memory limit, and garbage may take the process this far over. */
const TOLERANCE = 1.08;
/** So much is always allowed, so that a small case runs under any limit. */
const LEAST_MEGABYTES = 110;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A thread has no terminal of its own, so it is told these. */
type Screen = Partial<Pick<NodeJS.WriteStream, "isTTY" | "columns" | "rows">>;

interface Handover {
  readonly deadline: Float64Array;
  readonly screens: readonly Screen[];
  readonly input?: Uint8Array;
}

/** If need be, runs this process's command again on a thread, and ends as that does. On that thread, it returns. */
export async function supervise(
  { timeLimit, memoryLimit = Infinity }: Limits,
  isNeeded: () => boolean,
): Promise<void> {
  if (!isMainThread) return serve(timeLimit);
  if (!isNeeded()) return;
  const deadline = new Float64Array(new SharedArrayBuffer(8)).fill(Infinity);
  const screens = [screenOf(1, () => process.stdout), screenOf(2, () => process.stderr)];
  const worker = new Worker(process.argv[1], {
    argv: process.argv.slice(2),
    workerData: { deadline, screens, input: standardInput.bytes } satisfies Handover,
    resourceLimits: { maxYoungGenerationSizeMb: Math.min(48, memoryLimit / 16) },
    // The command writes to the descriptors itself.
    stdout: true,
    stderr: true,
  });
  for (const signal of SIGNALS) forward(signal, worker);
  const mostBytes = Math.max(LEAST_MEGABYTES, TOLERANCE * memoryLimit) * MEGABYTE;
  await new Promise((_, reject) => {
    worker.on("error", reject).on("exit", (code) => process.exit(code));
    setInterval(() => {
      const isLate = Date.now() > deadline[0] + GRACE_MILLISECONDS;
      if (!isLate && process.memoryUsage.rss() <= mostBytes) return;
      throw new OverBudget(
        `the --${isLate ? "time" : "memory"}-limit ran out while reading or writing`,
      );
    }, POLL_MILLISECONDS);
  });
}

function screenOf(descriptor: number, stream: () => NodeJS.WriteStream): Screen {
  // A stream is slow to make.
  if (!fstatSync(descriptor).isCharacterDevice()) return {};
  const { isTTY, columns, rows } = stream();
  return { isTTY, columns, rows };
}

/** Only the main thread gets signals. One that the command does not handle in time has its usual effect. */
function forward(signal: NodeJS.Signals, worker: Worker): void {
  // Windows raises SIGHUP when its console is closed, but cannot send it.
  const last = process.platform === "win32" ? "SIGTERM" : signal;
  const die = (): void => void process.removeAllListeners(signal).kill(process.pid, last);
  process.on(signal, () => {
    const timer = setTimeout(die, GRACE_MILLISECONDS);
    worker.once("message", (isHandled) => (isHandled ? clearTimeout(timer) : die()));
    worker.postMessage(signal);
  });
}

function serve(timeLimit: number | undefined): void {
  const { deadline, screens, input } = workerData as Handover;
  setTimeLimit(timeLimit, deadline);
  standardInput.bytes = input;
  Object.assign(process.stdout, screens[0]);
  Object.assign(process.stderr, screens[1]);
  parentPort
    ?.on("message", (signal: NodeJS.Signals) =>
      parentPort?.postMessage(process.emit(signal, signal)),
    )
    .unref();
}
