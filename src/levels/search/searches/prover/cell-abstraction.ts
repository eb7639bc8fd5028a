import type { Memory } from "../../stores/memory.js";
import { CELL_LAYER, START, type Task } from "../../task/task.js";

const FIRST_RADIUS = 2;

/** The bits that stand for modelled regions in a mask. */
export const MODELLED_BITS = 0xffff;

/**
 * What the prover remembers of smashed cells. Cells are grouped in regions, at first the runs
 * of smashable cells in a row, and a state holds the set of regions that have been broken into.
 *
 * - A cell starts as *priced*. It counts as whole, and as open too: the first use of a region as open
 *   costs the least effort of one smash, and no action has to smash anything.
 * - A cell that is *modelled* must be smashed by an action, and is remembered as open, and not whole,
 *   while the hero is within its radius. After that, its region counts as both whole and open.
 *
 * Either way a real plan is still a plan, and costs no less. With every cell modelled, alone in its
 * region and of unlimited radius, nothing is lost, so refinement ends.
 */
export class CellAbstraction {
  /** For each cell's fact: its region, and its radius, which is 0 while it is priced. */
  readonly regions: Int32Array;
  readonly radii: Int32Array;
  /** The cells of each region, from left to right. */
  private readonly cellsOf: number[][] = [];

  constructor(
    private readonly task: Task,
    memory: Memory,
  ) {
    this.regions = memory.ints(task.factCount);
    this.radii = memory.ints(task.factCount);
    const cells: number[] = [];
    for (let fact = START; fact < task.factCount; fact++)
      if (task.layer(fact) === CELL_LAYER) cells.push(fact);
    cells.sort((a, b) => task.cellIndex(a) - task.cellIndex(b));
    cells.forEach((cell, at) => {
      const left = cells[at - 1];
      const joins = at > 0 && task.y(left) === task.y(cell) && task.x(left) + 1 === task.x(cell);
      if (!joins) this.cellsOf.push([]);
      this.cellsOf[(this.regions[cell] = this.cellsOf.length - 1)].push(cell);
    });
  }

  isModelled(cell: number): boolean {
    return this.radii[cell] > 0;
  }

  /** A region's bit in a Bloom filter. Modelled regions have the low half, and priced ones the high. */
  bitOf(region: number): number {
    return (this.isRegionModelled(region) ? 1 : 1 << 16) << (region & 15);
  }

  isRegionModelled(region: number): boolean {
    return this.isModelled(this.cellsOf[region][0]);
  }

  /** Models a cell and its neighbours in its region, as a region of their own. Returns whether that is new. */
  model(cell: number): boolean {
    if (this.isModelled(cell)) return false;
    const row = [...this.cellsOf[this.regions[cell]]];
    const at = row.indexOf(cell);
    if (at >= 2) this.separate(row[at - 2], row[at - 1]);
    if (at + 2 < row.length) this.separate(row[at + 1], row[at + 2]);
    for (const other of this.cellsOf[this.regions[cell]]) this.radii[other] = FIRST_RADIUS;
    return true;
  }

  widen(cell: number): boolean {
    const before = this.radii[cell];
    const { width, height } = this.task.map;
    this.radii[cell] = Math.min(2 * before + 1, Math.max(width, height));
    return this.radii[cell] > before;
  }

  /** Splits a region half-way between two of its cells. */
  separate(a: number, b: number): boolean {
    const { regions, cellsOf } = this;
    if (a === b || regions[a] !== regions[b]) return false;
    const cells = cellsOf[regions[a]];
    const right = cells.splice((cells.indexOf(a) + cells.indexOf(b) + 1) >> 1);
    for (const cell of right) regions[cell] = cellsOf.length;
    cellsOf.push(right);
    return true;
  }
}
