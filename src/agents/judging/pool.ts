import { availableParallelism } from "node:os";
import type { BundledName } from "../../maze/agent/bundled.js";
import { judge, type Judging, outOfTime } from "../../maze/judging/judge.js";
import { type GameWorker, workerOn } from "../../maze/judging/loop.js";
import type { Played } from "../../maze/referee/match.js";
import type { AgentCommand } from "../agent-lookup.js";
import type { ProcessOptions } from "../agent-process.js";
import { packagePath } from "../../system/package.js";
import { ProcessChannel } from "../process-channel.js";
import { Watchdog } from "../../system/process/watchdog.js";
import type { MazeTask } from "./game-worker.js";

export interface PoolOptions extends ProcessOptions {
  readonly jobs: number;
  /** Seconds for all the games together. */
  readonly totalTime?: number;
  /** An agent whose games so far take this many times their share of that time is stopped at once. */
  readonly tooSlow?: number;
}

/**
 * Judges an agent, `jobs` games at a time. Ours runs on worker threads, unless it has a sandbox, a
 * wrapper or a memory limit, which only a subprocess can have.
 */
export async function judgeAgent(
  command: AgentCommand,
  options: PoolOptions,
  judging: Judging,
): Promise<boolean> {
  if (command.bundled && !command.wrappers?.length) {
    const { BUNDLED_AGENTS } = await import("../../maze/agent/bundled.js");
    const name = command.words.join(" ");
    if (Object.hasOwn(BUNDLED_AGENTS, name))
      return onThreads(name as BundledName, options, judging);
  }
  const worker = (): GameWorker => workerOn(new ProcessChannel(command, options));
  return judgeInTime(Array.from({ length: options.jobs }, worker), options, judging);
}

function judgeInTime(
  workers: readonly GameWorker[],
  { totalTime, startTime, tooSlow = Infinity }: PoolOptions,
  judging: Judging,
): Promise<boolean> {
  if (totalTime === undefined) return judge(workers, judging);
  const underWay = new Set<(game: Played) => void>();
  let [isOver, begun, elapsed] = [false, 0, 0];
  const endRun = (): void => {
    isOver = true;
    for (const end of underWay) end(outOfTime(totalTime));
  };
  const watchdog = new Watchdog(totalTime, endRun);
  const pace = new Watchdog(1, () => {
    if (++elapsed > startTime + (tooSlow * totalTime * begun) / judging.run.mazes) endRun();
    pace.allow(1);
  });
  watchdog.allow(totalTime);
  pace.allow(1);
  const timed = (worker: GameWorker): GameWorker => ({
    play: (setup, options) =>
      new Promise((resolve, reject) => {
        if (isOver) return resolve(outOfTime(totalTime));
        begun++;
        underWay.add(resolve);
        void worker
          .play(setup, options)
          .then(resolve, reject)
          .then(() => underWay.delete(resolve));
      }),
    close: () => worker.close(),
  });
  return judge(workers.map(timed), judging).finally(() => (watchdog.stop(), pace.stop()));
}

async function onThreads(
  agent: BundledName,
  options: PoolOptions,
  judging: Judging,
): Promise<boolean> {
  const { Tinypool } = await import("tinypool");
  const threads = Math.min(options.jobs, judging.run.mazes, availableParallelism());
  // Queue a second game on each thread, so that it does not idle while a result is handled.
  const depth = 2;
  const pool = new Tinypool({
    filename: packagePath("dist/bin/maze-worker.js"),
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: depth,
  });
  const worker: GameWorker = {
    play: (setup, options) =>
      pool.run({ agent, setup, options } satisfies MazeTask) as Promise<Played>,
    close: () => Promise.resolve(undefined),
  };
  return judgeInTime(Array<GameWorker>(threads * depth).fill(worker), options, judging).finally(
    () => pool.destroy(),
  );
}
