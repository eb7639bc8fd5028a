/**
 * Infers unseen corridors. A generated maze is a lattice of nodes, two cells apart, joined by edges
 * that are open or wall. A corridor never turns or stops except by meeting another, so few shapes
 * of node occur. Belief propagation spreads what each seen edge implies through those shapes.
 */
import { type Chart, OPEN, UNKNOWN } from "../chart.js";
import { type Cell, CELLS, columnOf, HEIGHT, rowOf, STEP, WIDTH } from "../grid.js";

/** How often each shape occurs inside the frames of generated mazes. `ODD` is for any other. */
const EMPTY = 0.524;
const STRAIGHT = 0.176;
const TEE = 0.024;
const CROSS = 0.027;
const ODD = 1e-6;
/** The chance that an edge is open, with nothing else known. */
const EDGE = STRAIGHT + 3 * TEE + CROSS;
/** A smaller change in a message is not passed on. */
const SETTLED = 0.03;
const MOST_UPDATES = 4000;

/** The kinds of cell. */
export const NODE = 0;
const ACROSS = 1;
const DOWN = 2;
export const NEITHER = 3;

export class Lattice {
  /** At `4 * node + direction`: how strongly all beyond that edge says it is open, less a half. */
  private readonly heard = new Float32Array(4 * CELLS);
  /** At `4 * node + direction`: the chance of going on that way, having come in along that line. */
  private readonly onward = new Float32Array(4 * CELLS);
  /** At `4 * node + direction`: the chance that the edge is open. */
  private readonly open = new Float32Array(4 * CELLS);
  private readonly queued = new Uint8Array(CELLS);
  private readonly queue: Cell[] = [];

  /** `anchor` is any node. */
  constructor(
    private readonly chart: Chart,
    private readonly anchor: Cell,
  ) {}

  /** A node, an edge `ACROSS` or `DOWN`, or `NEITHER`, which is always wall. */
  kindOf(cell: Cell): number {
    return (((rowOf(cell) ^ rowOf(this.anchor)) & 1) << 1) | ((cell ^ this.anchor) & 1);
  }

  /** Takes in a cell that has just been seen. */
  learn(cell: Cell): void {
    const kind = this.kindOf(cell);
    if (kind !== ACROSS && kind !== DOWN) return;
    const direction = kind === ACROSS ? 1 : 2;
    const message = this.chart.tiles[cell] === OPEN ? 0.5 : -0.5;
    this.tell(cell - STEP[direction], direction, message);
    this.tell(cell + STEP[direction], direction ^ 2, message);
  }

  settle(): void {
    const { queue, queued } = this;
    for (let next = 0; next < queue.length; next++) {
      queued[queue[next]] = 0;
      if (next < MOST_UPDATES) this.update(queue[next]);
    }
    queue.length = 0;
  }

  /** The chance that the edge next to a seen node is open. */
  openChance(node: Cell, direction: number): number {
    return this.open[4 * node + direction];
  }

  /** The chance that a corridor which reaches a node goes on through it. */
  onwardChance(node: Cell, direction: number): number {
    return this.onward[4 * node + direction] || (EDGE - TEE) / EDGE;
  }

  private tell(node: Cell, direction: number, message: number): void {
    this.heard[4 * node + direction] = message;
    const row = rowOf(node);
    const column = columnOf(node);
    const inside = row >= 2 && row < HEIGHT - 2 && column >= 2 && column < WIDTH - 2;
    if (!inside || this.queued[node]) return;
    this.queued[node] = 1;
    this.queue.push(node);
  }

  private update(node: Cell): void {
    const { heard, onward, open } = this;
    const at = 4 * node;
    for (let direction = 0; direction < 4; direction++) {
      const ahead = heard[at + direction] + 0.5;
      const behind = heard[at + (direction ^ 2)] + 0.5;
      const left = heard[at + (direction ^ 1)] + 0.5;
      const right = heard[at + (direction ^ 3)] + 0.5;
      const bothSides = left * right;
      const noSide = (1 - left) * (1 - right);
      // The weight of this line's being open on both sides of the node, on one, and on neither.
      const through = STRAIGHT * noSide + TEE * (1 - bothSides - noSide) + CROSS * bothSides;
      const ends = TEE * bothSides + ODD;
      const absent = EMPTY * noSide + STRAIGHT * bothSides + ODD;
      const ifOpen = behind * through + (1 - behind) * ends;
      const ifWall = behind * ends + (1 - behind) * absent;
      open[at + direction] = (ahead * ifOpen) / (ahead * ifOpen + (1 - ahead) * ifWall);
      onward[at + direction] = ODD + (ahead * through) / (ahead * through + (1 - ahead) * ends);

      if (this.chart.tiles[node + STEP[direction]] !== UNKNOWN) continue;
      const message = ifOpen / (ifOpen + (ifWall * EDGE) / (1 - EDGE)) - 0.5;
      const next = node + 2 * STEP[direction];
      const old = heard[4 * next + (direction ^ 2)];
      // Near certainty, a small change in a chance is a large change in the odds.
      if (Math.abs(message - old) > SETTLED * (1.1 - 4 * old * old)) {
        this.tell(next, direction ^ 2, message);
      }
    }
  }
}
