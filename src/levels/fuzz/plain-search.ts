/**
 * The reference for small maps: uniform-cost search with full memory and exact fractions. It shares
 * no code with the solver, so it can check the solver as well as anyone else's.
 */
import type { Action } from "../rules/action.js";
import { kindMayMeet } from "../rules/cell-kinds.js";
import { type Chance, compareChances } from "../rules/chance.js";
import { cellAt, type LevelMap, settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import {
  actionsAt,
  applyAction,
  hasEscaped,
  indexOf,
  obstacleTo,
  shifted,
  startState,
  type State,
} from "../rules/state.js";

/** A plan that no other beats in both effort and chance. The fraction is not in lowest terms. */
export interface FrontierPoint extends Chance {
  readonly effort: number;
  readonly plan: readonly Action[];
}

/** What a wrong search leaves out when it asks whether it has been somewhere before. */
export type Forgotten = "chance" | "smashed" | "posture";

interface Shortcuts {
  /** Makes the search wrong. */
  readonly forgotten?: Forgotten;
  /** Drops a node that is no safer than a way out already found, so `cells` may lack some. */
  readonly pointsOnly?: boolean;
}

interface Node extends Chance {
  readonly state: State;
  readonly last?: { readonly action: Action; readonly parent: Node };
}

export function keyOf(
  { feet, posture, smashed, taken, fixtures }: State,
  forgotten?: Forgotten,
): string {
  const list = (cells: ReadonlySet<number>): string =>
    cells.size === 0 ? "" : [...cells].sort().join();
  const how = forgotten === "posture" ? "" : posture;
  const key = `${feet.x} ${feet.y} ${feet.perch} ${how} ${forgotten === "smashed" ? "" : list(smashed)} ${list(taken)}`;
  return fixtures
    ? `${key} ${JSON.stringify([[...fixtures.items.keys()], [...fixtures.locks.keys()], [...fixtures.on].sort()])}`
    : key;
}

/**
 * Every best pair of effort and chance down to the least chance, by rising effort, and the cells
 * that the feet reach on the way. Undefined if that takes more than `mostNodes`.
 */
export function plainSearch(
  { map, actions, chance }: Puzzle,
  mostNodes = 3000,
  { forgotten, pointsOnly }: Shortcuts = {},
): { points: FrontierPoint[]; cells: Set<number> } | undefined {
  const least = { numerator: BigInt(chance), denominator: 100n };
  const first: Node = { state: startState(map), numerator: 1n, denominator: 1n };
  const byEffort = new Map([[0, [first]]]);
  const safest = new Map<string, Chance>();
  const points: FrontierPoint[] = [];
  const cells = new Set<number>();
  const byPlace = new Map<string, readonly Action[]>();
  let nodes = 0;
  while (byEffort.size > 0) {
    const effort = Math.min(...byEffort.keys());
    for (const node of byEffort.get(effort) ?? []) {
      const { state, numerator, denominator } = node;
      if (compareChances(node, least) < 0) continue;
      if (pointsOnly && points.some((point) => compareChances(point, node) >= 0)) continue;
      const out = hasEscaped(map, state);
      const key = out ? "out" : keyOf(state, forgotten);
      const earlier = safest.get(key);
      if (earlier && (forgotten === "chance" || compareChances(earlier, node) >= 0)) continue;
      if (++nodes > mostNodes) return undefined;
      safest.set(key, node);
      if (out) {
        if (points.at(-1)?.effort === effort) points.pop();
        points.push({ effort, numerator, denominator, plan: planTo(node) });
        continue;
      }
      cells.add(indexOf(map, state.feet));
      const place = `${state.feet.x} ${state.feet.y} ${state.feet.perch} ${state.posture}`;
      const candidates =
        byPlace.get(place) ??
        actionsAt(map, actions, state.feet).filter((it) => mayTake(map, state, it));
      byPlace.set(place, candidates);
      for (const action of candidates) {
        if (obstacleTo(map, state, action)) continue;
        const bucket = byEffort.get(effort + action.effort) ?? [];
        byEffort.set(effort + action.effort, bucket);
        bucket.push({
          state: applyAction(map, state, action),
          numerator: numerator * BigInt(action.chance),
          denominator: denominator * 100n,
          last: { action, parent: node },
        });
      }
    }
    byEffort.delete(effort);
  }
  return { points, cells };
}

/** False if an action is illegal at a place whatever has been smashed. */
function mayTake(map: LevelMap, { feet, posture }: State, { from, conditions }: Action): boolean {
  const { kinds, fixtures } = settingOf(map);
  return (
    from === posture &&
    (!!fixtures ||
      conditions.every((it) => kindMayMeet(kinds, cellAt(map, shifted(feet, it), feet), it.need)))
  );
}

function planTo(node: Node): Action[] {
  const plan: Action[] = [];
  for (let { last } = node; last; { last } = last.parent) plan.push(last.action);
  return plan.reverse();
}

/** The values of P at which the answer changes: the last that each plan meets, and the next. */
export function chancesAround(points: readonly Chance[]): number[] {
  const met = points.map(({ numerator, denominator }) => Number((100n * numerator) / denominator));
  return [...new Set(met.flatMap((chance) => [chance, Math.min(100, chance + 1)]))];
}
