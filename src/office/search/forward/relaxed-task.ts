import type { Graph } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import type { Memory } from "../stores/memory.js";

/** Lists of numbers, side by side: list `i` lies in `items` from `firsts[i]` up to `firsts[i + 1]`. */
export interface Table {
  readonly firsts: Int32Array;
  readonly items: Int32Array;
}

/**
 * The edges of a whole, pruned graph as the operators of its delete relaxation, numbered from 0. A
 * cell's fact stands for "open".
 */
export interface RelaxedTask {
  /** For each operator, its edge. */
  readonly edges: readonly number[];
  /** By operator: its source and the cells that it needs open; its target and those that it smashes. */
  readonly preconditions: Table;
  readonly effects: Table;
  /** By fact: the operators that need it, that achieve it, and that need its cell whole. */
  readonly needing: Table;
  readonly achieving: Table;
  readonly needingWhole: Table;
}

export function relaxedTaskOf(graph: Graph, memory: Memory): RelaxedTask {
  const edges: number[] = [];
  for (let edge = 0; edge < graph.edgeCount; edge++) if (!graph.isPruned(edge)) edges.push(edge);
  const tableOf = (isListed: (literal: number) => boolean, place?: "source" | "target"): Table => {
    const firsts = memory.ints(edges.length + 1);
    const items: number[] = [];
    edges.forEach((edge, operator) => {
      if (place) items.push(graph[place](edge));
      for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
        if (isListed(graph.literals[at])) items.push(cellOf(graph.literals[at]));
      }
      firsts[operator + 1] = items.length;
    });
    const table = { firsts, items: memory.ints(items.length) };
    table.items.set(items);
    return table;
  };
  const byFact = (table: Table): Table => transposed(table, graph.factCount, memory);
  const preconditions = tableOf(needsOpen, "source");
  const effects = tableOf(smashes, "target");
  return {
    edges,
    preconditions,
    effects,
    needing: byFact(preconditions),
    achieving: byFact(effects),
    needingWhole: byFact(tableOf((literal) => !needsOpen(literal))),
  };
}

/** For each number below `count`, the lists of a table that hold it. */
function transposed(table: Table, count: number, memory: Memory): Table {
  const firsts = memory.ints(count + 1);
  const items = memory.ints(table.items.length);
  for (const item of table.items) firsts[item]++;
  for (let item = 1; item <= count; item++) firsts[item] += firsts[item - 1];
  for (let list = table.firsts.length - 2; list >= 0; list--) {
    for (let at = table.firsts[list]; at < table.firsts[list + 1]; at++)
      items[--firsts[table.items[at]]] = list;
  }
  return { firsts, items };
}
