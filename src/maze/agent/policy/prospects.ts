/** Describes the best route that begins with a step. */
import { log } from "../arithmetic.js";
import type { Features } from "../features.js";
import { columnOf, NOWHERE, rowOf, STEP, straightWays } from "../grid.js";
import type { Knowledge } from "../knowledge.js";
import { Routes } from "../plan/routes.js";

/** The steps of a route that are described. */
const HORIZON = 36;
/** The logarithm of no worth at all, which `log` keeps finite. */
const WORTHLESS = log(0);

export class Prospects {
  /** By direction: the logarithm of the best route's worth. */
  readonly worth = new Float64Array(NOWHERE);
  best = WORTHLESS;
  private readonly routes: Routes;

  constructor(private readonly knowledge: Knowledge) {
    this.routes = new Routes(knowledge);
  }

  /** Call this once a move, before the steps are described. */
  renew(): void {
    this.routes.renew();
    this.best = WORTHLESS;
  }

  /** Searches for the route, and describes what it would meet. */
  describe(features: Features, first: number): void {
    const { routes } = this;
    const { edges, legSteps, legLengths } = routes;
    const { chart, terrain, jugs } = this.knowledge;
    routes.search(first);
    this.worth[first] = log(routes.worth);
    this.best = Math.max(this.best, this.worth[first]);

    // Each sum is discounted, as the route's worth is.
    let soon = 0;
    let sure = 0;
    let sides = 0;
    let runs = 0;
    let crowd = 0;
    let juice = 0;
    let turn = 0;
    let cell = chart.you;
    let time = 0;
    let run = 0;
    for (let leg = routes.legs - 1; leg >= 0 && time < HORIZON; leg--) {
      const step = legSteps[leg];
      if (turn === 0 && time > 0 && step === (legSteps[leg + 1] ^ 2)) turn = time;
      for (let left = legLengths[leg]; left > 0 && time < HORIZON; left--) {
        cell += STEP[step];
        const keep = edges.keep[++time];
        const hidden = terrain.hidden[cell];
        const gain = turn === 0 ? keep * edges.gainAt(cell) : 0;
        soon += gain * keep * keep;
        sure += hidden > 0.7 ? gain : 0;
        sides += keep * terrain.sides(cell, step);
        runs += keep * run;
        run = terrain.ways[cell] === straightWays(step) ? (run + 1) * Math.max(0, 1 - hidden) : 0;
        crowd += keep * edges.monsters[cell];
        const jug = turn === 0 ? jugs.on(cell) : undefined;
        if (jug) juice += keep * jugs.content(jug, time);
      }
    }
    const worth = routes.worth || 1;
    features.put(Math.min(1, soon / worth));
    features.put(Math.min(1, sure / worth));
    features.put(routes.onward / worth);
    features.put(sides / 5);
    features.count(runs, 30);
    features.count(crowd, 0.5);
    features.count(juice, 3);
    features.near(turn, 6);
    features.put(time / HORIZON);
    // How much farther from the middle of the chart it ends than it begins.
    const across = (at: number): number => Math.abs(2 * columnOf(at) - chart.left - chart.right);
    const down = (at: number): number => Math.abs(2 * rowOf(at) - chart.top - chart.bottom);
    features.put((across(cell) - across(chart.you)) / 40);
    features.put((down(cell) - down(chart.you)) / 25);
  }

  /** How its worth compares with the best. Every step must have been described first. */
  compare(features: Features, step: number): void {
    const loss = this.best - this.worth[step];
    features.count(loss, 1);
    features.count(loss, 0.15);
    features.flag(loss === 0);
    features.flag(this.worth[step] === WORTHLESS);
  }
}
