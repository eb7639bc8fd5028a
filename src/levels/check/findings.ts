/** Runs all the searches that the check of one level needs. */
import { misuse } from "../../base/errors.js";
import { checkRequired, searchable, without } from "../midgame.js";
import type { Action } from "../rules/action.js";
import { hasExit, settingOf, withEdges } from "../rules/map.js";
import { scaled } from "../rules/platformer/physics.js";
import { mapFrom, type Puzzle } from "../rules/puzzle.js";
import { replay } from "../rules/replay.js";
import { createReachSearch, type Reach } from "../search/reachable.js";
import type { Bounds, Search, SearchOptions, Status } from "../search/search.js";
import { createSoftlockSearch } from "../search/softlocks.js";
import { createSolver } from "../search/solver.js";
import { SLICE } from "../search/work.js";
import { createNoHopeSearch, type NoHope, type Reason } from "../search/no-hope.js";

/** What a level must have besides a plan. */
export interface Demands {
  /** No softlock, even in a game that allows them. */
  readonly softlocks?: boolean;
  /** No plan without any one of these actions. */
  readonly require?: readonly string[];
  /** In a platformer: a plan for a hero who runs and jumps this many percent slower. */
  readonly margin?: number;
}

/** A search's plan so far. The status is `searching` if its time ran out, `unknown` if its memory did. */
export interface Found {
  readonly status: Status;
  readonly plan: readonly Action[] | null;
}

export interface Findings {
  readonly status: "searching" | "done";
  readonly best: Bounds;
  /** Only for a hopeless level. */
  readonly reason?: Reason;
  /** Whether more memory could have decided more. */
  readonly outOfMemory: boolean;
  readonly softlock?: Found;
  /** A way to a goal, in a level that an exit can end without one. */
  readonly goal?: Found;
  /** In a world: where the hero can get. */
  readonly reach?: Reach;
  /** A plan for the weaker hero of a margin, or why there is none. */
  readonly weaker?: Found & { readonly reason?: Reason };
  /** In a platformer, or a level with fixtures: where the hero can still get from the softlock. */
  readonly stuckReach?: Reach;
  /** A plan without each required action, in their order. */
  readonly shortcuts: readonly Found[];
}

/** What a search may still do once the verdict no longer depends on it: about half a second. */
const SPARE_WORK = 180_000;

/** A search that keeps its last result, and lets go of its memory when it ends or is stopped. */
class Part<Result extends Pick<Found, "status">> {
  result: Result;
  private search?: Search<Result>;

  constructor(
    search: Search<Result>,
    private spare = SPARE_WORK,
  ) {
    this.search = search;
    this.result = search.advance(0);
  }

  get isRunning(): boolean {
    return this.search !== undefined;
  }

  /** Always one slice, so that where a search is stopped does not depend on the machine. */
  advance(isNeeded: boolean): void {
    this.result = this.search?.advance(SLICE) ?? this.result;
    if (!isNeeded) this.spare -= SLICE;
    if (this.result.status !== "searching" || this.spare <= 0) this.stop();
  }

  stop(): void {
    this.search = undefined;
  }
}

/** The level with no coin and no exit, at any chance. Undefined if every plan ends at a goal, or none can. */
function goalOnly({ map, actions }: Puzzle): Puzzle | undefined {
  const setting = settingOf(map);
  if (setting.goals.size === 0 || !hasExit(setting)) return undefined;
  const bare = { ...withEdges(setting, "exit", "open"), coins: new Set<number>() };
  return { map: { ...map, setting: bare }, actions, chance: 0 };
}

/** The level for a hero who is weaker by a percentage. */
export function weakened(puzzle: Puzzle, margin: number): Puzzle {
  const setting = settingOf(puzzle.map);
  const { platformer } = setting;
  if (!platformer) misuse('a margin is for a game that says "moves: platformer"');
  const physics = scaled(platformer.physics, 1 - margin / 100);
  return {
    ...puzzle,
    map: { ...puzzle.map, setting: { ...setting, platformer: { ...platformer, physics } } },
  };
}

/**
 * The searches take turns and share the memory equally. So under a time limit a long proof of the
 * least effort cannot keep a softlock or a shortcut from being found. Only a baseline needs that proof.
 */
export function createCheck(
  level: Puzzle,
  demands: Demands & { readonly baseline?: unknown },
  { memoryBytes }: SearchOptions = {},
): Search<Findings> {
  const { require = [], baseline, margin } = demands;
  checkRequired(level, require);
  const puzzle = searchable(level);
  const softlocks = demands.softlocks === true || settingOf(level.map).softlocks !== "allowed";
  const toGoal = goalOnly(puzzle);
  const weak =
    margin && puzzle === level
      ? weakened(toGoal && settingOf(puzzle.map).coins.size === 0 ? toGoal : puzzle, margin)
      : undefined;
  const count =
    1 +
    Number(weak !== undefined) +
    Number(softlocks) +
    Number(toGoal !== undefined) +
    require.length;
  const share = memoryBytes === undefined ? {} : { memoryBytes: Math.floor(memoryBytes / count) };
  // A platformer's effort is a convention of ours, so its proof is worth less, and its failures take longer to explain.
  const scale = puzzle.map.setting?.platformer ? 10 : 1;
  const [spare, toExplain] = [SPARE_WORK / scale, SPARE_WORK * scale];
  const solver = (it: Puzzle): Part<Bounds> => new Part(createSolver(it, share), spare);
  const shortcuts = require.map((name) =>
    solver({ ...puzzle, actions: without(puzzle.actions, [name]) }),
  );
  const best = solver(puzzle);
  const goal = toGoal && solver(toGoal);
  const softlock = softlocks ? new Part(createSoftlockSearch(puzzle, share)) : undefined;
  const weaker = weak && solver(weak);
  let why: Part<NoHope> | undefined;
  let whyWeak: typeof why;
  const reachIn = (it: Puzzle, wantsMiss = false): Part<{ status: Status; reach?: Reach }> =>
    new Part(createReachSearch(it, share, wantsMiss), toExplain);
  const rooms = puzzle.map.setting?.world && reachIn(puzzle);
  let stuck: ReturnType<typeof reachIn> | undefined;
  const parts = (): Part<Pick<Found, "status">>[] =>
    [best, goal, weaker, softlock, why, whyWeak, rooms, stuck, ...shortcuts].filter(
      (part) => part !== undefined,
    );
  const isRunning = (): boolean => parts().some((part) => part.isRunning);
  const isHopeless = (): boolean => best.result.status === "hopeless";
  const hasFailed = (): boolean =>
    isHopeless() ||
    [goal, weaker].some((part) => part?.result.status === "hopeless") ||
    [softlock, ...shortcuts].some((part) => part?.result.plan);
  const turn = (): void => {
    const isOpen = !hasFailed();
    best.advance(baseline !== undefined || (isOpen && !best.result.plan));
    for (const part of [goal, weaker, softlock, ...shortcuts]) part?.advance(isOpen);
    for (const part of [why, whyWeak, stuck]) part?.advance(false);
    rooms?.advance(isOpen);
    const { fixtures, platformer } = settingOf(puzzle.map);
    const way = softlock?.isRunning === false && softlock.result.plan;
    if (way && (fixtures ?? (platformer && way.length > 0)))
      stuck ??= reachIn(
        { ...puzzle, map: mapFrom(puzzle.map, replay(puzzle.map, way).state) },
        true,
      );
    // Any plan will do for these, least or not, and a level with no plan has no shortcut.
    for (const part of [goal, weaker, ...shortcuts])
      if (isHopeless() || part?.result.plan) part?.stop();
    if (isHopeless()) why ??= new Part(createNoHopeSearch(puzzle, share), toExplain);
    else if (weak && weaker?.result.status === "hopeless")
      whyWeak ??= new Part(createNoHopeSearch(weak, share), toExplain);
  };
  return {
    advance(work) {
      for (let left = work; left > 0 && isRunning(); left -= SLICE) turn();
      const isBestNeeded = baseline !== undefined || !best.result.plan;
      return {
        status: isRunning() ? "searching" : "done",
        best: best.result,
        reason: why?.result.reason,
        outOfMemory: parts().some(
          (part) => part.result.status === "unknown" && (part !== best || isBestNeeded),
        ),
        softlock: softlock?.result,
        reach: rooms?.result.reach,
        stuckReach: stuck?.result.reach,
        goal: isHopeless() ? undefined : goal?.result,
        weaker:
          isHopeless() || !weaker
            ? undefined
            : { ...weaker.result, reason: whyWeak?.result.reason },
        shortcuts: shortcuts.map((part) => (isHopeless() ? best : part).result),
      };
    },
  };
}
