import type { Memory } from "../../stores/memory.js";
import type { Keys, Values } from "../../task/keys.js";
import { FINISH, type LevelTask } from "../../task/level-task.js";
import { needsTrue, sets, variableOf } from "../../task/literal.js";
import { START } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";

/** An edge of the task, standing for all that join the same regions with the same literals. */
export interface Passage {
  readonly edge: number;
  readonly from: number;
  readonly to: number;
}

const BYTES_PER_PASSAGE = 160;

/**
 * A task with keys, with each set of places that lead to each other at all times made one region.
 * That loses effort and chance, but not whether a state can be reached. END and DEAD are regions too,
 * under their own numbers.
 */
export class Regions {
  readonly keys: Keys;
  readonly out: Passage[][] = [[], []];
  readonly into: Passage[][] = [[], []];
  /** The places of each region. */
  readonly places: number[][] = [[], []];
  readonly passages: Passage[] = [];
  /** The region of each place. */
  readonly of: Int32Array;

  static *of(task: LevelTask, memory: Memory): Work<Regions> {
    for (let fact = START; fact < task.factCount; fact++) {
      task.expand(fact);
      if (fact % (SLICE / 2) === 0) yield SLICE;
    }
    const regions = new Regions(task, memory);
    yield* regions.divide();
    yield* regions.connect();
    return regions;
  }

  private constructor(
    readonly task: LevelTask,
    readonly memory: Memory,
  ) {
    this.keys = task.keys as Keys;
    this.of = memory.ints(task.factCount);
    for (let end = 0; end < START; end++) this.of[end] = end;
    memory.charge(24 * task.factCount);
  }

  /**
   * Breadth-first search along the passages that pass a test. For each region that it reaches, it
   * gives the passage into it. It stops at `goal`.
   */
  flood(
    start: number,
    passes: (passage: Passage) => boolean,
    goal = -1,
  ): Map<number, Passage | undefined> {
    const via = new Map<number, Passage | undefined>().set(start, undefined);
    for (const region of via.keys()) {
      if (via.has(goal)) break;
      for (const it of this.out[region]) if (!via.has(it.to) && passes(it)) via.set(it.to, it);
    }
    return via;
  }

  /** The regions and variables in reach if nothing is ever spent or shut, and no passage sets `banned`. */
  relaxedReach(banned = -1): { regions: Set<number>; values: Values } {
    const { task, keys } = this;
    const values = new Set(keys.initial);
    const passes = ({ edge }: Passage): boolean =>
      task
        .literalsOf(edge)
        .every((it) =>
          needsTrue(it) ? values.has(variableOf(it)) : !sets(it) || variableOf(it) !== banned,
        );
    for (let size = -1; ;) {
      const regions = new Set(this.flood(this.of[START], passes).keys());
      if (size === values.size) return { regions, values };
      size = values.size;
      for (const passage of [...regions].flatMap((it) => this.out[it]).filter(passes)) {
        for (const variable of task.literalsOf(passage.edge).filter(sets).map(variableOf)) {
          values.add(variable);
          for (const { holds, on, active } of keys.namesOf.get(variable) ?? [])
            values.add(active).add(variable === on ? on : holds);
        }
      }
    }
  }

  /** The edges of a way along some passages, with a walk through each region between them. */
  *edgesAlong(passages: readonly Passage[]): Work<number[]> {
    const { task } = this;
    const edges: number[] = [];
    let place = START;
    for (const { edge: next, from } of passages) {
      const via = new Map([[task.source(next), -1]]);
      for (const target of via.keys()) {
        if (via.has(place)) break;
        for (let edge = task.firstInto(target); edge >= 0; edge = task.nextInto(edge)) {
          const source = task.source(edge);
          if (this.of[source] === from && !via.has(source) && this.isFree(edge))
            via.set(source, edge);
        }
      }
      for (let edge; (edge = via.get(place) ?? -1) >= 0; place = task.target(edge))
        edges.push(edge);
      edges.push(next);
      place = task.target(next);
      yield via.size / 4;
    }
    return edges;
  }

  /** Whether an edge can always be taken, and changes nothing. */
  private isFree(edge: number): boolean {
    const { task } = this;
    const isBare = task.firstLiteral(edge) === task.firstLiteral(edge + 1);
    return isBare && task.target(edge) >= START && !task.isFinish(task.source(edge));
  }

  /** Kosaraju's algorithm, on the free edges. */
  private *divide(): Work {
    const { task, of } = this;
    const next = this.memory.ints(task.factCount).fill(-1);
    const finished: number[] = [];
    for (let root = START, steps = 0; root < task.factCount; root++) {
      if (next[root] >= 0 || task.isVariable(root)) continue;
      next[root] = task.firstEdge(root);
      for (const path = [root]; path.length > 0;) {
        if (++steps % (16 * SLICE) === 0) yield SLICE;
        const place = path[path.length - 1];
        const edge = next[place]++;
        if (edge === task.expand(place)) finished.push(path.pop() as number);
        else if (this.isFree(edge) && next[task.target(edge)] < 0) {
          next[task.target(edge)] = task.firstEdge(task.target(edge));
          path.push(task.target(edge));
        }
      }
    }
    this.memory.release(next);
    for (const first of finished.reverse()) {
      if (of[first] !== 0) continue;
      const members = [first];
      of[first] = this.places.push(members) - 1;
      for (const place of members) {
        for (let edge = task.firstInto(place); edge >= 0; edge = task.nextInto(edge))
          if (of[task.source(edge)] === 0 && this.isFree(edge))
            of[members[members.push(task.source(edge)) - 1]] = of[first];
      }
      this.out.push([]);
      this.into.push([]);
      yield members.length / 4;
    }
  }

  private *connect(): Work {
    const { task, of } = this;
    const known = new Set<string>();
    for (let edge = 0; edge < task.edgeCount; edge++) {
      if (edge % (8 * SLICE) === 0) yield SLICE;
      const [from, to] = [of[task.source(edge)], of[task.target(edge)]];
      if (from === to && task.firstLiteral(edge) === task.firstLiteral(edge + 1)) continue;
      const key = `${from} ${to} ${task.literalsOf(edge).join()} ${task.actions[task.action(edge)] === FINISH}`;
      if (known.size === known.add(key).size) continue;
      this.memory.charge(BYTES_PER_PASSAGE);
      const passage = { edge, from, to };
      for (const list of [this.passages, this.out[from], this.into[to]]) list.push(passage);
    }
  }
}
