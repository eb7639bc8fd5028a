/**
 * The model of the map. For each unseen square beside a seen corridor, a small network predicts
 * whether a corridor opens there, and what it would show. Its inputs are the square's surroundings
 * and the statistics of this maze so far, so it adapts to a layout that it is never told.
 */
import { exp, log } from "../arithmetic.js";
import { type Chart, OPEN, UNKNOWN } from "../chart.js";
import { type Cell, CELLS, spanBetween, STEP } from "../grid.js";
import type { Predictor } from "../network.js";
import { Openings } from "./openings.js";
import { Statistics } from "./statistics.js";
import type { Terrain } from "./terrain.js";

/** The network's outputs after the first are the logarithms of gains in this unit. */
const GAIN_UNIT = 8;
/** The statistics are recounted after this many gains in a row have come to nothing. */
const QUIET = 3;
/**
 * How predictions become gains. A long corridor counts for less than its length, as it is likely to
 * be met again, and one into a wide unseen space counts for more.
 */
const CHANCE_POWER = 1.12;
const LENGTH_POWER = 0.78;
const SPACE = 0.43;
const SHOWN = 6.4;
const ONWARD = 4.6;
/** The gain of any cell not stood on. The maze may break the rules, or a monster hide the exit. */
const LAST_RESORT = 1e-6;
/** Only one way on from a cell can be taken, but it helps to have another to choose from. */
const SECOND_CHOICE = 0.3;

export class MapModel {
  /** The worth of what may first be seen from each cell, in about the number of squares. */
  readonly gain = new Float32Array(CELLS);
  /** The worth of going on from each cell into the unseen. */
  readonly onward = new Float32Array(CELLS);
  readonly statistics: Statistics;
  readonly openings: Openings;
  /** The recounts of the statistics so far, and at each cell's prediction; 0 if that is outdated. */
  private recounts = 0;
  private readonly predictedAt = new Int32Array(CELLS);
  private quiet = 0;

  constructor(
    private readonly chart: Chart,
    private readonly terrain: Terrain,
    private readonly network: Predictor,
  ) {
    this.statistics = new Statistics(chart, terrain.ways);
    this.openings = new Openings(chart, terrain, this.statistics);
  }

  /** Takes in the chart's fresh cells. */
  update(): void {
    const { terrain, gain, predictedAt } = this;
    const { tiles, fresh, open, visits, you } = this.chart;
    let news = gain[you] > 0 && ++this.quiet >= QUIET;
    this.onward[you] = gain[you] = terrain.hidden[you] = 0;
    for (const cell of fresh) {
      news ||= tiles[cell] === OPEN;
      for (let direction = 0; direction < 4; direction++) {
        predictedAt[cell + terrain.toSeen(cell, direction) * STEP[direction]] = 0;
      }
    }
    if (!news) return;
    this.quiet = 0;
    this.statistics.recount();
    this.recounts++;
    // Predicting is most of the work, so the farther a cell is, the less often it is done again.
    for (const cell of open) {
      if (visits[cell] > 0) continue;
      const age = this.recounts - predictedAt[cell];
      if (predictedAt[cell] === 0 || age >= spanBetween(cell, you)) {
        this.predict(cell);
      }
    }
  }

  /** For a viewer: the unseen cells that are likelier than not to be corridor. */
  likelyCells(): Cell[] {
    const { chart, openings } = this;
    const cells: Cell[] = [];
    for (const cell of chart.open) {
      for (let direction = 0; direction < 4; direction++) {
        if (this.terrain.hidden[cell] < 0.5 || !openings.isPlausible(cell, direction)) continue;
        const [odds, shown] = this.network.apply(openings.describe(cell, direction));
        const room = chart.toEdge(cell, direction) + chart.room(direction);
        const length = odds > 0 ? Math.min(room, 0.6 * GAIN_UNIT * exp(shown)) : 0;
        for (let steps = 1; steps <= length; steps++) {
          const next = cell + steps * STEP[direction];
          if (chart.tiles[next] !== UNKNOWN) break;
          cells.push(next);
        }
      }
    }
    return cells;
  }

  private predict(cell: Cell): void {
    const { openings } = this;
    let hidden = 0;
    let gain = 0;
    let most = 0;
    let onward = 0;
    for (let direction = 0; direction < 4; direction++) {
      if (!openings.isPlausible(cell, direction)) continue;
      const outputs = this.network.apply(openings.describe(cell, direction));
      const chance = 1 / (1 + exp(-outputs[0]));
      const weight = exp(CHANCE_POWER * log(chance));
      const beyond = weight * ONWARD * exp(outputs[2]);
      hidden += chance;
      gain += weight * SHOWN * exp(LENGTH_POWER * outputs[1] + SPACE * openings.space);
      onward += beyond;
      most = Math.max(most, beyond);
    }
    this.predictedAt[cell] = this.recounts;
    this.terrain.hidden[cell] = hidden;
    this.gain[cell] = gain + LAST_RESORT;
    this.onward[cell] = most + SECOND_CHOICE * (onward - most);
  }
}
