import { effortOf, replay } from "../../../rules/replay.js";
import { hasEscaped } from "../../../rules/state.js";
import { Sets } from "../../states/sets.js";
import { literalOf, TRUE } from "../../task/literal.js";
import { actionsOf, replayEdges } from "../../task/replay.js";
import { START } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";
import { NO_NODE } from "../best-first.js";
import { CoinMasks } from "./coin-masks.js";
import type { DeadEnds } from "./dead-ends.js";
import type { Found, Judged } from "./keyed.js";
import { isDoomed, type Oracle } from "./safety.js";
import { Walk } from "./walk.js";
import type { Cells } from "./ways.js";

/** How a visit of the states has ended. Coins stand for another visit, in which they are tracked too. */
type Outcome = "done" | "given up" | bigint;

/** Finds the cheapest softlock, and with `everywhere` the cells of all. */
export class Survey {
  readonly sets: Sets;
  readonly coins: CoinMasks;
  private unavoidable?: readonly (bigint | undefined)[];
  private least: number;
  /** The regions that lead to a cell which may still be marked. It is brought up to date now and then. */
  private unfinished?: ReadonlySet<number>;
  private nextUpdate = Infinity;

  constructor(
    private readonly deadEnds: DeadEnds,
    private readonly isJudged: Judged,
    private readonly everywhere: boolean,
    private readonly found: Found,
  ) {
    this.sets = new Sets(deadEnds.regions.memory);
    this.coins = new CoinMasks(deadEnds.regions.task);
    this.least = found.plan ? effortOf(found.plan) : Infinity;
  }

  /**
   * Visits the states in order of effort, and asks of each whether it is safe. Returns whether it got through.
   *
   * To keep the states few, it tracks only some of the coins, and takes each other coin to be left
   * unless it cannot be avoided. More coins left can only make a state less safe, so no softlock is
   * missed. Nor is one if a cell that the oracle ignores lets the hero pass either way. What seems a softlock
   * is played for real. If it is none, what made the difference is tracked, and the visit starts again.
   */
  *run(oracle: Oracle): Work<boolean> {
    const { sets, coins } = this;
    const { task, memory } = this.deadEnds.regions;
    this.unavoidable ??= yield* coins.unavoidable(memory);
    for (let tracked = 0n; ;) {
      const outcome = yield* memory.lend((part) =>
        this.visit(new Walk(task, part, sets, coins.list(tracked), oracle.cells), tracked, oracle),
      );
      if (typeof outcome === "string") return outcome === "done";
      tracked |= outcome;
    }
  }

  /** Keeps a way if even the delete relaxation shows that it ends in a softlock. */
  *confirm(edges: readonly number[]): Work<boolean> {
    const { task } = this.deadEnds.regions;
    const { set, failed } = replayEdges(task, edges);
    const place = this.endOf(edges);
    yield edges.length;
    if (failed.length > 0 || place < START || !this.isJudged(place, set)) return false;
    if (hasEscaped(task.map, replay(task.map, actionsOf(task, edges)).state)) return false;
    if (!(yield* isDoomed(task, place, [...set]))) return false;
    yield* this.keep(edges, set);
    return true;
  }

  private *visit(walk: Walk, tracked: bigint, oracle: Oracle): Work<Outcome> {
    const { deadEnds, coins, found } = this;
    const { task, of } = deadEnds.regions;
    for (let node = walk.next(); node !== NO_NODE; node = walk.next()) {
      const isCheaper = walk.effort(node) < this.least;
      if (!isCheaper && !this.everywhere) break;
      if (++found.labels % (SLICE / 4) === 0) yield SLICE;
      if (found.labels >= this.nextUpdate) this.update();
      const [place, set] = [walk.place(node), walk.set(node)];
      if (!deadEnds.isAtRisk(place)) continue;
      if (!isCheaper && this.unfinished?.has(of[place]) === false) continue;
      const trackedLeft = tracked && coins.of(walk.sets.list(walk.memo(node)));
      const left = ((coins.all & ~tracked) | trackedLeft) & ~(this.unavoidable?.[place] ?? 0n);
      if (left === 0n && coins.all !== 0n && task.isFinish(place)) continue;
      const isNews = isCheaper || found.cells[task.cellIndex(place)] === 0;
      const counts = isNews && this.isJudged(place, walk.sets.list(set));
      if (counts && !(yield* oracle.isSafe(place, set, left))) {
        const outcome = yield* this.examine(walk.edgesTo(node), set, left, oracle);
        if (outcome === "ended") return coins.all & ~tracked || "given up";
        if (outcome !== undefined) return outcome;
      }
      walk.expand(node);
    }
    return "done";
  }

  /** Plays the way to a state that seems stuck. Undefined means that it is. */
  private *examine(
    edges: readonly number[],
    set: number,
    left: bigint,
    oracle: Oracle,
  ): Work<Outcome | "ended" | undefined> {
    const { coins } = this;
    const { task } = this.deadEnds.regions;
    const { set: made, failed } = replayEdges(task, edges);
    const place = this.endOf(edges);
    yield edges.length;
    if (failed.length > 0) return oracle.refine?.(failed) ? 0n : "given up";
    const overlooked = left & coins.of(task.goals.filter((goal) => made.has(goal)));
    // With all its coins, this way may have ended the level before it came here.
    if (hasEscaped(task.map, replay(task.map, actionsOf(task, edges)).state))
      return overlooked || "ended";
    if (overlooked !== 0n && (yield* oracle.isSafe(place, set, left & ~overlooked)))
      return oracle.coinsThatMatter(place, set, overlooked) || overlooked;
    if (!oracle.cells) yield* this.keep(edges, made);
    else if (!(yield* this.confirm(edges))) return oracle.refine?.() ? 0n : "given up";
    return undefined;
  }

  /** Notes a way into a softlock, which makes these variables true. All that can follow is a softlock too. */
  private *keep(edges: readonly number[], made: ReadonlySet<number>): Work {
    const { found } = this;
    const { regions, ways, footing } = this.deadEnds;
    const { task, places, passages } = regions;
    const [plan, last] = [actionsOf(task, edges), this.endOf(edges)];
    if (effortOf(plan) < this.least) [found.plan, this.least] = [plan, effortOf(plan)];
    found.cells[task.cellIndex(last)] = 1;
    if (!this.everywhere) return;
    let cells: Cells | undefined;
    for (const variable of made) cells = { literal: literalOf(variable, TRUE), older: cells };
    const reached = new Set<number>();
    const first = { region: regions.of[last], cells, guesses: 0 };
    yield* ways.find(first, { isLast: () => false, isFresh: true }, reached);
    for (const region of reached)
      for (const place of places[region])
        if (footing.surelyStands(place)) found.cells[task.cellIndex(place)] = 1;
    this.nextUpdate = Math.min(this.nextUpdate, found.labels + passages.length / 8);
  }

  private update(): void {
    const { regions, footing, safe } = this.deadEnds;
    const { task, places } = regions;
    const isOpen = (place: number): boolean =>
      this.found.cells[task.cellIndex(place)] === 0 && footing.mayStand(place);
    const open = [...places.keys()].filter((it) => !safe.has(it) && places[it].some(isOpen));
    [this.unfinished, this.nextUpdate] = [regions.leadingTo(open), Infinity];
  }

  private endOf(edges: readonly number[]): number {
    return edges.length > 0 ? this.deadEnds.regions.task.target(edges[edges.length - 1]) : START;
  }
}
