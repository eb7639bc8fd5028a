/** All that `escape2` knows of one maze. */
import type { Briefing } from "../protocol/briefing.js";
import type { Sight } from "../protocol/sight.js";
import { Belief } from "./belief/belief.js";
import { Jugs } from "./belief/jugs.js";
import { Sightings } from "./belief/sightings.js";
import type { Move } from "./belief/tracker.js";
import { Chart } from "./chart.js";
import { HOME, NOWHERE } from "./grid.js";
import { MapModel } from "./map/model.js";
import { Terrain } from "./map/terrain.js";
import type { Predictor } from "./network.js";

export class Knowledge {
  readonly chart = new Chart();
  readonly terrain = new Terrain(this.chart);
  readonly model: MapModel;
  readonly belief = new Belief(this.terrain);
  readonly sightings = new Sightings();
  readonly jugs: Jugs;
  flask: number;
  last: Move = { from: HOME, to: HOME, step: NOWHERE, hit: undefined };
  /** The direction of the last move that was not a wait. */
  heading = NOWHERE;
  /** The moves since it last stood on a new square. */
  idle = 0;

  constructor({ flask, refill }: Briefing, mapNetwork: Predictor) {
    this.flask = flask;
    this.model = new MapModel(this.chart, this.terrain, mapNetwork);
    this.jugs = new Jugs(refill);
  }

  see(sight: Sight): void {
    const { chart, last } = this;
    chart.you = last.to;
    chart.record(sight);
    this.terrain.update();
    this.model.update();
    this.jugs.record(chart.you, sight);
    this.sightings.update(last, sight.rays);
    this.belief.update(last, sight.rays);
    this.flask += sight.taken ?? 0;
    this.idle = chart.visits[chart.you] === 1 ? 0 : this.idle + 1;
  }

  make(move: Move): void {
    this.last = move;
    this.flask -= move.hit?.units ?? 0;
    if (move.step !== NOWHERE) this.heading = move.step;
  }
}
