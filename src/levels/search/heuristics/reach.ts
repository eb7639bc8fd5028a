/** What can be reached, and at what cost, if every variable is whatever helps. */
import { Heap } from "../stores/heap.js";
import { Lists } from "../stores/lists.js";
import type { Memory } from "../stores/memory.js";
import { needsFalse, needsTrue, sets, variableOf } from "../task/literal.js";
import { END, START, type Task } from "../task/task.js";
import { SLICE, type Work } from "../work.js";

/** The mark of a variable that is true from the start, and so is never false. */
const GIVEN = 2;

/**
 * Reachability under the delete relaxation, in which a variable that is set also stays false. It
 * grounds all that it reaches, and marks those facts and edges. No plan has any other.
 */
export function* reach(
  task: Task,
  memory: Memory,
  start = START,
  given: readonly number[] = [],
): Work<{ facts: Int32Array; edges: Int32Array }> {
  let edges = memory.ints(task.edgeCount);
  let facts = memory.ints(task.factCount);
  /** For each variable, the edges that wait for it to be set. */
  const waiting = new Lists(memory);
  const queue: number[] = [];
  const mark = (fact: number): void => {
    if (facts[fact] === 0) facts[queue[queue.push(fact) - 1]] = 1;
  };
  const consider = (edge: number): void => {
    const { literals } = task;
    const first = task.firstLiteral(edge);
    const end = task.firstLiteral(edge + 1);
    for (let at = first; at < end; at++) {
      const variable = variableOf(literals[at]);
      if (needsTrue(literals[at]) && facts[variable] === 0) return waiting.add(variable, edge);
      if (needsFalse(literals[at]) && facts[variable] === GIVEN) return;
    }
    edges[edge] = 1;
    mark(task.target(edge));
    for (let at = first; at < end; at++) if (sets(literals[at])) mark(variableOf(literals[at]));
  };
  for (const variable of given) facts[variable] = GIVEN;
  mark(start);
  for (let done = 0; done < queue.length; done++) {
    if (done % SLICE === SLICE - 1) yield SLICE;
    const fact = queue[done];
    for (let link = waiting.first(fact); link !== 0; link = waiting.next(link))
      consider(waiting.value(link));
    const end = task.expand(fact);
    if (task.edgeCount > edges.length) edges = memory.grow(edges, task.edgeCount);
    if (task.factCount > facts.length) facts = memory.grow(facts, task.factCount);
    for (let edge = task.firstEdge(fact); edge < end; edge++)
      if (!task.isPruned(edge)) consider(edge);
  }
  yield queue.length % SLICE;
  return { facts, edges };
}

export function pruneUnreachable(task: Task, memory: Memory): Work {
  return memory.lend(function* (part) {
    const { edges } = yield* reach(task, part);
    task.prune((edge) => edges[edge] === 1);
  });
}

/** Also prunes each edge after which the end is out of reach, and then whatever needed such an edge. */
export function* pruneUseless(task: Task, memory: Memory): Work {
  for (let hasLostSetter = true; hasLostSetter;) {
    hasLostSetter = false;
    yield* pruneUnreachable(task, memory);
    const leadsOut = yield* spreadBackward(task, memory, [END]);
    task.prune((edge) => {
      if (leadsOut[task.target(edge)] === 1) return true;
      hasLostSetter ||= task.literalsOf(edge).some(sets);
      return false;
    });
    memory.release(leadsOut);
  }
}

/** Marks some places, and then each place with an edge to a marked one, if it passes a test. */
export function* spreadBackward(
  task: Task,
  memory: Memory,
  first: readonly number[],
  passes?: (place: number, marks: Int32Array) => boolean,
): Work<Int32Array> {
  const marks = memory.ints(task.factCount);
  const places = [...first];
  for (const place of places) marks[place] = 1;
  for (const [done, place] of places.entries()) {
    if (done % (passes ? SLICE / 10 : 4 * SLICE) === 0) yield SLICE;
    for (let edge = task.firstInto(place); edge >= 0; edge = task.nextInto(edge)) {
      const source = task.source(edge);
      if (marks[source] === 1 || (passes && !passes(source, marks))) continue;
      marks[source] = 1;
      places.push(source);
    }
  }
  return marks;
}

/** Dijkstra's algorithm on a whole task: for each place, the least cost from or to any of some places. */
export function* distances(
  task: Task,
  memory: Memory,
  way: "from" | "to",
  places: Iterable<number>,
  costOf: (edge: number) => number,
): Work<Float64Array> {
  const costs = memory.floats(task.factCount).fill(Infinity);
  const scratch = memory.part();
  const queue = new Heap(scratch);
  const relax = (other: number, total: number): void => {
    if (total < costs[other]) queue.push((costs[other] = total), other);
  };
  for (const place of places) relax(place, 0);
  for (let taken = 0; queue.size > 0; taken++) {
    if (taken % SLICE === SLICE - 1) yield SLICE;
    const known = queue.leastKey();
    const place = queue.pop();
    if (known > costs[place]) continue;
    if (way === "to") {
      for (let edge = task.firstInto(place); edge >= 0; edge = task.nextInto(edge))
        relax(task.source(edge), known + costOf(edge));
    } else {
      for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++)
        if (!task.isPruned(edge)) relax(task.target(edge), known + costOf(edge));
    }
  }
  scratch.free();
  return costs;
}

export function leastAt(places: readonly number[], costs: Float64Array): number {
  return places.reduce((least, place) => Math.min(least, costs[place]), Infinity);
}

/** For each goal variable, the places that the hero comes to by setting it. */
export function placesOfGoals(task: Task, goals = task.goals): Map<number, number[]> {
  const places = new Map(goals.map((goal) => [goal, [] as number[]]));
  for (let edge = 0; edge < task.edgeCount; edge++) {
    if (task.isPruned(edge)) continue;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      const known = sets(task.literals[at]) ? places.get(variableOf(task.literals[at])) : undefined;
      if (known && !known.includes(task.target(edge))) known.push(task.target(edge));
    }
  }
  return places;
}
