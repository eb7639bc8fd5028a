import type { Memory } from "../stores/memory.js";
import { FALSE, literalOf, needsFalse, raises, TAKES, TRUE, variableOf } from "./literal.js";
import type { Task } from "./task.js";

/**
 * The edges of a whole task that are not pruned, by fact. Those for a key lie in `edges` from
 * `firsts[key]` up to `firsts[key + 1]`. An edge counts as needing its source and as setting its target.
 */
export interface EdgeIndex {
  readonly firsts: Int32Array;
  readonly edges: Int32Array;
}

/** The keys of the edges that need a fact, that need a variable to be false, and that set a fact. */
export const needing = (fact: number): number => literalOf(fact, TRUE);
export const needingFalse = (variable: number): number => literalOf(variable, FALSE);
export const setting = (fact: number): number => literalOf(fact, TAKES);

/** A counting sort: one pass to count the edges of each key, and one to place them. */
export function indexEdges(task: Task, memory: Memory): EdgeIndex {
  const firsts = memory.ints(literalOf(task.factCount, TRUE));
  const forEachKey = (visit: (key: number, edge: number) => void): void => {
    for (let edge = task.edgeCount - 1; edge >= 0; edge--) {
      if (task.isPruned(edge)) continue;
      visit(needing(task.source(edge)), edge);
      visit(setting(task.target(edge)), edge);
      for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
        const literal = task.literals[at];
        visit(needsFalse(literal) ? needingFalse(variableOf(literal)) : literal, edge);
        if (raises(literal)) visit(setting(variableOf(literal)), edge);
      }
    }
  };
  forEachKey((key) => firsts[key]++);
  for (let key = 1; key < firsts.length; key++) firsts[key] += firsts[key - 1];
  const edges = memory.ints(firsts[firsts.length - 1]);
  forEachKey((key, edge) => (edges[--firsts[key]] = edge));
  return { firsts, edges };
}

export function edgesAt({ firsts, edges }: EdgeIndex, key: number): Int32Array {
  return edges.subarray(firsts[key], firsts[key + 1]);
}
