import type { Memory } from "../../stores/memory.js";
import { takes } from "../../task/literal.js";
import { END, START, type Task } from "../../task/task.js";
import type { Work } from "../../work.js";
import { Frontier } from "../frontier.js";

/** A shortest path from one stop, and then an edge that takes coins or ends the plan. */
export interface Arc {
  readonly from: number;
  readonly to: number;
  readonly effort: number;
  /** The goal variables that its last edge takes. */
  readonly coins: readonly number[];
  readonly edges: readonly number[];
}

/** A stop is a place at which coins have just been taken. They are numbered after these two. */
export const FIRST_STOP = 0;
export const LAST_STOP = 1;

export interface StopGraph {
  readonly stops: number;
  readonly arcs: readonly Arc[];
}

/** A coin has about this many arcs at the least. */
const FEWEST_ARCS = 2;
const BYTES_PER_ARC = 256;

/**
 * Contracts a whole task to its stops, as if every cell were whatever helps. Undefined if the stops times
 * the arcs are more than `most`. For each plan, some path of arcs takes all coins with no more effort.
 *
 * An arc is left out if a path through another stop does as well, since more coins do no harm. In a tie
 * both parts of that path must be cheaper than the whole, so two arcs never stand in for each other.
 */
export function* stopGraphOf(
  task: Task,
  memory: Memory,
  most: number,
): Work<StopGraph | undefined> {
  if (FEWEST_ARCS * task.goals.length ** 2 > most) return undefined;
  const stops = new Map([
    [START, FIRST_STOP],
    [END, LAST_STOP],
  ]);
  // Edges are of one kind if they take the same coins to the same place. Kind 0 takes none.
  const kinds = new Map<string, number>();
  const kindOf = memory.ints(task.edgeCount);
  for (let edge = 0; edge < task.edgeCount; edge++) {
    if (edge % 8192 === 0) yield 100;
    const target = task.target(edge);
    if (task.isPruned(edge)) continue;
    const coins = task.variablesWith(edge, takes);
    if (coins.length === 0 && target !== END) continue;
    const key = `${target} ${coins.join()}`;
    kindOf[edge] = kinds.get(key) ?? kinds.set(key, kinds.size + 1).size;
    if (!stops.has(target)) stops.set(target, stops.size);
    if (stops.size ** 2 > most) return undefined;
  }
  const frontier = new Frontier(task.factCount, memory);
  const arcs: Arc[] = [];
  for (const [place, from] of stops) {
    for (const last of yield* lastEdgesFrom(place, task, kindOf, frontier)) {
      const edges = [last];
      for (let edge = last; (edge = frontier.via[task.source(edge)]) >= 0;) edges.push(edge);
      const effort = edges.reduce((sum, edge) => sum + task.effort(edge), 0);
      const to = stops.get(task.target(last)) as number;
      memory.charge(BYTES_PER_ARC + 8 * edges.length);
      arcs.push({
        from,
        to,
        effort,
        coins: task.variablesWith(last, takes),
        edges: edges.reverse(),
      });
    }
    if (stops.size * arcs.length > most) return undefined;
  }
  return { stops: stops.size, arcs };
}

/**
 * The last edge of each arc from a place. A cost here is twice the effort, plus 1 while the path is
 * direct, so a path through a stop wins a tie. The search ends when no direct path is left.
 */
function* lastEdgesFrom(
  start: number,
  task: Task,
  kindOf: Int32Array,
  frontier: Frontier,
): Work<number[]> {
  const best = new Map<number, { edge: number; cost: number }>();
  let horizon = 1;
  let work = 0;
  frontier.restart([start], 1);
  for (let place; (place = frontier.next()) >= 0 && frontier.costs[place] <= horizon;) {
    const known = frontier.costs[place];
    const isDirect = known % 2 === 1;
    for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++, work++) {
      if (task.isPruned(edge)) continue;
      const kind = kindOf[edge];
      const cost = known + 2 * task.effort(edge);
      const ranked = isDirect || cost > known ? cost : cost + 1.5;
      if (kind > 0 && ranked < (best.get(kind)?.cost ?? Infinity))
        best.set(kind, { edge, cost: ranked });
      const onward = isDirect && kind > 0 && cost > known ? cost - 1 : cost;
      if (isDirect && (kind > 0 || onward < frontier.costs[task.target(edge)]))
        horizon = Math.max(horizon, cost);
      frontier.reach(task.target(edge), onward, edge);
    }
    if (work < 4096) continue;
    yield work / 8;
    work = 0;
  }
  yield work / 8;
  return [...best.values()].filter(({ cost }) => cost % 2 === 1).map(({ edge }) => edge);
}
