import type { Memory } from "../stores/memory.js";
import { indexEdges, needing, setting } from "../task/edge-index.js";
import { needsTrue, raises, sets, variableOf } from "../task/literal.js";
import { CELL_LAYER, END, START, type Task } from "../task/task.js";
import type { Work } from "../work.js";

/**
 * Up to `most` disjoint sets of cells of a whole task, of each of which every plan smashes one: disjunctive
 * landmarks. Under the delete relaxation, cells are allowed one by one, the farthest from some goal first.
 * Those that would bring that goal in reach are refused. So without them there is no way to it.
 */
export function* smashLandmarks(task: Task, memory: Memory, most: number): Work<number[][]> {
  const index = indexEdges(task, memory);
  const cells: number[] = [];
  for (let fact = START; fact < task.factCount; fact++)
    if (task.layer(fact) === CELL_LAYER) cells.push(fact);
  const isAllowed = memory.ints(task.factCount);
  const isReached = memory.ints(task.factCount);
  const reached: number[] = [];
  let work = 0;
  const mark = (fact: number): void => {
    if (isReached[fact] === 0) isReached[reached[reached.push(fact) - 1]] = 1;
  };
  const consider = (edge: number): void => {
    const [first, end] = [task.firstLiteral(edge), task.firstLiteral(edge + 1)];
    work++;
    if (isReached[task.source(edge)] === 0) return;
    for (let at = first; at < end; at++) {
      const literal = task.literals[at];
      if (needsTrue(literal) && isReached[variableOf(literal)] === 0) return;
      if (raises(literal) && isAllowed[variableOf(literal)] === 0) return;
    }
    mark(task.target(edge));
    for (let at = first; at < end; at++)
      if (sets(task.literals[at])) mark(variableOf(task.literals[at]));
  };
  const considerAll = (key: number): void => {
    for (let at = index.firsts[key]; at < index.firsts[key + 1]; at++) consider(index.edges[at]);
  };
  const spread = (from: number, goal?: number): void => {
    for (let at = from; at < reached.length && !(goal !== undefined && isReached[goal]); at++)
      considerAll(needing(reached[at]));
  };
  const allow = (cell: number, goal?: number): void => {
    const from = reached.length;
    isAllowed[cell] = 1;
    considerAll(setting(cell));
    spread(from, goal);
  };
  const undo = (count: number, refused: readonly number[]): void => {
    for (const fact of reached.splice(count)) isReached[fact] = 0;
    for (const cell of refused) isAllowed[cell] = 0;
  };
  const landmarks: number[][] = [];
  mark(START);
  spread(0);
  for (const goal of [...task.goals, END]) {
    while (isReached[goal] === 0 && landmarks.length < most) {
      const count = reached.length;
      const open = cells.filter((cell) => isAllowed[cell] === 0);
      const landmark: number[] = [];
      for (const cell of open.sort((a, b) => task.distance(b, goal) - task.distance(a, goal))) {
        const before = reached.length;
        allow(cell, goal);
        if (isReached[goal]) undo(before, [landmark[landmark.push(cell) - 1]]);
        if (work < 4096) continue;
        yield work / 16;
        work = 0;
      }
      if (landmark.length === 0) return landmarks;
      undo(count, open);
      for (const cell of landmark) allow(cell);
      landmarks.push(landmark);
    }
  }
  return landmarks;
}
