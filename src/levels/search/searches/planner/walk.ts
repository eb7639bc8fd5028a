import { holds, literalOf, raises, TAKES, variableOf } from "../../task/literal.js";
import { END, type Task } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";
import type { Frontier } from "../frontier.js";

/** A walk takes at most this many coins in order, and has a copy of each place for each count so far. */
export const STAGES = 2;

/**
 * The cheapest way from a place through some goals in order that smashes nothing, by Dijkstra's
 * algorithm. With fewer than `STAGES` goals it goes on to the end.
 */
export function* walk(
  task: Task,
  start: number,
  goals: readonly number[],
  isTrue: ReadonlySet<number>,
  costs: Float64Array,
  frontier: Frontier,
): Work<number[] | undefined> {
  const { literals } = task;
  const takings = goals.map((goal) => literalOf(goal, TAKES));
  const last = END * STAGES;
  /** The node after an edge, or -1. */
  const follow = (edge: number, from: number): number => {
    const first = task.firstLiteral(edge);
    const end = task.firstLiteral(edge + 1);
    let stage = from;
    for (let at = first; at < end; at++)
      if (raises(literals[at]) || !holds(literals[at], isTrue.has(variableOf(literals[at]))))
        return -1;
    for (let at = first; at < end && stage < takings.length;)
      if (literals[at++] === takings[stage]) {
        stage++;
        at = first;
      }
    if (task.target(edge) === END) return stage === goals.length ? last : -1;
    return stage === STAGES ? last : task.target(edge) * STAGES + stage;
  };
  const expand = (node: number): void => {
    const stage = node % STAGES;
    const place = (node - stage) / STAGES;
    for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++) {
      const next = task.isPruned(edge) ? -1 : follow(edge, stage);
      const cost = frontier.costs[node] + costs[task.action(edge)];
      if (next >= 0) frontier.reach(next, cost, edge * STAGES + stage);
    }
  };
  let work = 0;
  frontier.restart([start * STAGES]);
  for (let node; (node = frontier.next()) !== last;) {
    if (node < 0) return undefined;
    expand(node);
    if (++work % SLICE === 0) yield SLICE;
  }
  yield work % SLICE;
  const edges: number[] = [];
  for (let via = frontier.via[last]; via >= 0;) {
    const edge = Math.floor(via / STAGES);
    edges.push(edge);
    via = frontier.via[task.source(edge) * STAGES + (via % STAGES)];
  }
  return edges.reverse();
}
