import type { Action, Condition } from "../rules/action.js";
import { SMASHABLE } from "../rules/cell-kinds.js";
import { settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { effortOf, replay } from "../rules/replay.js";
import { hasEscaped, stands, startState, supportsOf } from "../rules/state.js";
import { NO_NODE } from "./engines/best-first.js";
import { Regions } from "./engines/regions/regions.js";
import { CoinMasks } from "./engines/softlocks/coin-masks.js";
import { Components } from "./engines/softlocks/components.js";
import { type Confirms, DeadEnds, type Footing } from "./engines/softlocks/dead-ends.js";
import { findKeyedSoftlocks, type Judged } from "./engines/softlocks/keyed.js";
import { isDoomed, Safety } from "./engines/softlocks/safety.js";
import { Walk } from "./engines/softlocks/walk.js";
import { pruneUnreachable } from "./heuristics/reach.js";
import { type Search, searchFor, type SearchOptions, type Status, statusOf } from "./search.js";
import { Sets } from "./states/sets.js";
import { Memory } from "./stores/memory.js";
import { LevelTask, type View } from "./task/level-task.js";
import { prepareMoves } from "./task/move-edges.js";
import { actionsOf, replayEdges } from "./task/replay.js";
import { DEAD, START } from "./task/task.js";
import { inTurns, SLICE, until, type Work } from "./work.js";

export interface SoftlockBounds {
  /** `optimal` means that there is a softlock, and `hopeless` that there is none. */
  readonly status: Status;
  /** A way into a softlock. It is a cheapest one if the search has ended. */
  readonly plan: readonly Action[] | null;
  /** 1 for each cell of the map where the feet are in a softlock found so far. */
  readonly cells: Uint8Array;
  readonly labels: number;
}

export interface SoftlockOptions extends SearchOptions {
  /** Go on after the cheapest softlock, to mark the cells of all others. */
  readonly everywhere?: boolean;
}

/**
 * Searches for a state that the hero can reach, and from which the hero can neither finish nor die. In a
 * strict game it also looks for one in which the hero stands, and cannot finish.
 */
export function createSoftlockSearch(
  puzzle: Puzzle,
  options: SoftlockOptions = {},
): Search<SoftlockBounds> {
  const search = new SoftlockSearch(puzzle, options);
  return searchFor(search.run(), (stage) => {
    const { plan, cells, labels } = search;
    return { status: statusOf(stage, plan !== null), plan, cells, labels };
  });
}

/** In a task without keys, two searches take turns. One is quick to decide, and the other finds the cheapest softlock. */
class SoftlockSearch {
  plan: readonly Action[] | null = null;
  readonly cells: Uint8Array;
  labels = 0;
  private least = Infinity;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly options: SoftlockOptions,
  ) {
    this.cells = new Uint8Array(puzzle.map.cells.length);
  }

  *run(): Work {
    const { map } = this.puzzle;
    if (hasEscaped(map, startState(map))) return;
    yield* prepareMoves(map);
    if (settingOf(map).softlocks === "strict") yield* this.search({});
    yield* this.search({ death: DEAD });
  }

  private *search(view: View): Work {
    const { puzzle, options } = this;
    const memory = new Memory(options.memoryBytes);
    const task = new LevelTask({ ...puzzle, chance: 0 }, memory, view);
    const supports = view.death === undefined ? supportsOf(puzzle.map, puzzle.actions) : [];
    const isJudged: Judged = (place, values) =>
      supports.length === 0 || stands(task.map, task.stateOf(place, [...values]), supports);
    if (task.keys) {
      const judge = supports.length > 0 ? isJudged : undefined;
      return yield* findKeyedSoftlocks(task, judge, options.everywhere ?? false, this);
    }
    if (!task.has([...Walk.ASSUMES, ...Components.ASSUMES]))
      throw new Error("no search for softlocks fits this level");
    yield* pruneUnreachable(task, memory);
    const deadEnds = new DeadEnds(yield* Regions.of(task), footingOf(task, supports));
    let isOver = false;
    function* ruleOut(confirms: Confirms): Work {
      if ((yield* deadEnds.search(confirms)) === "none") isOver = true;
    }
    function* visit(work: Work): Work {
      yield* work;
      isOver = true;
    }
    const turns = [
      {
        work: ruleOut((edges) => this.confirm(task, edges, isJudged)),
        share: () => (deadEnds.isInDoubt ? 1 : 8),
      },
      { work: visit(this.visitWithMoreCoins(task, deadEnds, isJudged)), share: () => 1 },
    ];
    yield* until(() => isOver, inTurns(turns));
  }

  /** Keeps a way if it is proven to end in a softlock. */
  private *confirm(task: LevelTask, edges: readonly number[], isJudged: Judged): Work<boolean> {
    const plan = actionsOf(task, edges);
    const { set, failed } = replayEdges(task, edges);
    const place = edges.length > 0 ? task.target(edges[edges.length - 1]) : START;
    yield plan.length;
    if (failed.length > 0 || place < START || !isJudged(place, set)) return false;
    if (hasEscaped(task.map, replay(task.map, plan).state)) return false;
    if (!(yield* isDoomed(task, place, [...set]))) return false;
    this.note(task, place, plan);
    return true;
  }

  private note(task: LevelTask, place: number, plan?: readonly Action[]): void {
    this.cells[task.cellIndex(place)] = 1;
    if (plan && effortOf(plan) < this.least) [this.plan, this.least] = [plan, effortOf(plan)];
  }

  /**
   * Visits the states in order of effort, and asks of each whether it is safe.
   *
   * To keep the states few, it tracks only some of the coins, and takes each other coin to be left
   * unless it cannot be avoided. More coins left can only make a state less safe, so no softlock is
   * missed. One that is found is replayed with all its coins; if it is then safe, the coins that made
   * the difference are tracked and the search starts again.
   */
  private *visitWithMoreCoins(task: LevelTask, deadEnds: DeadEnds, isJudged: Judged): Work {
    const { memory } = task;
    const [sets, coins] = [new Sets(memory), new CoinMasks(task)];
    const safety = new Safety(this.puzzle, task, sets, coins);
    const unavoidable = yield* coins.unavoidable(memory);
    const level = { task, coins, safety, unavoidable, deadEnds, isJudged };
    for (let tracked = 0n, more = -1n; more !== 0n; tracked |= more) {
      const walk = (part: Memory): Walk => new Walk(task, part, sets, coins.list(tracked));
      more = yield* memory.lend((part) => this.visitAll(walk(part), tracked, level));
    }
  }

  /** Returns the coins that must be tracked too, or none if the search is over. */
  private *visitAll(walk: Walk, tracked: bigint, level: Level): Work<bigint> {
    const { task, coins, safety, unavoidable, deadEnds, isJudged } = level;
    for (let node = walk.next(); node !== NO_NODE; node = walk.next()) {
      const isCheaper = walk.effort(node) < this.least;
      if (!isCheaper && !this.options.everywhere) break;
      if (++this.labels % (SLICE / 4) === 0) yield SLICE;
      const [place, set] = [walk.place(node), walk.set(node)];
      if (!deadEnds.isAtRisk(place)) continue;
      const trackedLeft = tracked && coins.of(walk.sets.list(walk.memo(node)));
      const left = ((coins.all & ~tracked) | trackedLeft) & ~(unavoidable[place] ?? 0n);
      if (left === 0n && coins.all !== 0n && task.isFinish(place)) continue;
      const isNews = isCheaper || this.cells[task.cellIndex(place)] === 0;
      if (
        isNews &&
        isJudged(place, walk.sets.list(set)) &&
        !(yield* safety.isSafe(place, set, left))
      ) {
        if (isCheaper || coins.all !== 0n) {
          const edges = walk.edgesTo(node);
          const plan = actionsOf(task, edges);
          yield plan.length;
          const taken = replayEdges(task, edges).set;
          const overlooked = left & coins.of(task.goals.filter((goal) => taken.has(goal)));
          // With all its coins, this way may have ended the level before it came here.
          if (hasEscaped(task.map, replay(task.map, plan).state))
            return overlooked || coins.all & ~tracked;
          if (overlooked !== 0n && (yield* safety.isSafe(place, set, left & ~overlooked)))
            return (
              overlooked & ~(safety.components.known(place, set)?.coinsAhead ?? 0n) || overlooked
            );
          this.note(task, place, plan);
        } else this.note(task, place);
        if (!this.options.everywhere) break;
      }
      walk.expand(node);
    }
    return 0n;
  }
}

interface Level {
  readonly task: LevelTask;
  readonly coins: CoinMasks;
  readonly safety: Safety;
  readonly unavoidable: readonly (bigint | undefined)[];
  readonly deadEnds: DeadEnds;
  readonly isJudged: Judged;
}

/** To smash a cell never gives the hero something to stand on. */
export function footingOf(task: LevelTask, supports: readonly Condition[]): Footing {
  const { map } = task;
  const standsWith = (smashed: ReadonlySet<number>) => (place: number) =>
    supports.length === 0 || stands(map, { ...task.stateOf(place, []), smashed }, supports);
  const all = supports.length === 0 ? [] : [...map.cells.keys()];
  const smashable = new Set(all.filter((cell) => map.cells[cell] === SMASHABLE));
  return { mayStand: standsWith(new Set()), surelyStands: standsWith(smashable) };
}
