/** Starts the workers, and gives the page proxies for their engines. */
import { proxy, type Remote, wrap } from "comlink";
import type { MazeEngine } from "./maze-engine.js";
import mazeWorker from "./maze.worker.ts?address";
import officeWorker from "./office.worker.ts?address";
import type { OfficeEngine } from "./office-engine.js";

/** The worker starts at the first call, so the maze page alone never loads it. */
export function startOfficeEngine(onError: () => void): OfficeEngine {
  let started: Remote<OfficeEngine> | undefined;
  const remote = (): Remote<OfficeEngine> => {
    if (started) return started;
    const worker = new Worker(officeWorker, { type: "module" });
    worker.addEventListener("error", onError);
    return (started = wrap<OfficeEngine>(worker));
  };
  return {
    solve: (puzzle, report, resuming) => remote().solve(puzzle, proxy(report), resuming),
    check: (puzzle, lane) => remote().check(puzzle, lane),
    explain: (puzzle) => remote().explain(puzzle),
    frontier: (puzzle, report) => remote().frontier(puzzle, proxy(report)),
    softlocks: (puzzle, report) => remote().softlocks(puzzle, proxy(report)),
    hint: (done, start) => remote().hint(done, start),
    generate: (request) => remote().generate(request),
    stop: () => remote().stop(),
  };
}

export function startMazeEngine(onError: () => void): MazeEngine {
  const worker = new Worker(mazeWorker, { type: "module" });
  worker.addEventListener("error", onError);
  return wrap<MazeEngine>(worker);
}
