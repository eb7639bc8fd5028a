/**
 * The policy's inputs: one row of features for each step that is open. A row holds no compass
 * direction and does not tell left from right, so one network serves all four.
 * A change to any feature needs a new run of `scripts/training/train.py`.
 */
import { Features } from "../features.js";
import { straightWays, WAY_COUNT } from "../grid.js";
import type { Knowledge } from "../knowledge.js";
import { describeCorridor } from "./corridor.js";
import { Prospects } from "./prospects.js";
import { Surroundings } from "./surroundings.js";

/** A row ends with features of the whole situation, which are the same in every row. */
export const STEP_FEATURES = 96;
export const SITUATION_FEATURES = 25;

export class Observation {
  /** The directions that are open, and a row for each. */
  readonly steps: number[] = [];
  readonly rows = [0, 1, 2, 3].map(() => new Features(STEP_FEATURES + SITUATION_FEATURES));
  readonly situation = new Features(SITUATION_FEATURES);
  readonly prospects: Prospects;
  private readonly surroundings: Surroundings;

  constructor(private readonly knowledge: Knowledge) {
    this.prospects = new Prospects(knowledge);
    this.surroundings = new Surroundings(knowledge);
  }

  update(): void {
    const { knowledge, steps, rows, prospects } = this;
    const ways = knowledge.terrain.ways[knowledge.chart.you];
    steps.length = 0;
    prospects.renew();
    for (let step = 0; step < 4; step++) {
      if ((ways & (1 << step)) === 0) continue;
      const row = rows[steps.push(step) - 1];
      row.at = 0;
      describeCorridor(row, knowledge, step);
      this.surroundings.describe(row, step);
      prospects.describe(row, step);
    }
    this.describeSituation(ways);
    for (let index = 0; index < steps.length; index++) {
      prospects.compare(rows[index], steps[index]);
      rows[index].values.set(this.situation.values, rows[index].at);
    }
  }

  private describeSituation(ways: number): void {
    const { situation: features } = this;
    const { flask, jugs, belief, chart, model, sightings, last, idle } = this.knowledge;
    features.at = 0;
    for (let units = 0; units < 3; units++) features.flag(flask === units);
    features.count(flask, 4);
    features.count(flask, 16);
    features.put(1 / jugs.refill);
    features.count(jugs.known.length, chart.open.length / 100);
    const jug = jugs.on(chart.you);
    features.flag(jug !== undefined);
    features.put(jug ? (jugs.content(jug, 1) + jugs.content(jug, 2)) / 3 : 0);

    features.count(belief.density, 0.015);
    features.put(belief.styles.drunk);
    features.put(belief.styles.bold);
    features.put(belief.styles.hunter);
    features.near(sightings.calm + 1, 8);
    features.flag(sightings.heldUnderfoot > 0);

    features.flag(chart.exit !== undefined);
    features.put(Math.max(-2, this.prospects.best / 2 - 1));
    features.count(chart.open.length, 300);
    features.count(model.statistics.axes[0].period - 1, 1);
    features.count(idle, 20);
    features.count(chart.visits[chart.you] - 1, 3);
    features.flag(last.from === last.to);
    features.flag(WAY_COUNT[ways] > 2);
    features.flag(WAY_COUNT[ways] === 4);
    features.flag(ways === straightWays(0) || ways === straightWays(1));
  }
}
