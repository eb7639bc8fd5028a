import type { BundledName } from "../../maze/agent/bundled.js";
import { judge, type Judging } from "../../maze/judging/judge.js";
import { type GameWorker, workerOn } from "../../maze/judging/loop.js";
import type { Played } from "../../maze/referee/match.js";
import type { AgentCommand } from "../process/agent-lookup.js";
import type { ProcessOptions } from "../process/agent-process.js";
import { packagePath } from "../package.js";
import { ProcessChannel } from "../process/process-channel.js";
import type { MazeTask } from "./game-worker.js";

export interface PoolOptions extends ProcessOptions {
  readonly jobs: number;
}

/** Judges an agent, `jobs` games at a time: ours on worker threads, any other as subprocesses. */
export async function judgeAgent(
  command: AgentCommand,
  options: PoolOptions,
  judging: Judging,
): Promise<boolean> {
  if (command.bundled) {
    const { BUNDLED_AGENTS } = await import("../../maze/agent/bundled.js");
    const name = command.words.join(" ");
    if (Object.hasOwn(BUNDLED_AGENTS, name))
      return onThreads(name as BundledName, options, judging);
  }
  const worker = (): GameWorker => workerOn(new ProcessChannel(command, options));
  return judge(Array.from({ length: options.jobs }, worker), judging);
}

async function onThreads(
  agent: BundledName,
  { jobs }: PoolOptions,
  judging: Judging,
): Promise<boolean> {
  const { Tinypool } = await import("tinypool");
  const threads = Math.min(jobs, judging.run.mazes);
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
  return judge(Array<GameWorker>(threads * depth).fill(worker), judging).finally(() =>
    pool.destroy(),
  );
}
