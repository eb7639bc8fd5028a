/** Infers where the frame is, from the sizes that mazes come in and the outermost lines seen. */
import { type Chart, OPEN, WALL } from "../chart.js";
import { type Cell, columnOf, rowOf, STEP, WIDTH } from "../grid.js";

/** The least and most lattice lines between the sides: north to south, then west to east. */
const SIZES = [
  [12, 20],
  [24, 40],
] as const;
const DEPTHS = 42;

/** How many times likelier each sign is on the frame than on another line. */
const FIRST_END = 6;
const FURTHER_END = 2.6;
const NO_WAY_OUT = 1.14;
const RUNS_ON = 1.07;
const CORNER = 1e4;

export class Frame {
  /** For each direction, the outermost lattice row or column that has been seen. */
  readonly outermost = new Int32Array(4);
  /** At `DEPTHS * direction + k`: the chance that the frame is at least `k` lines beyond that. */
  private readonly beyond = new Float64Array(4 * DEPTHS);

  /** `anchor` is any node. */
  constructor(
    private readonly chart: Chart,
    private readonly anchor: Cell,
  ) {}

  update(): void {
    const { top, right, bottom, left } = this.chart;
    const { outermost, anchor } = this;
    outermost[0] = top - ((top ^ rowOf(anchor)) & 1);
    outermost[1] = right + ((right ^ anchor) & 1);
    outermost[2] = bottom + ((bottom ^ rowOf(anchor)) & 1);
    outermost[3] = left - ((left ^ anchor) & 1);
    this.weighSides(0);
    this.weighSides(1);
  }

  /** How many lines a node lies beyond the outermost one in a direction; negative if short of it. */
  depthOf(node: Cell, direction: number): number {
    const gap = (direction & 1 ? columnOf(node) : rowOf(node)) - this.outermost[direction];
    return (direction === 0 || direction === 3 ? -gap : gap) >> 1;
  }

  /** The chance that the maze goes on past a line at `depth`, given that it reaches that line. */
  passChance(direction: number, depth: number): number {
    if (depth < 0) return 1;
    const reached = this.beyond[DEPTHS * direction + depth];
    return reached > 0 ? this.beyond[DEPTHS * direction + depth + 1] / reached : 0;
  }

  /** The chance that the line through a node in a direction is a side of the frame. */
  sideChance(node: Cell, direction: number): number {
    const left = direction ^ 1;
    const right = direction ^ 3;
    const side = this.depthOf(node, left) === 0 ? left : right;
    return this.depthOf(node, side) === 0 ? 1 - this.passChance(side, 0) : 0;
  }

  private weighSides(side: 0 | 1): void {
    const { beyond, outermost } = this;
    const other = side ^ 2;
    const [least, most] = SIZES[side];
    const lines = Math.abs(outermost[side] - outermost[other]) / 2 + 1;
    const sideOdds = this.oddsOfFrame(side);
    const otherOdds = this.oddsOfFrame(other);
    const here = DEPTHS * side;
    const there = DEPTHS * other;
    beyond.fill(0, here, here + DEPTHS).fill(0, there, there + DEPTHS);
    for (let size = Math.max(least, lines); size <= Math.max(most, lines); size++) {
      const spare = size - lines;
      for (let depth = 0; depth <= spare; depth++) {
        const weight = ((depth === 0 ? sideOdds : 1) * (depth === spare ? otherOdds : 1)) / size;
        beyond[here + depth] += weight;
        beyond[there + spare - depth] += weight;
      }
    }
    for (let depth = DEPTHS - 2; depth >= 0; depth--) {
      beyond[here + depth] += beyond[here + depth + 1];
      beyond[there + depth] += beyond[there + depth + 1];
    }
  }

  /** How much better what has been seen of the outermost line on a side fits the frame. */
  private oddsOfFrame(side: number): number {
    const { tiles } = this.chart;
    const [top, right, bottom, left] = this.outermost;
    const first = (side === 2 ? bottom : top) * WIDTH + (side === 1 ? right : left);
    const last = (side === 0 ? top : bottom) * WIDTH + (side === 3 ? left : right);
    const along = side & 1 ? WIDTH : 1;
    let odds = 1;
    let ends = 0;
    for (let node = first; node <= last; node += 2 * along) {
      const ahead = tiles[node + along];
      if (ahead === WALL && node < last) return 1e-6;
      if (ahead === OPEN) odds *= RUNS_ON;
      if (tiles[node + STEP[side]] !== WALL) continue;
      if (ahead === WALL || tiles[node - along] === WALL) odds *= CORNER;
      else if (tiles[node - STEP[side]] !== OPEN) odds *= NO_WAY_OUT;
      else odds *= ends++ === 0 ? FIRST_END : FURTHER_END;
    }
    return Math.min(odds, 1e6);
  }
}
