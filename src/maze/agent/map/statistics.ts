/** What the chart shows of how this maze was built: its spacing, its junctions and its edges. */
import { type Chart, OPEN, UNKNOWN, WALL } from "../chart.js";
import { type Cell, CELLS, columnOf, rowOf, STEP, straightWays, WAY_COUNT } from "../grid.js";
import { Lines, weighPeriods } from "./spacing.js";

/** A corridor that another must end on is taken to go on for each square with this chance. */
const GOES_ON = 0.9;
const FAINT = 0.08;

/** The evidence that the outermost line seen in one direction is a side of a frame. */
class Edge {
  /** The corridors that end on it, and its squares that are known to be corridor. */
  ends = 0;
  squares = 0;
  /** Its squares with a wall outside them, and those of them that are corners. */
  walled = 0;
  corners = 0;
  /** Whether a wall cuts it, which no frame allows. */
  broken = false;
}

/** The index, among the lines of its axis, of the line through a cell in a direction. */
export function lineOf(cell: Cell, direction: number): number {
  return direction & 1 ? rowOf(cell) : columnOf(cell);
}

export class Statistics {
  /** By `direction & 1`: the columns, and the rows. */
  readonly axes = [new Lines(), new Lines()];
  /** By direction. */
  edges = [new Edge(), new Edge(), new Edge(), new Edge()];
  /** By `direction & 1`: for each unseen cell, how strongly a corridor's end implies one along it. */
  readonly implied = [new Float32Array(CELLS), new Float32Array(CELLS)];
  /** The straight cells that have been stood on, and the junctions seen, by shape. */
  straights = 0;
  corners = 0;
  tees = 0;
  crossings = 0;
  /** The corners that cannot be those of a frame. */
  innerCorners = 0;
  private readonly marked: Cell[] = [];

  constructor(
    private readonly chart: Chart,
    private readonly ways: Uint8Array,
  ) {}

  recount(): void {
    const { axes, implied, marked, ways } = this;
    const { tiles, open } = this.chart;
    for (const cell of marked) implied[0][cell] = implied[1][cell] = 0;
    marked.length = 0;
    for (const lines of axes) lines.clear();
    this.straights = this.corners = this.tees = this.crossings = 0;
    this.innerCorners = 0;
    for (const cell of open) {
      const here = ways[cell];
      if (here & 0b0100) axes[0].squares[columnOf(cell)]++;
      if (here & 0b0010) axes[1].squares[rowOf(cell)]++;
      if (here === straightWays(0) || here === straightWays(1)) {
        if (this.chart.visits[cell] > 0) this.straights++;
      } else if (WAY_COUNT[here] > 1) this.countJunction(cell);
      else if (here !== 0) {
        const back = 31 - Math.clz32(here);
        if (tiles[cell - STEP[back]] === WALL) this.countEnd(cell, back ^ 2);
      }
    }
    const grown = axes.filter((lines) => lines.list());
    if (grown.length > 0) weighPeriods(axes);
    this.edges = this.edges.map((_, direction) => this.survey(direction));
  }

  private countJunction(cell: Cell): void {
    const { ways, chart } = this;
    const count = WAY_COUNT[ways[cell]];
    let outermost = 0;
    for (let direction = 0; direction < 4; direction++)
      outermost += +(chart.toEdge(cell, direction) === 0);
    if (count === 2 && outermost < 2) this.innerCorners++;
    if (count === 2) this.corners++;
    else if (count === 3) this.tees++;
    else this.crossings++;
  }

  /** A corridor that ends in `direction` has no dead end, so another must cross there. */
  private countEnd(cell: Cell, direction: number): void {
    const { tiles } = this.chart;
    const axis = (direction & 1) ^ 1;
    const implied = this.implied[axis];
    this.axes[axis].ends[lineOf(cell, axis)]++;
    for (let side = axis; side < 4; side += 2) {
      let next = cell + STEP[side];
      for (let chance = 1; chance > FAINT && tiles[next] === UNKNOWN; chance *= GOES_ON) {
        implied[next] += chance * (1 - implied[next]);
        this.marked.push(next);
        if (this.chart.toEdge(next, side) < -1) break;
        next += STEP[side];
      }
    }
  }

  private survey(direction: number): Edge {
    const { tiles, top, right, bottom, left } = this.chart;
    const edge = new Edge();
    const first = (direction === 2 ? bottom : top) * STEP[2] + (direction === 1 ? right : left);
    const last = (direction === 0 ? top : bottom) * STEP[2] + (direction === 3 ? left : right);
    const along = direction & 1 ? STEP[2] : 1;
    for (let cell = first; cell <= last; cell += along) {
      if (tiles[cell] === WALL) edge.broken = true;
      if (tiles[cell] !== OPEN) continue;
      edge.squares++;
      if (tiles[cell + STEP[direction]] !== WALL) continue;
      edge.walled++;
      if (tiles[cell - STEP[direction]] === OPEN) edge.ends++;
      if (tiles[cell + along] === WALL || tiles[cell - along] === WALL) edge.corners++;
    }
    return edge;
  }
}
