/** Extends plans along the corridors, as if no monster were about, and finds the best of them. */
import { type Cell, CELLS, NOWHERE, STEP, straightWays } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import type { Weights } from "../weights.js";
import type { Jugs } from "./jugs.js";
import { SLOTS, type Tree } from "./tree.js";

export class Exploration {
  /** The slot of the best plan so far. */
  best = 0;
  private bestScore = 0;
  /** The plans to extend. */
  private readonly queue = new Int32Array(SLOTS);
  private queued = 0;
  /** The best plan that ends on each cell, and its rank. Others that end there are dropped. */
  private readonly leader = new Int32Array(CELLS);
  private readonly leaderRank = new Float64Array(CELLS);
  private readonly mayTurnBack = new Uint8Array(SLOTS);
  private readonly dropped = new Uint8Array(SLOTS);

  constructor(
    private readonly terrain: Terrain,
    private readonly jugs: Jugs,
    private readonly tree: Tree,
    private readonly weights: Weights,
  ) {}

  begin(): void {
    const { cells } = this.terrain;
    for (let index = 0; index < cells.length; index++) this.leader[cells[index]] = -1;
    this.best = this.queued = 0;
    this.bestScore = -Infinity;
  }

  /** The slot of the best plan from where you stand. */
  fromRoot(): number {
    const { tree } = this;
    this.begin();
    this.enqueue(0, true);
    // Waiting takes a wall to walk into.
    if (this.terrain.ways[tree.cell[0]] !== 15) {
      const wait = tree.draft(0, NOWHERE, 1, 0);
      if (tree.score[wait] > 0) this.offer(wait, true);
    }
    this.run();
    return this.best;
  }

  /** Takes on the tree's draft, unless a better plan ends on the same cell. */
  offer(draft: number, mayTurnBack: boolean): void {
    const { tree, leader, leaderRank } = this;
    const cell = tree.cell[draft];
    const promise = tree.promise(draft);
    const rank = tree.score[draft] + this.weights.promise * promise;
    const rival = leader[cell];
    if (cell === this.terrain.exit || (rival >= 0 && rank <= leaderRank[cell])) {
      return this.offerEnd(draft);
    }
    if (tree.score[draft] + this.weights.hope * promise <= this.bestScore) return;
    // An earlier arrival with less in hand may have more still ahead of it.
    if (rival >= 0 && tree.time[rival] >= tree.time[draft]) this.dropped[rival] = 1;
    leader[cell] = draft;
    leaderRank[cell] = rank;
    this.enqueue(draft, mayTurnBack);
    this.compete(draft);
    tree.keep();
  }

  /** Takes on the tree's draft as a plan that goes no further. */
  offerEnd(draft: number): void {
    if (this.compete(draft)) this.tree.keep();
  }

  run(): void {
    const { tree, terrain } = this;
    const cutoff = this.weights.cutoff * tree.promise(0);
    for (let next = 0; next < this.queued && tree.hasRoom(); next++) {
      const slot = this.queue[next];
      if (this.dropped[slot] === 1) continue;
      if (tree.gained[this.best] > 0 && tree.promise(slot) < cutoff) continue;
      const cell = tree.cell[slot];
      let ways = terrain.ways[cell];
      if (this.mayTurnBack[slot] === 0) ways &= ~(1 << (tree.step[slot] ^ 2));
      for (let step = 0; step < 4; step++) {
        if ((ways & (1 << step)) === 0) continue;
        const draft = tree.draft(slot, step, this.stride(cell, step), 0);
        this.offer(draft, tree.score[draft] > tree.score[slot]);
      }
    }
  }

  /** The number of steps to the next cell where there is something to gain or to decide. */
  private stride(from: Cell, step: number): number {
    const { ways, gain, exit } = this.terrain;
    const { stands } = this.jugs;
    const straight = straightWays(step);
    const offset = STEP[step];
    let count = 1;
    for (let cell = from + offset; ways[cell] === straight; cell += offset, count++) {
      if (gain[cell] > 0 || stands[cell] === 1 || cell === exit) break;
    }
    return count;
  }

  private enqueue(slot: number, mayTurnBack: boolean): void {
    this.queue[this.queued++] = slot;
    this.mayTurnBack[slot] = mayTurnBack ? 1 : 0;
    this.dropped[slot] = 0;
  }

  private compete(slot: number): boolean {
    if (this.tree.score[slot] <= this.bestScore) return false;
    this.best = slot;
    this.bestScore = this.tree.score[slot];
    return true;
  }
}
