import type { Memory } from "../../stores/memory.js";
import {
  type EdgeIndex,
  edgesAt,
  indexEdges,
  needing,
  needingFalse,
  setting,
} from "../../task/edge-index.js";
import { needsTrue, raises } from "../../task/literal.js";
import { CELL_LAYER, START, type Task } from "../../task/task.js";

const NONE: readonly number[] = [];
const BYTES_PER_EDGE = 32;
const FIRST_RADIUS = 1;
/** A cell is modelled together with those within this many columns and rows, where the same fault would come next. */
const AROUND = { columns: 2, rows: 1 };

/**
 * What the prover knows of smashed cells.
 *
 * - A cell starts as *priced*. It counts as whole, and as open too. No action has to smash it, but its
 *   first use as open costs the least effort of one smash.
 * - A cell that is *modelled* must be smashed by an action. It is then open, and not whole, for as long as
 *   the hero stays *near*: within its radius, in edges, of an edge that looks at it. After that it counts as both.
 * - Two paths to one state at one cost are merged, and then have the holes of both. But if only one has
 *   a mark of some *group*, they are kept apart.
 *
 * A real plan is still a plan, and costs no less. With every cell modelled and always near, and
 * every mark a group, nothing is lost, so refinement ends. Each refinement returns whether it is new.
 */
export class CellAbstraction {
  readonly groups: (readonly number[])[] = [];
  private readonly index: EdgeIndex;
  /** For each modelled cell: its radius, and where its bit for each near place begins in `near`, plus 1. */
  private readonly radii = new Map<number, number>();
  private readonly rows: Int32Array;
  private near: Int32Array;
  private readonly dues: (readonly number[] | undefined)[];
  private readonly prerequisites = new Map<number, number[]>();

  constructor(
    private readonly task: Task,
    private readonly memory: Memory,
  ) {
    this.index = indexEdges(task, memory);
    this.rows = memory.ints(task.factCount);
    this.near = memory.ints(64);
    memory.charge(BYTES_PER_EDGE * task.edgeCount);
    this.dues = Array<undefined>(task.edgeCount).fill(undefined);
  }

  isModelled(cell: number): boolean {
    return this.rows[cell] > 0;
  }

  isNear(cell: number, place: number): boolean {
    return (this.near[this.rows[cell] - 1 + (place >> 5)] & (1 << place)) !== 0;
  }

  /**
   * The cells that have been paid for after an edge: those that it needs open or smashes, and their prerequisites.
   * But a smash of one cell on the spot leaves that cell and its prerequisites until it is needed. So a path
   * that smashes a cell for later is as cheap as one that does not, and they merge.
   */
  dueAt(edge: number): readonly number[] {
    return (this.dues[edge] ??= this.findDues(edge));
  }

  /** A search that knew of a group could not have made the merge that this one comes from, so it is new. */
  group(marks: readonly number[]): boolean {
    this.groups.push(marks);
    return true;
  }

  model(cell: number): boolean {
    if (this.isModelled(cell)) return false;
    const { task } = this;
    const words = (task.factCount + 31) >> 5;
    for (let other = START; other < task.factCount; other++) {
      if (task.layer(other) !== CELL_LAYER || this.isModelled(other)) continue;
      if (Math.abs(task.x(cell) - task.x(other)) > AROUND.columns) continue;
      if (Math.abs(task.y(cell) - task.y(other)) > AROUND.rows) continue;
      const first = words * this.radii.size;
      if (first + words > this.near.length) this.near = this.memory.grow(this.near, first + words);
      this.rows[other] = first + 1;
      this.radii.set(other, FIRST_RADIUS);
      this.widen(other, []);
    }
    return true;
  }

  /** Raises a modelled cell's radius until some places are near, by breadth-first search backward. */
  widen(cell: number, places: readonly number[]): boolean {
    const { task, index, near } = this;
    const readers = [...edgesAt(index, needing(cell)), ...edgesAt(index, needingFalse(cell))];
    const found = new Set(readers.map((edge) => task.source(edge)));
    const isEnough = (radius: number): boolean =>
      radius >= (this.radii.get(cell) ?? 0) && places.every((place) => found.has(place));
    let radius = 0;
    for (let ring = [...found]; ring.length > 0 && !isEnough(radius); radius++) {
      const next: number[] = [];
      for (const place of ring)
        for (let edge = task.firstInto(place); edge >= 0; edge = task.nextInto(edge))
          if (found.size < found.add(task.source(edge)).size) next.push(task.source(edge));
      ring = next;
    }
    this.radii.set(cell, radius);
    const fresh = [...found].filter((place) => !this.isNear(cell, place));
    for (const place of fresh) near[this.rows[cell] - 1 + (place >> 5)] |= 1 << place;
    return fresh.length > 0;
  }

  private findDues(edge: number): readonly number[] {
    const { task } = this;
    const raised = this.task.variablesWith(edge, raises);
    const needed = this.task.variablesWith(edge, needsTrue);
    if (raised.length + needed.length === 0) return NONE;
    const isDeferred = raised.length === 1 && task.source(edge) === task.target(edge);
    const deferred = isDeferred ? [...raised, ...this.prerequisitesOf(raised[0])] : [];
    const due = new Set([...raised, ...needed].filter((it) => !deferred.includes(it)));
    for (const cell of due) for (const other of this.prerequisitesOf(cell)) due.add(other);
    return [...due];
  }

  /** The cells that every edge that smashes a cell needs open. */
  private prerequisitesOf(cell: number): number[] {
    const known = this.prerequisites.get(cell);
    if (known) return known;
    const needs = Array.from(edgesAt(this.index, setting(cell)), (edge) =>
      this.task.variablesWith(edge, needsTrue),
    );
    const common = needs.at(0)?.filter((other) => needs.every((it) => it.includes(other))) ?? [];
    this.prerequisites.set(cell, common);
    return common;
  }
}
