import type { Memory } from "../../stores/memory.js";
import type { Keys, Values } from "../../task/keys.js";
import { FINISH, type LevelTask } from "../../task/level-task.js";
import { needsTrue, sets, variableOf } from "../../task/literal.js";
import { DEAD, START, type Task } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";
import { componentsOf } from "../tarjan.js";

/** An edge of the task, standing for all that join the same regions with the same literals. */
export interface Passage {
  readonly edge: number;
  readonly from: number;
  readonly to: number;
  readonly literals: readonly number[];
}

const BYTES_PER_PASSAGE = 200;

const regionsByTask = new WeakMap<Task, Regions>();

/**
 * A task with each set of places that lead to each other at all times made one region.
 * That loses effort and chance, but not whether a state can be reached. END and DEAD are regions too,
 * under their own numbers.
 */
export class Regions {
  /** Only in a task with keys. */
  readonly keys: Keys;
  readonly out: Passage[][];
  readonly into: Passage[][];
  /** The places of each region. */
  readonly places: number[][];
  readonly passages: Passage[] = [];

  /** The searches of a task share its regions, so it may not be pruned afterwards. */
  static *of(task: LevelTask): Work<Regions> {
    const known = regionsByTask.get(task);
    if (known) return known;
    for (let fact = START; fact < task.factCount; fact++) {
      if (fact === START || task.firstInto(fact) >= 0) task.expand(fact);
      if (fact % (SLICE / 2) === 0) yield SLICE;
    }
    const components = yield* componentsOf(task, task.memory, (edge) => isFree(task, edge));
    const regions = new Regions(task, task.memory, components);
    yield* regions.connect();
    regionsByTask.set(task, regions);
    return regions;
  }

  private constructor(
    readonly task: LevelTask,
    readonly memory: Memory,
    /** The region of each place. */
    readonly of: Int32Array,
  ) {
    this.keys = task.keys as Keys;
    const count = of.reduce((most, component) => Math.max(most, component));
    this.places = Array.from({ length: START + count }, () => []);
    for (let fact = START; fact < of.length; fact++)
      if (of[fact] > 0) this.places[++of[fact]].push(fact);
    of[DEAD] = DEAD;
    this.out = this.places.map(() => []);
    this.into = this.places.map(() => []);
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

  /** Some regions, and all from which there are passages to them. */
  leadingTo(last: Iterable<number>): Set<number> {
    const regions = new Set(last);
    for (const region of regions) for (const { from } of this.into[region]) regions.add(from);
    return regions;
  }

  /** The regions and variables in reach if nothing is ever spent or shut, and no passage sets `banned`. */
  relaxedReach(banned = -1): { regions: Set<number>; values: Values } {
    const { keys } = this;
    const [regions, values] = [new Set([this.of[START]]), new Set(keys.initial)];
    const waiting = new Map<number, Passage[]>();
    const queue = [this.out[this.of[START]]];
    const gain = (variable: number): void => {
      if (values.size < values.add(variable).size) queue.push(waiting.get(variable) ?? []);
    };
    for (const passages of queue) {
      for (const passage of passages) {
        const { literals, to } = passage;
        const lacking = literals.find((it) => needsTrue(it) && !values.has(variableOf(it)));
        if (lacking !== undefined) addTo(waiting, variableOf(lacking), passage);
        if (lacking !== undefined || literals.some((it) => sets(it) && variableOf(it) === banned))
          continue;
        if (regions.size < regions.add(to).size) queue.push(this.out[to]);
        for (const variable of literals.filter(sets).map(variableOf)) {
          gain(variable);
          for (const { holds, on, active } of keys.namesOf.get(variable) ?? [])
            for (const derived of [active, variable === on ? on : holds]) gain(derived);
        }
      }
    }
    return { regions, values };
  }

  /** The edges of a way from the start along some passages, and on to a place in the last region. */
  *edgesAlong(passages: readonly Passage[], last?: number): Work<number[]> {
    const { task, of } = this;
    const edges: number[] = [];
    let place = START;
    const walkTo = (goal: number): number => {
      const via = new Map([[goal, -1]]);
      for (const target of via.keys()) {
        if (via.has(place)) break;
        for (let edge = task.firstInto(target); edge >= 0; edge = task.nextInto(edge)) {
          const source = task.source(edge);
          if (of[source] === of[goal] && !via.has(source) && isFree(task, edge))
            via.set(source, edge);
        }
      }
      for (let edge; (edge = via.get(place) ?? -1) >= 0; place = task.target(edge))
        edges.push(edge);
      return via.size / 4;
    };
    for (const { edge } of passages) {
      yield walkTo(task.source(edge));
      edges.push(edge);
      place = task.target(edge);
    }
    yield walkTo(last ?? place);
    return edges;
  }

  private *connect(): Work {
    const { task, of } = this;
    const known = new Set<string>();
    for (let edge = 0; edge < task.edgeCount; edge++) {
      if (edge % (8 * SLICE) === 0) yield SLICE;
      const from = of[task.source(edge)];
      const to = of[task.target(edge)];
      const end = task.firstLiteral(edge + 1);
      if (task.isPruned(edge) || (from === to && task.firstLiteral(edge) === end)) continue;
      const literals: number[] = [];
      for (let at = task.firstLiteral(edge); at < end; at++) literals.push(task.literals[at]);
      const key = `${from} ${to} ${literals.join()} ${task.actions[task.action(edge)] === FINISH}`;
      if (known.size === known.add(key).size) continue;
      this.memory.charge(BYTES_PER_PASSAGE + 8 * literals.length);
      const passage = { edge, from, to, literals };
      for (const list of [this.passages, this.out[from], this.into[to]]) list.push(passage);
      yield 1;
    }
  }
}

/** Whether an edge can always be taken, and changes nothing. */
function isFree(task: LevelTask, edge: number): boolean {
  const isBare = task.firstLiteral(edge) === task.firstLiteral(edge + 1);
  return isBare && task.target(edge) >= START && !task.isFinish(task.source(edge));
}

export function addTo(lists: Map<number, Passage[]>, key: number, passage: Passage): void {
  const list = lists.get(key);
  if (list) list.push(passage);
  else lists.set(key, [passage]);
}
