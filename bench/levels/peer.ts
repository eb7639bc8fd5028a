/** Times the planner Fast Downward, which the environment variable FAST_DOWNWARD names. */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { meets, chanceOf } from "../../src/levels/rules/chance.js";
import type { Puzzle } from "../../src/levels/rules/puzzle.js";
import { effortOf } from "../../src/levels/rules/replay.js";
import { puzzleOf } from "../../src/levels/solve.js";
import { GETAWAY, inScratchFolder, median, repeat, timed } from "./timing.js";

export const PEER_SECONDS = Number(process.env.FAST_DOWNWARD_SECONDS ?? 60);
export const HEURISTICS = ["lmcut", "hmax"];

export const PEER_TASK = ["--overall-memory-limit", "4G", "domain.pddl", "problem.pddl"];
const PLAN_FILE = "sas_plan";

/** Its exit codes for a task with no plan. A* that runs out of states ends with the last. */
const UNSOLVABLE = [10, 11, 12];
/** Its exit codes for running out of memory or time. */
const GAVE_UP = [20, 21, 22, 23, 24];

/** Runs longer than this are not repeated. */
const REPEAT_MILLISECONDS = 10_000;

export interface PeerResult {
  readonly milliseconds: number;
  /** Null for no way out. */
  readonly effort: number | null;
  /** The planner cannot be told P, so its plan may be too risky. */
  readonly meetsChance: boolean;
}

/** The driver script, given itself or its folder. */
export function findPeer(): string | undefined {
  const named = process.env.FAST_DOWNWARD;
  if (!named) return undefined;
  const isFolder = existsSync(named) && statSync(named).isDirectory();
  const driver = resolve(named, isFolder ? "fast-downward.py" : "");
  if (!existsSync(driver)) throw new Error(`FAST_DOWNWARD: there is no ${driver}`);
  return driver;
}

/** Translation and search together, for each heuristic; undefined where it gave up. */
export function measurePeer(driver: string, file: string): (PeerResult | undefined)[] {
  return inScratchFolder((folder) => {
    execFileSync(process.execPath, [GETAWAY, "pddl", file, folder], { stdio: "ignore" });
    return HEURISTICS.map((heuristic) => {
      const run = (): PeerResult | undefined => runPeer(driver, heuristic, folder, file);
      const first = run();
      if (!first || first.milliseconds > REPEAT_MILLISECONDS) return first;
      const times = [first, ...repeat(2, run)].map((it) => it?.milliseconds ?? Infinity);
      return { ...first, milliseconds: median(times) };
    });
  });
}

function runPeer(
  driver: string,
  heuristic: string,
  folder: string,
  file: string,
): PeerResult | undefined {
  removePlan(folder);
  const limit = ["--overall-time-limit", `${PEER_SECONDS}s`];
  const args = [...limit, ...PEER_TASK, "--search", `astar(${heuristic}())`];
  const run = timed(() => spawnSync(driver, args, { cwd: folder, stdio: "ignore" }));
  return peerResult(run, folder, puzzleOf(readFileSync(file, "utf8"), {}));
}

export function removePlan(folder: string): void {
  rmSync(join(folder, PLAN_FILE), { force: true });
}

/** What a run in `folder` found. Undefined if it gave up. */
export function peerResult(
  { status, milliseconds }: { status: number | null; milliseconds: number },
  folder: string,
  { actions, chance }: Puzzle,
): PeerResult | undefined {
  if (GAVE_UP.includes(status ?? -1)) return undefined;
  if (UNSOLVABLE.includes(status ?? -1)) return { milliseconds, effort: null, meetsChance: true };
  if (status !== 0) throw new Error(`Fast Downward ended with ${status}`);
  const steps = [...readFileSync(join(folder, PLAN_FILE), "utf8").matchAll(/^\(a(\d+)/gm)];
  const plan = steps.map(([, number]) => actions[Number(number) - 1]);
  return { milliseconds, effort: effortOf(plan), meetsChance: meets(chanceOf(plan), chance) };
}
