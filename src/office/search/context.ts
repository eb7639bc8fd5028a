import type { OfficeMap } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import type { SweptBounds } from "./bounds/lagrangian.js";
import { ExhaustiveSearch } from "./forward/exhaustive.js";
import { Graph, OUTSIDE } from "./graph/graph.js";
import type { Objective } from "./graph/objective.js";
import { Memory } from "./stores/memory.js";
import { ExpansionLimits } from "./sweep/expansion-limits.js";
import { allows, type Limit, makePlan, type Plan } from "./plans.js";
import { RadiusAbstraction } from "./regression/abstraction.js";
import { replayEdges } from "./graph/replay.js";
import { lagrangianCosts, type CostFunction, wholeEffort } from "./bounds/cost-function.js";
import type { SearchOptions } from "./search.js";
import { PairBound } from "./pairs/pair-bound.js";
import { Sweep } from "./sweep/sweep.js";
import { SLICE, type Task } from "./task.js";

/** No answer depends on these, only speed. Tests set them low, to reach what is otherwise rare. */
export interface Tuning {
  /** The first radius of the abstraction. */
  readonly radius: number;
  /** The first expansion limit of a regression. */
  readonly expansions: number;
  /** Whether to try an exhaustive search when sweeps repeat. */
  readonly exhaustive: boolean;
  /** How much work sweeps may waste before other searches join in. */
  readonly wasteBeforeHelp: number;
  /** How much they may work before the costs of pairs are computed, as a share of the work of that. */
  readonly waitForPairs: number;
}

export interface ContextOptions extends SearchOptions {
  readonly tuning?: Tuning;
  /** The default is the level's own end. */
  readonly objective?: Objective;
}

/** The larger the map, the more a second sweep costs, so the higher the first one's limit. */
function tuningFor({ cells }: OfficeMap): Tuning {
  return {
    radius: 2,
    expansions: Math.min(50, 8 + Math.sqrt(cells.length) / 3),
    exhaustive: true,
    wasteBeforeHelp: 3000 + 2 * cells.length,
    waitForPairs: 0.3,
  };
}

/** Most escapees who are shut in have fewer states than this. */
const LEAST_STATES = 1000;

/** After this many sweeps, and at each doubling, a conservative sweep looks for any plan. */
const SWEEPS_BEFORE_ANY_PLAN = 3;

/**
 * The cheapest plan under a cost function, if one costs little enough, and the sweep that proved
 * it.
 */
export interface Cheapest {
  readonly plan?: Plan;
  readonly sweep: Sweep;
}

/**
 * What the searches of one puzzle share: its graph so far, the bounds, and the legal plans found.
 */
export class SearchContext {
  readonly graph: Graph;
  readonly abstraction: RadiusAbstraction;
  readonly limits: ExpansionLimits;
  /** One for each cost function that has been swept as far as the outside. */
  readonly bounds: SweptBounds[] = [];
  readonly plans: Plan[] = [];
  /** The risk of the plan of least effort, as far as sweeps that ended in guesses can tell. */
  easiestRisk = 0;
  /** The optimistic sweeps that may be run further. */
  private readonly live = new Set<Sweep>();
  private pastLabels = 0;
  /** The work of the sweeps that ended in guesses, and of those that followed them. */
  private waste = 0;
  /** For each cost function, the best lower bound on getting out that a search has reported. */
  private readonly floors = new Map<CostFunction, number>();
  readonly tuning: Tuning;
  private exhaustive?: ExhaustiveSearch;

  constructor({ map, actions, chance }: Puzzle, options: ContextOptions) {
    this.tuning = options.tuning ?? tuningFor(map);
    this.graph = new Graph(
      map,
      actions,
      chance,
      new Memory(options.memoryBytes),
      options.objective,
    );
    this.abstraction = new RadiusAbstraction(this.graph, this.tuning.radius);
    this.limits = new ExpansionLimits(this.abstraction, this.tuning.expansions);
  }

  get isStruggling(): boolean {
    return this.waste >= this.tuning.wasteBeforeHelp;
  }

  get labels(): number {
    let labels = this.pastLabels + (this.exhaustive?.states.count ?? 0);
    for (const sweep of this.live) labels += sweep.labels;
    return labels;
  }

  /** The known plan of least effort within a limit. */
  best(limit: Limit): Plan | undefined {
    let best: Plan | undefined;
    for (const plan of this.plans) {
      if (plan.effort < (best?.effort ?? Infinity) && allows(limit, plan.chance)) best = plan;
    }
    return best;
  }

  /** What the searches have proven of the effort of any plan within a limit. */
  leastEffort(limit: Limit): number {
    for (const sweep of this.live) this.noteSweep(sweep);
    let least = 0;
    for (const [costFunction, floor] of this.floors) {
      if (costFunction.perEffort > 0)
        least = Math.max(least, costFunction.leastEffort(floor, limit.risk));
    }
    return wholeEffort(least);
  }

  /**
   * The cheapest plan that costs at most `most`. If a sweep's plan depends on guessed places, their
   * expansion limits are raised and the sweep is repeated, until a plan depends on none.
   */
  *cheapest(costFunction: CostFunction, most = Infinity): Task<Cheapest> {
    const pairs = new PairBound(this.graph, costFunction, this.tuning.waitForPairs);
    for (let sweeps = 1; ; sweeps++) {
      const sweep = new Sweep(this.graph, costFunction, this.limits, "optimistic", pairs);
      this.live.add(sweep);
      for (const work of sweep.run(most, "at the outside")) {
        yield work;
        if (sweeps > 1) this.waste += work;
        yield* pairs.keepUp(sweep.lowerBounds, work, most);
      }
      if (!sweep.open.isSettled(OUTSIDE)) return { sweep };
      const { edges, guesses } = sweep.trace();
      if (guesses.length === 0) {
        this.bounds.push({ costFunction, bounds: [sweep.bound, pairs] });
        return { sweep, plan: this.keep(edges) };
      }
      // A later sweep has been counted as it ran, but for its last slice.
      this.waste += sweeps > 1 ? SLICE : sweep.work;
      if (costFunction.perRisk === 0) this.easiestRisk = this.planOf(edges).risk;
      if (yield* this.isShutIn()) return { sweep };
      pairs.learn(sweep.lowerBounds);
      yield* pairs.keepUp(sweep.lowerBounds, 0, most);
      this.retire(sweep);
      sweep.lowerBounds.release();
      if (Number.isInteger(Math.log2(sweeps / SWEEPS_BEFORE_ANY_PLAN)))
        yield* this.findAnyPlan(costFunction, most, pairs);
      this.limits.refine(guesses);
    }
  }

  /** The cheapest plan under a Lagrange multiplier. */
  *cheapestAt(multiplier: number): Task<Plan | undefined> {
    const { plan, sweep } = yield* this.cheapest(lagrangianCosts(this.graph.actions, multiplier));
    this.retire(sweep);
    return plan;
  }

  /** Frees a sweep that will not be run further. Its lower bounds stay. */
  retire(sweep: Sweep): void {
    this.noteSweep(sweep);
    this.pastLabels += sweep.labels;
    this.live.delete(sweep);
    sweep.release();
  }

  /** Keeps the plan that some legal edges make. No plan is ever shown without this replay. */
  keep(edges: readonly number[]): Plan {
    const { graph } = this;
    if (replayEdges(graph, edges).failed.length > 0)
      throw new Error("the search made an illegal plan");
    const plan = this.planOf(edges);
    this.plans.push(plan);
    return plan;
  }

  private planOf(edges: readonly number[]): Plan {
    return makePlan(edges.map((edge) => this.graph.actions[this.graph.action(edge)]));
  }

  /** Records that no plan costs less than this. */
  noteFloor(costFunction: CostFunction, floor: number): void {
    this.floors.set(costFunction, Math.max(floor, this.floors.get(costFunction) ?? 0));
  }

  private noteSweep({ lowerBounds }: Sweep): void {
    this.noteFloor(lowerBounds.costFunction, lowerBounds.at(OUTSIDE));
  }

  /** Goes on with the exhaustive search, for about as long as a sweep takes. */
  private *isShutIn(): Task<boolean> {
    if (!this.tuning.exhaustive || this.graph.pairs) return false;
    this.exhaustive ??= new ExhaustiveSearch(this.graph);
    yield* this.exhaustive.run(Math.max(this.graph.factCount, LEAST_STATES));
    return this.exhaustive.isShutIn;
  }

  /** One conservative sweep. It keeps the plan that it finds, if one costs at most `most`. */
  *findAnyPlan(costFunction: CostFunction, most: number, pairs?: PairBound): Task {
    const sweep = new Sweep(this.graph, costFunction, this.limits, "conservative", pairs);
    yield* sweep.run(most, "at the outside");
    const edges = sweep.open.isSettled(OUTSIDE) ? sweep.trace().edges : undefined;
    if (edges && replayEdges(this.graph, edges).failed.length === 0) this.keep(edges);
    this.pastLabels += sweep.labels;
    sweep.release();
    sweep.lowerBounds.release();
  }
}
