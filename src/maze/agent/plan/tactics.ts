/**
 * Looks ahead move by move while known monsters matter, keeping the best few plans at each move.
 * A plan that gets clear of them goes to the exploration, which finds what it is then worth.
 */
import type { Style } from "../../protocol/style.js";
import { cellOf, heldOf } from "../belief/monster.js";
import { NOWHERE, STEP } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import type { Weights } from "../weights.js";
import { Beam } from "./beam.js";
import { Danger } from "./danger.js";
import type { Exploration } from "./exploration.js";
import { Forecast } from "./forecast.js";
import type { Prices } from "./prices.js";
import type { Threat, Threats } from "./threats.js";
import { type Action, SLOTS, type Tree } from "./tree.js";

/** No risk is priced above this share of a death, so that any hope beats none. */
const NEAR_FATAL = 0.9;

export class Tactics {
  private readonly beam: Beam;
  private readonly forecast: Forecast;
  private readonly danger: Danger;
  private readonly turnedBack = new Uint8Array(SLOTS);
  /** The best rank of a plan that is clear of the monsters. */
  private bestClear = 0;
  /** The sum of the risks priced since it was last reset. */
  private priced = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly threats: Threats,
    private readonly tree: Tree,
    private readonly exploration: Exploration,
    private readonly prices: Prices,
    private readonly weights: Weights,
  ) {
    this.beam = new Beam(tree, weights.perCell);
    this.forecast = new Forecast(terrain, tree, threats, prices, weights);
    this.danger = new Danger(terrain, threats, prices, weights);
  }

  /** The slot of the best plan, given the actions that would be best without monsters. */
  improve(route: readonly Action[], style: Style): number {
    const { beam, weights, exploration, tree } = this;
    this.forecast.assume(style);
    exploration.begin();
    this.bestClear = -Infinity;
    const rehearsed = this.rehearse(route);
    if (rehearsed > 0) return rehearsed;

    const slack = weights.slack * this.prices.progress;
    beam.turnOver(weights.wideBeam);
    this.expand(0);
    for (let time = 1; time < weights.horizon; time++) {
      const width = time < weights.wideMoves ? weights.wideBeam : weights.narrowBeam;
      for (const slot of beam.turnOver(width)) {
        if (beam.rank[slot] >= this.bestClear - slack && tree.hasRoom()) this.expand(slot);
      }
    }
    exploration.run();
    return exploration.best;
  }

  /** Plays the route against the monsters. Returns its slot if they cost next to nothing, or 0. */
  private rehearse(route: readonly Action[]): number {
    const { tree, beam } = this;
    let slot = 0;
    this.priced = 0;
    beam.turnOver(1);
    for (let index = route.length - 1; index >= 0; index--) {
      const draft = tree.size;
      this.attempt(slot, route[index].step, -1, 0, 0);
      if (tree.size === draft) return 0;
      slot = draft;
      if (beam.turnOver(1).length === 0) break;
    }
    return this.priced < this.weights.negligible * this.prices.progress ? slot : 0;
  }

  private expand(slot: number): void {
    const ways = this.terrain.ways[this.tree.cell[slot]];
    for (let step = 0; step < 4; step++) if (ways & (1 << step)) this.attempt(slot, step, -1, 0, 0);
    // Waiting takes a wall to walk into.
    if (ways !== 15) this.attempt(slot, NOWHERE, -1, 0, 0);
    if (this.tree.flask[slot] === 0) return;
    for (let aim = 0; aim < 4; aim++) if (ways & (1 << aim)) this.hurl(slot, aim, ways);
  }

  /** One unit a move holds a monster as well as more, unless you walk through it or out of sight. */
  private hurl(slot: number, aim: number, ways: number): void {
    const you = this.tree.cell[slot];
    const hit = this.threats.target(slot, you, aim);
    if (hit < 0) return;
    const pose = this.threats.poses[hit];
    for (let step = 0; step < 4; step++) {
      if ((ways & (1 << step)) === 0) continue;
      const through = cellOf(pose) === you + STEP[step];
      const most = Math.min(this.tree.flask[slot], through ? 4 : (step ^ aim) & 1 ? 3 : 1);
      for (let units = Math.max(heldOf(pose) + 1, through ? 2 : 1); units <= most; units++) {
        this.attempt(slot, step, hit, units, aim);
      }
    }
  }

  /** Drafts one more move of a plan, and sees whether it escapes, dies or goes on. */
  private attempt(slot: number, step: number, hit: Threat, units: number, aim: number): void {
    const { tree, threats, prices, forecast, exploration } = this;
    const draft = tree.draft(slot, step, 1, units);
    tree.aim[draft] = aim;
    const exposure = tree.exposure[slot];
    if (units > 0) tree.score[draft] -= exposure * prices.hurlCost(tree.flask[slot], units);
    if (tree.cell[draft] === this.terrain.exit) {
      const guard = threats.on(slot, tree.cell[draft]);
      if (guard < 0 || guard === hit || heldOf(threats.poses[guard]) > 0) {
        this.bestClear = Math.max(this.bestClear, tree.score[draft]);
        return exploration.offerEnd(draft);
      }
    }
    forecast.play(draft, hit);
    tree.expected[draft] = threats.signature(draft);
    if (!forecast.fatal) return this.survive(slot, draft);
    this.priced = Infinity;
    // Of fatal plans the longest is best, since the forecast may be wrong.
    tree.score[draft] -= (exposure + 0.1 / tree.time[draft]) * prices.death;
    exploration.offerEnd(draft);
  }

  private survive(slot: number, draft: number): void {
    const { tree, danger, beam, weights } = this;
    const { death } = this.prices;
    danger.assess(draft, tree.cell[draft], tree.flask[draft]);
    const risk = Math.min(this.forecast.risk + danger.risk, NEAR_FATAL * death);
    this.priced += risk;
    tree.score[draft] -= tree.exposure[slot] * risk;
    tree.exposure[draft] *= 1 - risk / death;
    const menace = tree.exposure[draft] * Math.min(danger.menace, NEAR_FATAL * death);

    // The promise of a plan that has turned back counts again much of what it has gained.
    const heading = tree.step[tree.step[slot] === NOWHERE ? tree.parent[slot] : slot];
    const back = this.turnedBack[slot] === 1 || heading === (tree.step[draft] ^ 2);
    this.turnedBack[draft] = back ? 1 : 0;
    const twice = back ? weights.recount * tree.gained[draft] : 0;
    beam.rank[draft] = tree.score[draft] - twice + tree.promise(draft) - menace;
    if (this.threats.any(draft) && tree.time[draft] < weights.horizon) return beam.admit(draft);

    this.priced += menace;
    this.bestClear = Math.max(this.bestClear, beam.rank[draft] - twice);
    tree.score[draft] -= menace;
    const driven = tree.flask[draft] === 0 && this.threats.atHeels(draft, tree.cell[draft]);
    this.exploration.offer(draft, !driven);
  }
}
