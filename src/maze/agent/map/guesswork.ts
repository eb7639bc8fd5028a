/** Turns the model's predictions into what plans use: gains, and unseen corridors to walk on. */
import { type Chart, OPEN, UNKNOWN } from "../chart.js";
import { type Cell, STEP } from "../grid.js";
import type { Weights } from "../weights.js";
import { MapModel } from "./model.js";
import type { Network } from "./network.js";
import { lineOf } from "./statistics.js";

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

/** The gain of any cell not stood on, once no other is left. */
const LAST_RESORT = 1e-3;
/** A smaller gain is ignored. */
const NEGLIGIBLE = 0.03;
const TYPICAL_GAIN = 4;
/** The discount for each step in the model's onward gains. */
export const ONWARD_KEEP = 0.94;
/** The side corridors expected on each square of a corridor that has not been seen. */
const USUAL_SIDES = 0.17;

export class Guesswork {
  /** Whether every cell is worth a visit, as the maze may break the rules that the model counts on. */
  thorough = false;
  readonly model: MapModel;
  /** The gains that have come to nothing since the last update. */
  private quiet = 0;

  constructor(
    private readonly chart: Chart,
    private readonly sketch: Sketch,
    network: Network,
    private readonly weights: Weights,
  ) {
    this.model = new MapModel(chart, network);
  }

  /** Takes in the chart's fresh cells. Returns whether they are reason to sketch again. */
  learn(): boolean {
    const { sketch, model } = this;
    const { tiles, fresh, visits, you } = this.chart;
    let news = this.thorough && visits[you] === 1;
    for (const cell of fresh) {
      if (tiles[cell] === OPEN) model.add(cell);
      // A new corridor, or a wall where one was sketched.
      news ||= tiles[cell] === OPEN || sketch.ways[cell] !== 0;
    }
    news ||= sketch.gain[you] > 0 && ++this.quiet >= this.weights.quiet;
    if (!news) return false;
    this.quiet = 0;
    model.update();
    return true;
  }

  /** Sketches what may be seen from a seen cell. */
  lookFrom(cell: Cell): void {
    const { sketch, model, weights } = this;
    const { tiles, visits } = this.chart;
    if (visits[cell] > 0) return;
    if (this.thorough) sketch.gain[cell] += LAST_RESORT;
    for (let direction = 0; direction < 4; direction++) {
      const at = 4 * cell + direction;
      const chance = model.chance[at];
      if (chance === 0 || tiles[cell + STEP[direction]] !== UNKNOWN) continue;
      const paved = chance > weights.likely && this.pave(cell, direction);
      if (!paved) sketch.hidden[cell] += chance;
      const worth = TYPICAL_GAIN * (model.shown[at] / TYPICAL_GAIN) ** weights.gainPower;
      // Plans do not walk an unlikely corridor, but they change to make the most of a find.
      const gain =
        chance * (paved ? weights.sureWorth * worth : worth + weights.longShot * model.onward[at]);
      if (gain > NEGLIGIBLE) sketch.gain[cell] += gain;
    }
  }

  /** Lets plans walk a likely corridor, and spreads its onward gains along it. Returns whether it fits. */
  private pave(from: Cell, direction: number): boolean {
    const { chart, sketch, model, weights } = this;
    const { tiles } = chart;
    const at = 4 * from + direction;
    const step = STEP[direction];
    const side = STEP[direction ^ 1];
    const room = chart.toEdge(from, direction) + chart.room(direction);
    const most = Math.min(room, Math.max(2, Math.round(weights.paving * model.shown[at])));
    const { affinity } = model.statistics.axes[(direction & 1) ^ 1];
    const share = (cell: Cell): number => affinity[lineOf(cell, direction ^ 1)];
    let [last, discount, total] = [from, 1, 0];
    for (let length = 0; length < most && tiles[last + step] === UNKNOWN; length++) {
      // No 2 by 2 block is open.
      if (tiles[last + step + side] === OPEN || tiles[last + step - side] === OPEN) break;
      sketch.join(last, direction);
      last += step;
      total += (discount *= ONWARD_KEEP) * share(last);
    }
    if (last === from) return false;
    const meets = tiles[last + step] === OPEN;
    if (meets) sketch.join(last, direction);
    // The gains beyond a corridor that is met are on the sketch already.
    const onward = model.chance[at] * model.onward[at] * weights.inferredGain;
    const rate = onward / (total + weights.beyond * discount * (meets ? 2 : 1));
    for (let cell = last; cell !== from; cell -= step) {
      if (share(cell) < 0.1) continue;
      sketch.gain[cell] = Math.max(sketch.gain[cell], rate * share(cell));
      sketch.hidden[cell] = USUAL_SIDES * share(cell);
    }
    if (!meets) {
      sketch.gain[last] = Math.max(sketch.gain[last], rate * (share(last) + weights.beyond));
      sketch.hidden[last] = 1;
    }
    return true;
  }
}
