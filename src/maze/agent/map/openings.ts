/**
 * Describes a possible opening, which is an unseen square beside a seen corridor, to the network
 * that predicts it. The description holds no coordinates, and does not tell left from right.
 * A change to it needs a new run of `scripts/training/train.py`.
 */
import { MAX_COLUMNS, MAX_ROWS } from "../../protocol/sight.js";
import { exp, log } from "../arithmetic.js";
import { type Chart, OPEN, UNKNOWN, WALL } from "../chart.js";
import { Features } from "../features.js";
import { type Cell, STEP, straightWays } from "../grid.js";
import { lineOf, type Statistics } from "./statistics.js";
import type { Terrain } from "./terrain.js";

export const OPENING_FEATURES = 67;

/** Lines less likely than this, relative to the average, are not worth describing. */
const OFF_PERIOD = 0.02;
/** How far along the corridor to look for other junctions. */
const NEARBY = 12;
/**
 * Rough figures, which the network corrects: the crossing corridors to a square, and the steps from a
 * wall at which they are half as many.
 */
const CROSSING_RATE = 0.12;
const WALL_SHADOW = 8;

export class Openings {
  /** For the opening last described: how much unseen space it would run through, from 0 to 1. */
  space = 0;
  private readonly features = new Features(OPENING_FEATURES);

  constructor(
    private readonly chart: Chart,
    private readonly terrain: Terrain,
    private readonly statistics: Statistics,
  ) {}

  /**
   * Whether an unseen corridor can leave a cell in a direction, in a legal maze with this one's spacing.
   * In a maze with rooms, any unseen square may be open.
   */
  isPlausible(cell: Cell, direction: number): boolean {
    const { tiles } = this.chart;
    const next = cell + STEP[direction];
    const side = STEP[direction ^ 1];
    if (tiles[next] !== UNKNOWN) return false;
    if (this.chart.toEdge(cell, direction) === 0 && this.chart.room(direction) === 0) return false;
    if (this.terrain.hasRooms) return true;
    // No 2 by 2 block is open.
    if (tiles[cell + side] === OPEN && tiles[next + side] === OPEN) return false;
    if (tiles[cell - side] === OPEN && tiles[next - side] === OPEN) return false;
    return this.statistics.axes[direction & 1].affinity[lineOf(cell, direction)] > OFF_PERIOD;
  }

  /** The features, in an array that the next call overwrites. */
  describe(cell: Cell, direction: number): Float32Array {
    this.features.at = 0;
    this.describeCorridor(cell, direction);
    this.describeLine(cell, direction);
    this.describeAhead(cell, direction);
    this.describeCrossings(cell, direction);
    this.describeEdges(cell, direction);
    this.describeMaze();
    return this.features.values;
  }

  /** The corridor that the opening would leave. */
  private describeCorridor(cell: Cell, direction: number): void {
    const { features } = this;
    const { tiles } = this.chart;
    const behind = tiles[cell - STEP[direction]];
    const left = this.terrain.reach(cell, direction ^ 1);
    const right = this.terrain.reach(cell, direction ^ 3);
    const side = STEP[direction ^ 1];
    features.put(direction & 1);
    features.flag(behind === OPEN);
    features.flag(behind === WALL);
    features.flag(tiles[cell + side] === WALL || tiles[cell - side] === WALL);
    features.flag(Math.min(left, right) === 1);
    features.pair(left / (left + 10), right / (right + 10));
    features.put((left + right) / 40);
    features.pair(
      this.nearest(cell, direction ^ 1, left, 1 << direction),
      this.nearest(cell, direction ^ 3, right, 1 << direction),
    );
    const opposite = 1 << (direction ^ 2);
    const onLeft = this.nearest(cell, direction ^ 1, left, opposite);
    features.put(Math.max(onLeft, this.nearest(cell, direction ^ 3, right, opposite)));
  }

  /** The reciprocal of the steps in a direction to a cell with one of some ways, or 0. */
  private nearest(cell: Cell, direction: number, reach: number, wanted: number): number {
    for (let steps = 1; steps <= reach && steps <= NEARBY; steps++) {
      if (this.terrain.ways[cell + steps * STEP[direction]] & wanted) return 1 / steps;
    }
    return 0;
  }

  /** The row or column that it would lie on, and those beside it. */
  private describeLine(cell: Cell, direction: number): void {
    const { features, statistics } = this;
    const lines = statistics.axes[direction & 1];
    const implied = statistics.implied[direction & 1];
    const line = lineOf(cell, direction);
    const next = cell + STEP[direction];
    const side = STEP[direction ^ 1];
    const affinity = lines.affinity[line];
    features.put(log(affinity) / 2);
    features.count(lines.squares[line], 8);
    features.count(lines.ends[line], 2);
    features.put(implied[next]);
    features.put(Math.max(implied[next - side], implied[next + side]));
    features.put((+lines.isUsed(line - 1) + +lines.isUsed(line + 1)) / 2);
    const extent = this.chart.toEdge(cell, direction ^ 1) + this.chart.toEdge(cell, direction ^ 3);
    features.put(lines.used.length / (extent + 4));
  }

  /** The squares that it would run through, up to the first that has been seen. */
  private describeAhead(cell: Cell, direction: number): void {
    const { features } = this;
    const { ways } = this.terrain;
    const { tiles } = this.chart;
    const step = STEP[direction];
    const side = STEP[direction ^ 1];
    const limit = this.chart.toEdge(cell, direction);
    let free = 0;
    let beside = 0;
    let next = cell + step;
    for (; free < limit && tiles[next] === UNKNOWN; next += step, free++) {
      if (beside === 0 && (tiles[next + side] === OPEN || tiles[next - side] === OPEN)) {
        beside = 2 / (free + 2);
      }
    }
    const met = free < limit ? tiles[next] : UNKNOWN;
    features.count(free, 4);
    features.put(free / 30);
    features.put(beside);
    features.flag(met === OPEN);
    features.flag(met === WALL);
    // It would meet a corridor's end, or go on along a corridor, or across one into the unseen.
    const meets = met === OPEN;
    features.flag(meets && (tiles[next + side] === WALL || tiles[next - side] === WALL));
    features.flag(meets && (ways[next] & straightWays(direction)) !== 0);
    features.count(meets && tiles[next + step] === UNKNOWN ? limit - free - 1 : 0, 6);
    const middle = cell + Math.min(5, (free + 1) >> 1) * step;
    features.pair(this.clearance(middle, direction ^ 1), this.clearance(middle, direction ^ 3));
  }

  /** How far it is from a cell to anything seen in a direction, from 0 to 1. */
  private clearance(cell: Cell, direction: number): number {
    const { chart } = this;
    const steps =
      this.terrain.toSeen(cell, direction) ||
      chart.toEdge(cell, direction) + chart.room(direction) / 4;
    return Math.min(1, steps / (2 * NEARBY));
  }

  /**
   * The lines that it would cross. It can only end on a corridor along one of them, and that needs
   * an end of its own on either side, which is the less likely where a seen wall is near.
   */
  private describeCrossings(cell: Cell, direction: number): void {
    const { features, chart, terrain } = this;
    const { tiles } = chart;
    const lines = this.statistics.axes[(direction & 1) ^ 1];
    const implied = this.statistics.implied[(direction & 1) ^ 1];
    const free = (terrain.toSeen(cell, direction) || chart.toEdge(cell, direction) + 1) - 1;
    let open = 0;
    let oneWall = 0;
    let twoWalls = 0;
    let room = 0;
    let area = 0;
    let shown = 0;
    let going = 1;
    let surest = 0;
    let first = 0;
    for (let steps = 1; steps <= free; steps++) {
      const next = cell + steps * STEP[direction];
      const affinity = lines.affinity[lineOf(next, direction ^ 1)];
      shown += going;
      if (affinity < OFF_PERIOD) continue;
      let walls = 0;
      let chance = affinity;
      let width = 0;
      for (let side = (direction & 1) ^ 1; side < 4; side += 2) {
        const gap = terrain.toSeen(next, side);
        width += gap || chart.toEdge(next, side);
        if (gap === 0 || tiles[next + gap * STEP[side]] === OPEN) continue;
        walls++;
        chance *= (gap - 1) / (gap + WALL_SHADOW);
      }
      if (walls === 0) open += affinity;
      else if (walls === 1) oneWall += affinity;
      else twoWalls += affinity;
      room += chance;
      area += affinity * width;
      going *= (1 - implied[next]) * Math.max(0, 1 - CROSSING_RATE * chance);
      if (implied[next] > surest) first = steps;
      surest = Math.max(surest, implied[next]);
    }
    features.count(open, 4);
    features.count(oneWall, 4);
    features.count(twoWalls, 4);
    features.count(room, 1);
    features.count(room, 6);
    features.put((this.space = area / (area + 150)));
    features.count(area / (free + 1), 15);
    features.put(shown / 10);
    features.put(going);
    features.put(surest);
    features.count(first, 8);
    features.flag(free <= 2);
  }

  /** The edge of the chart that it would run toward, and the nearer of those that it runs along. */
  private describeEdges(cell: Cell, direction: number): void {
    const left = this.chart.toEdge(cell, direction ^ 1);
    const right = this.chart.toEdge(cell, direction ^ 3);
    this.describeEdge(direction, this.chart.toEdge(cell, direction));
    this.describeEdge(direction ^ (left < right ? 1 : 3), Math.min(left, right));
  }

  private describeEdge(direction: number, gap: number): void {
    const { features } = this;
    const edge = this.statistics.edges[direction];
    features.flag(gap === 0);
    features.count(gap, 8);
    features.put(this.chart.room(direction) / (direction & 1 ? MAX_COLUMNS : MAX_ROWS));
    features.count(edge.ends, 2);
    features.count(edge.squares, 20);
    features.count(edge.walled, 8);
    features.flag(edge.corners > 0);
    features.flag(edge.broken);
  }

  /** The rates at which this maze has shown each kind of junction. */
  private describeMaze(): void {
    const { features } = this;
    const { straights, corners, innerCorners, tees, crossings } = this.statistics;
    const { edges, axes } = this.statistics;
    const junctions = corners + tees + crossings;
    features.count(junctions, 12);
    features.put((4 * (junctions + 2)) / (junctions + straights + 14));
    features.put((2 * (corners + 0.4)) / (junctions + 3));
    features.put((2 * (crossings + 0.6)) / (junctions + 3));
    features.put((+edges[0].broken + +edges[1].broken + +edges[2].broken + +edges[3].broken) / 2);
    const { top, right, bottom, left, open } = this.chart;
    features.put((3 * open.length) / ((bottom - top + 5) * (right - left + 5)));
    features.count(open.length, 300);
    features.count(corners, 2);
    features.count(innerCorners, 1);
    features.put(innerCorners > 0 ? 0 : 1 - exp(-0.22 * (tees + crossings)));
    features.put(log(axes[0].period * axes[1].period) / 2);
  }
}
