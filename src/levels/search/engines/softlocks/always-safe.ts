import { spreadBackward } from "../../heuristics/reach.js";
import type { Memory } from "../../stores/memory.js";
import { holds, raises, takes, variableOf } from "../../task/literal.js";
import { DEAD, END, START, type Task } from "../../task/task.js";
import type { Work } from "../../work.js";

/** A place that takes more cases than this to settle is not called safe. */
const MOST_CASES = 200;

/**
 * The places from which a softlock might be reached. All others need no search, however many sets
 * of smashed cells they can be reached with.
 *
 * This is strong planning by a least fixed point. A place is always safe if, whichever cells around it
 * are smashed, the hero can smash on the spot and then die, finish, or move to a place that is already
 * known to be always safe. By induction, such a hero can die or finish in every state.
 */
export function* placesAtRisk(task: Task, memory: Memory): Work<Int32Array> {
  const isSafeNow = (place: number, isSafe: Int32Array): boolean => {
    const ways: number[] = [];
    const smashing: number[] = [];
    for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++) {
      if (task.isPruned(edge)) continue;
      if (isSafe[task.target(edge)] === 1) ways.push(edge);
      else if (task.target(edge) === place) smashing.push(edge);
    }
    return holdsInEveryCase(task, place, ways, smashing);
  };
  const ends = task.goals.length === 0 ? [END, DEAD] : [DEAD];
  const isSafe = yield* spreadBackward(task, memory, ends, isSafeNow);
  const unsafe: number[] = [];
  for (let place = START; place < task.factCount; place++)
    if (isSafe[place] === 0 && (place === START || task.firstInto(place) >= 0)) unsafe.push(place);
  memory.release(isSafe);
  return yield* spreadBackward(task, memory, unsafe);
}

/** Splits into cases, a cell at a time, until one of `ways` can be taken in each, perhaps after smashing. */
function holdsInEveryCase(
  task: Task,
  place: number,
  ways: readonly number[],
  smashing: readonly number[],
): boolean {
  const isInBody = (cell: number): boolean => {
    const above = task.y(place) - task.y(cell);
    const isHead = above === 1 && task.posture(place) === "standing";
    return task.x(cell) === task.x(place) && (above === 0 || isHead);
  };
  let cases = 0;
  const holdsIf = (known: ReadonlyMap<number, boolean>): boolean => {
    if (++cases > MOST_CASES) return false;
    /** Undefined if it depends on the case. */
    const fits = (literal: number): boolean | undefined => {
      const value =
        takes(literal) || isInBody(variableOf(literal)) || known.get(variableOf(literal));
      return value === undefined ? undefined : holds(literal, value);
    };
    if (ways.some((edge) => task.literalsOf(edge).every(fits))) return true;
    for (const edge of [...ways, ...smashing]) {
      const literals = task.literalsOf(edge);
      if (literals.some((literal) => fits(literal) === false)) continue;
      const unknown = literals.find((literal) => !fits(literal));
      if (unknown !== undefined)
        return [false, true].every((it) => holdsIf(new Map(known).set(variableOf(unknown), it)));
      const after = new Map(known);
      for (const literal of literals.filter(raises)) after.set(variableOf(literal), true);
      if (literals.some(raises) && holdsIf(after)) return true;
    }
    return false;
  };
  return holdsIf(new Map());
}
