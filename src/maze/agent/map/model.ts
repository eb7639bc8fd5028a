/**
 * The model of the map. For each unseen square beside a seen corridor, a small network predicts
 * whether a corridor opens there, and what it would show. Its inputs are the square's surroundings
 * and the statistics of this maze so far, so it adapts to a layout that it is never told.
 */
import { type Chart, OPEN, UNKNOWN } from "../chart.js";
import { type Cell, CELLS, spanBetween, STEP } from "../grid.js";
import type { Network } from "./network.js";
import { Openings } from "./openings.js";
import { Statistics } from "./statistics.js";

/** The network's second and third outputs are the logarithms of gains in this unit. */
const GAIN_UNIT = 8;
/** A prediction is renewed once it has missed a recount for each of so many steps from you. */
const SPAN_PER_AGE = 5;

export class MapModel {
  /** At `4 * cell + direction`: the chance that an unseen corridor leaves a seen cell that way. */
  readonly chance = new Float32Array(4 * CELLS);
  /** If one does: about the new squares that it shows, and the discounted gains of walking it. */
  readonly shown = new Float32Array(4 * CELLS);
  readonly onward = new Float32Array(4 * CELLS);
  readonly statistics: Statistics;
  readonly openings: Openings;
  /** For each cell, bit `d` is set if it and the next cell in direction `d` were seen to be open. */
  private readonly ways = new Uint8Array(CELLS);
  /** The recounts of the statistics so far, and at each cell's prediction; 0 if that is outdated. */
  private recounts = 0;
  private readonly predictedAt = new Int32Array(CELLS);

  constructor(
    private readonly chart: Chart,
    private readonly network: Network,
  ) {
    this.statistics = new Statistics(chart, this.ways);
    this.openings = new Openings(chart, this.ways, this.statistics);
  }

  /** Links a new cell to its neighbours, and outdates the predictions that looked toward it. */
  add(cell: Cell): void {
    const { tiles } = this.chart;
    for (let direction = 0; direction < 4; direction++) {
      let next = cell + STEP[direction];
      if (tiles[next] === OPEN) {
        this.ways[cell] |= 1 << direction;
        this.ways[next] |= 1 << (direction ^ 2);
      }
      let left = this.chart.toEdge(cell, direction);
      for (; left > 0 && tiles[next] === UNKNOWN; left--) next += STEP[direction];
      if (left > 0) this.predictedAt[next] = 0;
    }
  }

  /** Predicting is most of the work, so the farther a cell is, the less often it is done again. */
  update(): void {
    const { chart, predictedAt } = this;
    this.statistics.recount();
    this.recounts++;
    for (const cell of chart.open) {
      if (chart.visits[cell] > 0) continue;
      const age = this.recounts - predictedAt[cell];
      const isDue = predictedAt[cell] === 0 || age * SPAN_PER_AGE >= spanBetween(cell, chart.you);
      if (isDue) this.predict(cell);
    }
  }

  private predict(cell: Cell): void {
    const { openings } = this;
    this.predictedAt[cell] = this.recounts;
    for (let direction = 0; direction < 4; direction++) {
      const at = 4 * cell + direction;
      this.chance[at] = 0;
      if (!openings.isPlausible(cell, direction)) continue;
      const outputs = this.network.apply(openings.describe(cell, direction));
      this.chance[at] = 1 / (1 + Math.exp(-outputs[0]));
      this.shown[at] = GAIN_UNIT * Math.exp(outputs[1]);
      this.onward[at] = GAIN_UNIT * Math.exp(outputs[2]);
    }
  }
}
