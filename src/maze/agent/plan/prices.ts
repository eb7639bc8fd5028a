/** What time, juice and each kind of danger are worth, in moves. */
import type { Belief } from "../belief/belief.js";
import type { Weights } from "../weights.js";

/** More juice than this is worth no more. */
export const PLENTY = 24;
/** On a usual walk: the side corridors passed each step, and the steps back to the last fork. */
const USUAL_SIDES = 0.25;
const USUAL_RUN = 3;

export interface Situation {
  readonly flask: number;
  /** Whether a monster is at your heels. */
  readonly tailed: boolean;
  /** The steps to the exit; infinite until it is seen. */
  readonly toExit: number;
  /** Scales the price of every danger, from 1 down to 0. */
  readonly nerve: number;
  /** The share of a gain that is lost by putting it off for one usual move. */
  readonly haste: number;
}

/** The tables are by the juice in the flask. */
export class Prices {
  death = 0;
  /** The chance, each move, that an unseen monster steps onto a given fork. */
  inflow = 0;
  /** The chance that monsters are bold. */
  bold = 0;
  /** How many moves a chase is likely to last. */
  chaseLength = 0;
  /** Being caught between two monsters. */
  readonly trapped = new Float64Array(PLENTY + 1);
  /** Having a monster at your heels, where only juice can shake it off. */
  readonly tailed = new Float64Array(PLENTY + 1);
  /** What all that can still be gained is worth. */
  progress = 0;
  /** How much a gain is discounted: by a wait, a step, each side passed, each step from a fork. */
  waitDelay = 0;
  stepDelay = 0;
  forkDelay = 0;
  runDelay = 0;
  /** The risk, over the rest of the game, that more juice would remove. */
  private readonly want = new Float64Array(PLENTY + 1);
  /** What is to be had by waiting on a jug while it refills. */
  private readonly sitting = new Float64Array(PLENTY + 1);
  /** The further worth of any juice at all. */
  private rescue = 0;

  constructor(
    private readonly belief: Belief,
    private readonly refill: number,
    private readonly weights: Weights,
  ) {}

  update(situation: Situation): void {
    const { weights } = this;
    const { density } = this.belief;
    // The moves that the game may still last, and the chance that a chaser cannot be sent away.
    const ahead = Math.min(weights.ahead, situation.toExit + weights.exitSlack);
    const dogged = this.belief.chanceThat(({ startles, hunts }) => !startles || hunts);
    this.death = weights.death * situation.nerve;
    this.inflow = weights.inflow * density;
    this.bold = this.belief.chanceThat(({ startles }) => !startles);
    this.chaseLength = Math.min(ahead, weights.chase + dogged * weights.doggedChase);
    this.priceJuice(ahead * (1 + dogged * weights.doggedRisk), situation.nerve);
    this.priceMonsters(ahead, dogged, situation.nerve);
    this.priceTime(situation);
    this.rescue = situation.tailed ? weights.rescue * this.tailed[0] : 0;
  }

  hurlCost(flask: number, units: number): number {
    return this.want[flask - units] - this.want[flask] + units * this.weights.unitCost;
  }

  /** The worth of reaching a jug that fills the flask from `flask` to `filled`. */
  jugWorth(flask: number, filled: number): number {
    const juice = this.want[flask] - this.want[filled] + this.sitting[filled];
    return this.weights.jugPull * juice + (flask === 0 && filled > 0 ? this.rescue : 0);
  }

  private priceJuice(ahead: number, nerve: number): void {
    const { weights, want, sitting } = this;
    const { density } = this.belief;
    // Traps take two monsters, and a monster at your heels takes one.
    const risk = weights.dryRisk * ahead * density * (density + 0.01);
    want[0] = (this.death * risk) / (1 + 2 * risk);
    const decay = Math.min(0.95, weights.juiceDecay + weights.crowdDecay * density);
    for (let flask = 1; flask <= PLENTY; flask++) {
      want[flask] = want[flask - 1] * (flask === 1 ? weights.firstDecay : decay);
    }
    const wait = weights.sitCost * this.refill * nerve;
    for (let flask = PLENTY - 1; flask >= 0; flask--) {
      sitting[flask] = Math.max(0, want[flask] - want[flask + 1] - wait + sitting[flask + 1]);
    }
  }

  private priceMonsters(ahead: number, dogged: number, nerve: number): void {
    const { weights, want, tailed, trapped, death } = this;
    const tailRisk = weights.tailRisk * this.inflow * ahead;
    tailed[0] = (death * tailRisk) / (1 + tailRisk);
    for (let flask = 1; flask <= PLENTY; flask++) {
      const shaking = want[flask - 1] - want[flask] + weights.bother * nerve;
      tailed[flask] = shaking + dogged * weights.doggedTail * tailed[flask - 1];
    }
    trapped[0] = death;
    trapped[1] = death * weights.oneUnitTrap;
    // Two units get you through a monster, which is then at your heels.
    for (let flask = 2; flask <= PLENTY; flask++) {
      trapped[flask] =
        want[flask - 2] - want[flask] + tailed[flask - 2] + weights.trapFloor * nerve;
    }
  }

  /**
   * The everyday risk of walking is charged as delay and not as cost. It then bends the route
   * toward safer corridors, but can never make standing still look better than going on.
   */
  private priceTime({ flask, toExit, haste }: Situation): void {
    const { weights, inflow } = this;
    const tailed = this.tailed[flask];
    const ambushed = this.bold * this.death;
    const forkCost = weights.forkRisk * inflow * (tailed + weights.ambushRisk * ambushed);
    const runCost = weights.runRisk * inflow * inflow * this.trapped[flask];
    const usualRisk = USUAL_SIDES * forkCost + USUAL_RUN * runCost;
    this.waitDelay = haste * weights.waitCost;
    this.stepDelay = haste / (1 + usualRisk);
    this.forkDelay = forkCost * this.stepDelay;
    this.runDelay = runCost * this.stepDelay;
    const pull = toExit === Infinity ? weights.progress : weights.exitPull;
    this.progress = (pull * (1 + weights.riskTime * usualRisk)) / haste;
  }
}
