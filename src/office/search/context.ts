import type { OfficeMap } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import type { Arrivals } from "./bounds/lower-bounds.js";
import { Flood } from "./forward/exhaustive.js";
import { Graph, OUTSIDE } from "./graph/graph.js";
import { Memory } from "./stores/memory.js";
import { Patience } from "./sweep/expansion-limits.js";
import { allows, type Limit, makePlan, type Plan } from "./plans.js";
import { NearbyRecall, replayEdges } from "./regression/abstraction.js";
import { mixedScale, type Scale, wholeEffort } from "./bounds/cost-function.js";
import type { SearchOptions } from "./search.js";
import { Sweep } from "./sweep/sweep.js";
import type { Task } from "./task.js";

/** No answer depends on these, only speed. Tests set them low, to reach what is otherwise rare. */
export interface Tuning {
  /** How far from a cell a label at first recalls that it must be whole. */
  readonly radius: number;
  /** How many labels an inquiry may at first expand. */
  readonly patience: number;
  readonly flood: boolean;
}

export interface SurveyOptions extends SearchOptions {
  readonly tuning?: Tuning;
}

/** The larger the map, the dearer a second sweep, and so the more patience the first one has. */
function tuningFor({ cells }: OfficeMap): Tuning {
  return { radius: 2, patience: Math.min(50, 8 + Math.sqrt(cells.length) / 3), flood: true };
}

/** After this many sweeps on one scale the proof may be long, so a plan to show is worth a sweep. */
const SWEEPS_BEFORE_WARY = 3;

/** The cheapest plan on one scale, if any costs little enough, and the sweep that proved it. */
export interface Cheapest {
  readonly plan?: Plan;
  readonly sweep: Sweep;
}

/** All that is known about a puzzle: its graph so far, bounds on several scales, and legal plans. */
export class Survey {
  readonly graph: Graph;
  readonly recall: NearbyRecall;
  readonly patience: Patience;
  /** One for each scale that has been swept to the end. */
  readonly bounds: Arrivals[] = [];
  readonly plans: Plan[] = [];
  /** The hopeful sweeps that may be run further. */
  private readonly live = new Set<Sweep>();
  private pastLabels = 0;
  /** For each scale, the best lower bound on the cost of getting out, apart from live sweeps. */
  private readonly floors = new Map<Scale, number>();
  private readonly tuning: Tuning;
  private flood?: Flood;

  constructor({ map, actions, chance }: Puzzle, options: SurveyOptions) {
    this.tuning = options.tuning ?? tuningFor(map);
    this.graph = new Graph(map, actions, chance, new Memory(options.memoryBytes));
    this.recall = new NearbyRecall(this.graph, this.tuning.radius);
    this.patience = new Patience(this.recall, this.tuning.patience);
  }

  get labels(): number {
    let labels = this.pastLabels + (this.flood?.states.count ?? 0);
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

  /** What the sweeps have proven of the effort of any plan within a limit. */
  leastEffort(limit: Limit): number {
    for (const sweep of this.live) this.noteFloor(sweep);
    let least = 0;
    for (const [scale, floor] of this.floors) {
      if (scale.perEffort > 0) least = Math.max(least, scale.leastEffort(floor, limit.risk));
    }
    return wholeEffort(least);
  }

  /** Sweeps again and again, with more patience where it was short, until no guess matters. */
  *cheapest(scale: Scale, most = Infinity): Task<Cheapest> {
    for (let sweeps = 1; ; sweeps++) {
      const sweep = new Sweep(this.graph, scale, this.patience, "hopeful");
      this.live.add(sweep);
      yield* sweep.run(most, "at the outside");
      if (!sweep.agenda.isSettled(OUTSIDE)) return { sweep };
      const { edges, guesses } = sweep.trace();
      if (guesses.length === 0) {
        this.bounds.push(sweep.arrivals);
        return { sweep, plan: this.keep(edges) };
      }
      if (yield* this.isShutIn(sweep.labels)) return { sweep };
      this.retire(sweep);
      sweep.arrivals.release();
      if (sweeps === SWEEPS_BEFORE_WARY) yield* this.findAnyPlan(scale, most);
      this.patience.blame(guesses);
    }
  }

  /** The cheapest plan when a unit of risk costs `price` in effort. */
  *cheapestAt(price: number): Task<Plan | undefined> {
    const { plan, sweep } = yield* this.cheapest(mixedScale(this.graph.actions, price));
    this.retire(sweep);
    return plan;
  }

  /** Frees a sweep that will not be run further. Its arrivals stay. */
  retire(sweep: Sweep): void {
    this.noteFloor(sweep);
    this.pastLabels += sweep.labels;
    this.live.delete(sweep);
    sweep.release();
  }

  /** Keeps the plan that some legal edges make. No plan is ever shown without this replay. */
  keep(edges: readonly number[]): Plan {
    const { graph } = this;
    if (replayEdges(graph, edges).failed.length > 0)
      throw new Error("the search made an illegal plan");
    const plan = makePlan(edges.map((edge) => graph.actions[graph.action(edge)]));
    this.plans.push(plan);
    return plan;
  }

  private noteFloor({ arrivals }: Sweep): void {
    const { scale } = arrivals;
    this.floors.set(scale, Math.max(arrivals.at(OUTSIDE), this.floors.get(scale) ?? 0));
  }

  private *isShutIn(work: number): Task<boolean> {
    if (!this.tuning.flood) return false;
    this.flood ??= new Flood(this.graph);
    yield* this.flood.run(2 * work);
    return this.flood.isShutIn;
  }

  private *findAnyPlan(scale: Scale, most: number): Task {
    const sweep = new Sweep(this.graph, scale, this.patience, "wary");
    yield* sweep.run(most, "at the outside");
    const edges = sweep.agenda.isSettled(OUTSIDE) ? sweep.trace().edges : undefined;
    if (edges && replayEdges(this.graph, edges).failed.length === 0) this.keep(edges);
    this.pastLabels += sweep.labels;
    sweep.release();
    sweep.arrivals.release();
  }
}
