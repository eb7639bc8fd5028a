/** The table of searches, and the rule by which they share the time and the memory. */
import { Sweep } from "./engines/sweep/sweep.js";
import type { Attempt, Run } from "./run.js";
import { aStar } from "./searches/a-star.js";
import { constrained } from "./searches/constrained.js";
import { greedy } from "./searches/greedy.js";
import { anyWayOut, tourOfLandmarks } from "./searches/keyed.js";
import { planTours } from "./searches/planner/planner.js";
import { prove } from "./searches/prover/prover.js";
import { ground, prune } from "./searches/prune.js";
import { refuteSuspects } from "./searches/refuter.js";
import { sweepEffort, sweepPenalised, sweepRisk } from "./searches/sweeps.js";
import { shortestTour } from "./searches/tours/branch-and-cut.js";
import { exhaust, uniformCost } from "./searches/uniform-cost.js";
import { type Memory, OutOfMemory } from "./stores/memory.js";
import type { Trait } from "./task/traits.js";
import { inTurns, until, type Work } from "./work.js";

type Share = (run: Run, ended: ReadonlySet<string>) => number;

type Row = {
  readonly name: string;
  /** It runs only on a task that has all of these. */
  readonly assumes: readonly Trait[];
  /** It waits until the row of this name has ended. */
  readonly after?: string;
  /** Its share of the time just now. With 0 it waits. The default is 1. */
  readonly share?: Share;
  /** Its head start when it stops waiting, in units of work for each unit of its share. It may be negative. */
  readonly lead?: (run: Run) => number;
  /**
   * The share of the spare memory that it may use. If that runs out, the other rows go on. It must then
   * wait for "ground", which grounds the whole task. If a row without this runs out, all end.
   */
  readonly memory?: number;
} & (
  | { readonly proves: (run: Run, memory: Memory) => Work }
  | { readonly offers: (attempt: Attempt, memory: Memory) => Work }
);

const SWEEPS: readonly Trait[] = Sweep.ASSUMES;
const KEYS: readonly Trait[] = ["keys", "inert goals"];
const TOURS: readonly Trait[] = ["monotone", "goals", "inert goals"];

/** A sweep of risk alone finds a first plan within P, or proves that there is none. */
function riskShare({ ledger, sweeps, aim }: Run, ended: ReadonlySet<string>): number {
  if (aim !== "cheapest") return 1;
  if (ledger.best || ledger.limit.risk === Infinity) return 0;
  const binds = ledger.plans.length > 0 || sweeps.easiestRisk > ledger.limit.risk;
  if (binds && sweeps.isStruggling) return 8;
  return ended.has("penalised") ? 2 : 1 / 32;
}

/** Mutexes take time in proportion to the square of a level's size, so a long level with coins goes on without. */
function isLongTour({ task }: Run): boolean {
  return task.goals.length > 0 && task.edgeCount > 10_000;
}

/** A late start, by about as long as the planner takes where its first try succeeds. */
function afterFirstPlan({ task }: Run): number {
  return -(task.map.cells.length + 8 * task.goals.length);
}

/** Once there is a plan, a better one is worth most to branch and cut, which can often prove it at once. */
function plannerShare(run: Run, ended: ReadonlySet<string>): number {
  if (!run.ledger.best) return 16;
  return ended.has("tour") || isLongTour(run) ? 1 / 6 : 2;
}

function oncePruned(share: Share): Share {
  return (run, ended) => (ended.has("prune") || isLongTour(run) ? share(run, ended) : 0);
}

export const PORTFOLIO: readonly Row[] = [
  { name: "effort", assumes: SWEEPS, proves: sweepEffort },
  { name: "penalised", assumes: SWEEPS, after: "effort", proves: sweepPenalised },
  {
    name: "risk",
    assumes: SWEEPS,
    share: riskShare,
    lead: () => -16_000,
    proves: sweepRisk,
  },
  {
    name: "constrained",
    assumes: SWEEPS,
    after: "penalised",
    share: ({ ledger, sweeps, aim }) =>
      Number(!!(sweeps.safest ?? (aim === "cheapest" && ledger.best))),
    proves: constrained,
  },
  {
    name: "shut in",
    assumes: SWEEPS,
    share: ({ sweeps, task, tuning }) =>
      tuning.exhaustive && sweeps.waste > 0 && !task.mutexes && !sweeps.easiest ? 1 / 2 : 0,
    lead: () => 4000,
    proves: exhaust,
  },
  {
    name: "ground",
    assumes: ["monotone"],
    share: ({ sweeps, task }) => (sweeps.isStruggling || task.goals.length > 0 ? 4 : 0),
    lead: () => 5000,
    proves: ground,
  },
  {
    name: "prune",
    assumes: ["monotone"],
    after: "ground",
    share: (run) => (isLongTour(run) ? 1 / 4 : 4),
    lead: (run) => (run.task.goals.length > 0 ? 8 * afterFirstPlan(run) : 5000),
    proves: prune,
  },
  {
    name: "greedy",
    assumes: SWEEPS,
    after: "prune",
    share: ({ sweeps }) => Number(!sweeps.easiest),
    memory: 1 / 4,
    proves: greedy,
  },
  {
    name: "A*",
    assumes: SWEEPS,
    after: "greedy",
    // Like the mutexes, it is only for maps that are not too large. Most end before it starts.
    share: ({ sweeps, task }) => (task.mutexes && !sweeps.easiest ? 1 / 3 : 0),
    lead: ({ tuning }) => -12 * tuning.wasteBeforeHelp,
    memory: 1 / 4,
    proves: aStar,
  },
  {
    name: "tour",
    assumes: TOURS,
    after: "ground",
    share: oncePruned(({ ledger }) => (ledger.best ? 24 : 1)),
    lead: afterFirstPlan,
    memory: 1 / 2,
    proves: shortestTour,
  },
  {
    name: "prover",
    assumes: TOURS,
    after: "ground",
    share: oncePruned(() => 1),
    lead: afterFirstPlan,
    memory: 15 / 16,
    proves: prove,
  },
  {
    name: "planner",
    assumes: TOURS,
    after: "ground",
    share: oncePruned(plannerShare),
    memory: 1,
    offers: planTours,
  },
  {
    name: "suspects",
    assumes: TOURS,
    after: "prune",
    share: ({ ledger, hints }) => (hints.suspects && !ledger.best ? 2 : 0),
    memory: 1,
    proves: refuteSuspects,
  },
  { name: "stages", assumes: KEYS, proves: anyWayOut },
  { name: "landmarks", assumes: KEYS, after: "stages", proves: tourOfLandmarks },
];

/** For a task on which no row of the portfolio is sure to settle the question. */
const LAST_RESORT: Row = { name: "plain", assumes: [], proves: uniformCost };

/** When a row has run out of memory and no other that proves is left, those that offer go on for this long. */
const LAST_WORK = 5_000_000;

/** How far the rows of a run have got. */
interface Progress {
  readonly ended: Set<string>;
  isStarved: boolean;
}

function* runRow(row: Row, run: Run, progress: Progress): Work {
  const { memory } = run.task;
  const search = "proves" in row ? row.proves : row.offers;
  try {
    yield* memory.lend((part) => search(run, part), row.memory && row.memory * memory.spare);
  } catch (error) {
    if (!(error instanceof OutOfMemory) || row.memory === undefined) throw error;
    progress.isStarved = true;
  }
  progress.ended.add(row.name);
}

/** Runs the rows that fit a task in turns. The caller stops it when the ledger is settled. */
export function* runPortfolio(run: Run, portfolio = PORTFOLIO): Work<never> {
  const { task } = run;
  const fitting = portfolio.filter(({ assumes }) => task.has(assumes));
  const rows = [SWEEPS, TOURS, KEYS].some((it) => task.has(it))
    ? fitting
    : [...fitting, LAST_RESORT];
  const ended = new Set<string>();
  const progress = { ended, isStarved: false };
  const shareOf = ({ name, after, share }: Row): number =>
    ended.has(name) || (after && !ended.has(after)) ? 0 : (share?.(run, ended) ?? 1);
  const turns = rows.map((row) => ({
    work: runRow(row, run, progress),
    share: () => shareOf(row),
    lead: row.lead?.(run),
  }));
  let lastProving = 0;
  const isOver = (done: number): boolean => {
    if (!progress.isStarved || rows.some((row) => "proves" in row && shareOf(row) > 0))
      lastProving = done;
    return done - lastProving > LAST_WORK;
  };
  yield* until(isOver, inTurns(turns));
  throw progress.isStarved ? new OutOfMemory() : new Error("no search is left to settle the level");
}
