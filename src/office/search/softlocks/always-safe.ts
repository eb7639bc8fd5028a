import { OUTSIDE, START } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { SLICE, type Task } from "../task.js";
import type { Hazards } from "./hazards.js";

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
export function* placesAtRisk(level: Hazards): Task<Int32Array> {
  const { graph, live } = level;
  const isSafe = graph.memory.ints(graph.factCount);
  const isWayOut = (edge: number): boolean =>
    graph.target(edge) === OUTSIDE
      ? level.coins.length === 0 || level.kills(edge)
      : isSafe[graph.target(edge)] === 1;
  const isSafeNow = (place: number): boolean => {
    const ways: number[] = [];
    const smashing: number[] = [];
    for (let edge = graph.firstEdge(place); edge < graph.expand(place); edge++) {
      if (live[edge] === 0) continue;
      if (isWayOut(edge)) ways.push(edge);
      else if (graph.target(edge) === place) smashing.push(edge);
    }
    return ways.length > 0 && holdsInEveryCase(level, place, ways, smashing);
  };
  yield* spreadBackward(level, [OUTSIDE], isSafe, isSafeNow);

  const unsafe = [START];
  for (let edge = 0; edge < graph.edgeCount; edge++)
    if (live[edge] === 1) unsafe.push(graph.target(edge));
  const atRisk = graph.memory.ints(graph.factCount);
  yield* spreadBackward(
    level,
    unsafe.filter((place) => isSafe[place] === 0),
    atRisk,
    () => true,
  );
  graph.memory.release(isSafe);
  return atRisk;
}

/** Marks some places, and then each place with an edge to a marked one, if it passes a test. */
function* spreadBackward(
  { graph, live }: Hazards,
  first: readonly number[],
  marks: Int32Array,
  passes: (place: number) => boolean,
): Task {
  const places = [...new Set(first)];
  for (const place of places) marks[place] = 1;
  for (const [done, place] of places.entries()) {
    if (done % (SLICE / 10) === 0) yield SLICE;
    for (let edge = graph.firstInto(place); edge >= 0; edge = graph.nextInto(edge)) {
      const source = graph.source(edge);
      if (live[edge] === 0 || marks[source] === 1 || !passes(source)) continue;
      marks[source] = 1;
      places.push(source);
    }
  }
}

/** Splits into cases, a cell at a time, until one of `ways` can be taken in each, perhaps after smashing. */
function holdsInEveryCase(
  { graph }: Hazards,
  place: number,
  ways: readonly number[],
  smashing: readonly number[],
): boolean {
  const literalsOf = (edge: number): Int32Array =>
    graph.literals.subarray(graph.firstLiteral(edge), graph.firstLiteral(edge + 1));
  const isInBody = (cell: number): boolean => {
    const above = graph.y(place) - graph.y(cell);
    return (
      graph.x(cell) === graph.x(place) &&
      (above === 0 || (above === 1 && graph.posture(place) === "standing"))
    );
  };
  let cases = 0;
  const holds = (known: ReadonlyMap<number, boolean>): boolean => {
    if (++cases > MOST_CASES) return false;
    const isOpen = (cell: number): boolean | undefined => isInBody(cell) || known.get(cell);
    const fits = (literal: number): boolean => isOpen(cellOf(literal)) === needsOpen(literal);
    if (ways.some((edge) => literalsOf(edge).every(fits))) return true;
    for (const edge of [...ways, ...smashing]) {
      const literals = literalsOf(edge);
      if (literals.some((literal) => isOpen(cellOf(literal)) === !needsOpen(literal))) continue;
      const unknown = literals.find((literal) => !fits(literal));
      if (unknown !== undefined)
        return [false, true].every((it) => holds(new Map(known).set(cellOf(unknown), it)));
      const after = new Map(known);
      for (const literal of literals) if (smashes(literal)) after.set(cellOf(literal), true);
      if (literals.some(smashes) && holds(after)) return true;
    }
    return false;
  };
  return holds(new Map());
}
