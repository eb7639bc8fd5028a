/** Guesses what lies beyond the chart: from the lattice while the maze keeps to one, else blindly. */
import { type Chart, OPEN, UNKNOWN, WALL } from "../chart.js";
import { type Cell, STEP, straightWays } from "../grid.js";
import type { Weights } from "../weights.js";
import { Frame } from "./frame.js";
import { Lattice, NEITHER, NODE } from "./lattice.js";

/** Where guesses are written. */
export interface Sketch {
  /** For each cell, bit `d` is set if a plan may step in direction `d`. */
  readonly ways: Uint8Array;
  /** The worth of what may first be seen from each cell, in about the number of squares. */
  readonly gain: Float32Array;
  /** The expected number of corridors that leave each cell and are not in `ways`. */
  readonly hidden: Float32Array;
  /** Lets plans step both ways between a cell and the next in a direction. */
  join(cell: Cell, direction: number): void;
}

/** Off the lattice: the chance that an unseen neighbour is open, and the squares it then shows. */
const BLIND_CHANCE = 0.15;
const BLIND_LENGTH = 6;
/** The gain of any cell not stood on. A monster may have hidden the exit there. */
const LAST_RESORT = 1e-3;
/** A corridor is followed no further once it is this unlikely, and ignored if it shows this little. */
const UNLIKELY = 0.03;
const NEGLIGIBLE = 0.1;
const TYPICAL_GAIN = 4;

export class Guesswork {
  private inference: { readonly lattice: Lattice; readonly frame: Frame } | undefined;
  private abandoned: boolean;

  constructor(
    private readonly chart: Chart,
    private readonly sketch: Sketch,
    private readonly weights: Weights,
  ) {
    this.abandoned = weights.inferMap === 0;
  }

  /** Takes in the chart's fresh cells. Returns whether any was other than expected for certain. */
  learn(): boolean {
    const { chart } = this;
    const news = this.inference ? chart.fresh : this.findLattice();
    if (!this.inference) return chart.fresh.length > 0;
    const { lattice } = this.inference;
    let changed = false;
    for (const cell of news) {
      const kind = lattice.kindOf(cell);
      if (kind === (chart.tiles[cell] === OPEN ? NEITHER : NODE)) {
        this.abandonLattice();
        return true;
      }
      lattice.learn(cell);
      changed ||= kind !== NEITHER;
    }
    return changed;
  }

  abandonLattice(): void {
    this.abandoned = true;
    this.inference = undefined;
  }

  /** Draws the conclusions from what has been learned. */
  settle(): void {
    this.inference?.lattice.settle();
    this.inference?.frame.update();
  }

  /** Sketches what may be seen from a cell that is itself seen or inferred. */
  lookFrom(cell: Cell): void {
    const { sketch } = this;
    const { tiles, visits } = this.chart;
    const lattice = this.inference?.lattice;
    const seen = tiles[cell] === OPEN;
    const came = sketch.ways[cell];
    if (!lattice && visits[cell] === 0) sketch.gain[cell] += LAST_RESORT;
    for (let direction = 0; direction < 4; direction++) {
      const next = cell + STEP[direction];
      if (tiles[next] !== UNKNOWN) continue;
      if (!lattice) {
        sketch.gain[cell] += BLIND_CHANCE * BLIND_LENGTH;
        sketch.hidden[cell] += BLIND_CHANCE;
      } else if (lattice.kindOf(cell) === NODE) {
        // The line that an inferred node lies on was counted where it was inferred from.
        if (seen || (came & straightWays(direction)) === 0) this.cast(cell, direction, seen);
      } else if (seen && lattice.kindOf(next) === NODE) {
        // A monster on this edge hid the node behind it.
        sketch.join(cell, direction);
        sketch.gain[cell] += 1;
        if (tiles[next + STEP[direction]] === UNKNOWN) this.cast(next, direction, true);
      }
    }
  }

  /** Starts inference once a corridor's end has shown where the nodes are. Returns all known cells. */
  private findLattice(): Cell[] {
    const { chart } = this;
    if (this.abandoned) return [];
    const anchor = chart.open.find((cell) =>
      STEP.some((step) => chart.tiles[cell + step] === WALL && chart.tiles[cell - step] === OPEN),
    );
    if (anchor === undefined) return [];
    this.inference = { lattice: new Lattice(chart, anchor), frame: new Frame(chart, anchor) };
    const known = chart.open.flatMap((cell) => [cell, ...Array.from(STEP, (step) => cell + step)]);
    return known.filter((cell) => chart.tiles[cell] !== UNKNOWN);
  }

  /** Follows an unseen corridor from a node. If `pave`, plans may walk on its likely part. */
  private cast(from: Cell, direction: number, pave: boolean): void {
    if (!this.inference) return;
    const { sketch, weights } = this;
    const { lattice, frame } = this.inference;
    const step = STEP[direction];
    const onFrame = pave ? frame.sideChance(from, direction) : 0;
    let depth = frame.depthOf(from, direction);
    let runsOn = lattice.openChance(from, direction);
    let inside = 1;
    // An edge and the node behind it are two squares.
    let worth = 2;
    let gain = 0;
    let paved = from;
    for (let node = from; this.chart.tiles[node + step] === UNKNOWN; node += 2 * step) {
      inside *= frame.passChance(direction, depth++);
      const chance = inside * (onFrame + (1 - onFrame) * runsOn);
      if (pave && node === paved && chance > weights.likely) {
        sketch.join(node, direction);
        sketch.join(node + step, direction);
        paved += 2 * step;
      } else if (node === from) sketch.hidden[from] += chance;
      gain += worth * chance;
      if (chance < UNLIKELY) break;
      worth *= weights.farSight;
      runsOn *= lattice.onwardChance(node + 2 * step, direction);
    }
    if (gain < NEGLIGIBLE) return;
    // A long shot is worth more than its mean, since plans change to make the most of a find.
    if (paved !== from) gain *= weights.sureWorth;
    gain = TYPICAL_GAIN * (gain / TYPICAL_GAIN) ** weights.gainPower;
    sketch.gain[from] += pave ? gain : gain * weights.inferredGain;
  }
}
