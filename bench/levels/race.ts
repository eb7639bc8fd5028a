/** Times the solver on one map, to a proof and to any plan, and then the peer on the same core. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../src/system/package.js";
import { makeAnswer } from "../../src/levels/formats/answer.js";
import type { Puzzle } from "../../src/levels/rules/puzzle.js";
import type { Solution } from "../../src/levels/solution.js";
import { judgeAnswer } from "../../src/levels/verify/judge.js";
import type { HardMap } from "./hard-maps.js";
import { PEER_TASK, type PeerResult, peerResult, removePlan } from "./peer.js";
import { type PinnedRun, runPinned } from "./pinned.js";
import { GETAWAY } from "./timing.js";

export const SECONDS = 10;
export const MEGABYTES = 500;

/** The command prints a plan only when it stops, so it is stopped after each of these in turn. */
const PLAN_SECONDS = [0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.5, 3, 6];

export interface Entrant extends HardMap {
  readonly puzzle: Puzzle;
}

/** Milliseconds of the whole process. Infinity if it did not get there. */
export interface Times {
  readonly proof: number;
  readonly plan: number;
}

export interface Race {
  readonly solution: Solution;
  readonly megabytes: number;
  readonly own: Times;
  /** Undefined for a configuration that was stopped. */
  readonly peer?: { readonly lmcut?: PeerResult; readonly lama?: PeerResult };
}

export async function race(entrant: Entrant, core: number, driver?: string): Promise<Race> {
  const folder = await mkdtemp(join(tmpdir(), "getaway-bench-"));
  try {
    await writeFile(join(folder, "case.txt"), entrant.text);
    const track = new Track(entrant, core, folder);
    const solved = await track.runSolver();
    return { ...solved, peer: driver ? await track.runPeer(driver, solved) : undefined };
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** When the peer had a proof, and when a plan that meets P, by the faster configuration. */
export function peerTimes({ lmcut, lama }: NonNullable<Race["peer"]>): Times {
  const first = (...results: (PeerResult | undefined)[]): number =>
    Math.min(...results.map((it) => (it?.meetsChance ? it.milliseconds : Infinity)));
  return {
    proof: first(lmcut, lama?.effort === null ? lama : undefined),
    plan: first(...[lmcut, lama].filter((it) => it?.effort !== null)),
  };
}

class Track {
  constructor(
    private readonly entrant: Entrant,
    private readonly core: number,
    private readonly folder: string,
  ) {}

  async runSolver(): Promise<Race> {
    const { solution, milliseconds, megabytes } = await this.solve(SECONDS);
    let plan = solution.plan ? milliseconds : Infinity;
    for (const seconds of solution.plan ? PLAN_SECONDS : []) {
      if (1000 * seconds >= plan) break;
      const short = await this.solve(seconds);
      if (!short.solution.plan) continue;
      plan = Math.min(plan, short.milliseconds);
      break;
    }
    const isProven = solution.status !== "unknown" && megabytes <= MEGABYTES;
    return { solution, megabytes, own: { proof: isProven ? milliseconds : Infinity, plan } };
  }

  /** Unless it is given a limit, each configuration runs only while it could still come first. */
  async runPeer(driver: string, { own, solution }: Race): Promise<Race["peer"]> {
    const { entrant, core, folder } = this;
    await this.getaway(["pddl", "case.txt", "."]);
    const run = async (args: string[], toBeat: number): Promise<PeerResult | undefined> => {
      const given = process.env.FAST_DOWNWARD_SECONDS;
      const most = given ? 1000 * Number(given) : Math.min(toBeat, 1000 * SECONDS);
      removePlan(folder);
      const ended = await runPinned(core, [driver, ...args], { most, cwd: folder });
      return ended.isLate ? undefined : peerResult(ended, folder, entrant.puzzle);
    };
    const lmcut = await run([...PEER_TASK, "--search", "astar(lmcut())"], own.proof);
    const lama = await run(["--alias", "lama-first", ...PEER_TASK], Math.min(own.plan, own.proof));
    for (const result of [lmcut, lama]) {
      if (!result) continue;
      const effort = result.effort ?? Infinity;
      const lower = result === lmcut || effort === Infinity ? effort : 0;
      const upper = result.meetsChance ? effort : Infinity;
      this.checkBounds("the peer", { lower, upper }, entrant);
      this.checkBounds("the peer", { lower, upper }, boundsOf(solution));
    }
    return { lmcut, lama };
  }

  private async solve(
    seconds: number,
  ): Promise<{ solution: Solution; milliseconds: number; megabytes: number }> {
    const { name, puzzle } = this.entrant;
    const limits = ["--time-limit", String(seconds), "--memory-limit", String(MEGABYTES)];
    const { outputs, milliseconds } = await this.getaway([
      "solve",
      "--json",
      ...limits,
      "case.txt",
    ]);
    const solution = JSON.parse(outputs[0]) as Solution;
    const { verdict } = judgeAnswer(puzzle, makeAnswer(solution));
    if (!verdict.ok) throw new Error(`${name}: ${verdict.message}`);
    this.checkBounds("the solver", boundsOf(solution), this.entrant);
    return { solution, milliseconds, megabytes: Number(outputs[2]) / 1024 };
  }

  private async getaway(args: readonly string[]): Promise<PinnedRun> {
    const { name, rules } = this.entrant;
    const node = [process.execPath, "-r", packagePath("bench/levels/peak.cjs")];
    const command = [...node, GETAWAY, ...args, ...(rules ? ["--rules", rules] : [])];
    const run = await runPinned(this.core, command, { cwd: this.folder });
    if (run.status === 0 || run.status === 3) return run;
    throw new Error(`${name}: getaway ${args.join(" ")} failed: ${run.outputs[1]}`);
  }

  /** A time for a wrong answer would mean nothing. */
  private checkBounds(who: string, found: Interval, known: Interval): void {
    if (found.lower <= known.upper && known.lower <= found.upper) return;
    const [said, listed] = [found, known].map(({ lower, upper }) => `${lower} to ${upper}`);
    throw new Error(`${this.entrant.name}: ${who} puts the least effort at ${said}, not ${listed}`);
  }
}

type Interval = Pick<HardMap, "lower" | "upper">;

function boundsOf({ lowerBound, effort }: Solution): Interval {
  return { lower: lowerBound ?? Infinity, upper: effort ?? Infinity };
}
