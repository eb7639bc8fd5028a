/**
 * Prices a position among known monsters. One monster cannot catch you, since you are as fast. The
 * danger is that it bars one way out of a corridor while an unseen monster steps in at the other.
 */
import { backOf, cellOf, heldOf, type Pose } from "../belief/monster.js";
import { type Cell, NOWHERE, spanBetween, STEP, WAY_COUNT } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import type { Weights } from "../weights.js";
import type { Prices } from "./prices.js";
import type { Threats } from "./threats.js";

/** The chance that a monster takes the turns that lead it to a fork that is not straight ahead. */
const ROUND_A_CORNER = 0.4;

/** Results are fields, so that nothing is allocated. */
export class Danger {
  /** The price of spending one move here. */
  risk = 0;
  /** An estimate of what it will cost to get clear from here. */
  menace = 0;
  /** For each direction, the chance that a known monster bars the way to the next fork. */
  private readonly barred = new Float64Array(4);

  constructor(
    private readonly terrain: Terrain,
    private readonly threats: Threats,
    private readonly prices: Prices,
    private readonly weights: Weights,
  ) {}

  assess(slot: number, you: Cell, flask: number): void {
    const { threats, terrain, prices, weights, barred } = this;
    const hazard = prices.inflow * prices.trapped[flask];
    const chase = hazard * prices.chaseLength + weights.chaseTime;
    let menace = 0;
    barred[0] = barred[1] = barred[2] = barred[3] = 0;
    for (let at = threats.first(slot), end = threats.end(slot); at < end; at++) {
      const pose = threats.poses[at];
      const chance = threats.chances[at];
      const cell = cellOf(pose);
      const span = spanBetween(cell, you);
      const gap = span + heldOf(pose);
      const direction = cell === you ? backOf(pose) & 3 : terrain.sightline(you, cell);
      let pressure = 1;
      if (direction !== NOWHERE) {
        const bars = chance * this.barChance(you, direction, gap, span);
        barred[direction] = Math.max(barred[direction], bars);
      } else if (threats.trails[at] !== 0 || approaches(pose, you)) {
        pressure = weights.hiddenMenace;
        this.barForks(pose, chance, you);
      } else pressure = weights.leavingMenace;
      const shaking = gap <= 1 && flask > 0 ? prices.tailed[flask] : 0;
      menace += chance * pressure * (shaking + chase / (1 + weights.gapRelief * gap));
    }

    const ways = terrain.ways[you];
    let shut = 0;
    let allShut = 1;
    for (let direction = 0; direction < 4; direction++) {
      if ((ways & (1 << direction)) === 0) continue;
      shut += barred[direction];
      allShut *= barred[direction];
    }
    this.risk = hazard * shut * (WAY_COUNT[ways] > 2 ? weights.forkHazard : 1);
    this.menace = menace + weights.pincer * allShut * prices.trapped[flask];
  }

  /** The chance that a monster in sight, `gap` moves away, reaches every fork between you first. */
  private barChance(you: Cell, direction: number, gap: number, span: number): number {
    const { fork } = this.terrain;
    const step = STEP[direction];
    let chance = 1;
    for (let steps = 0; 2 * steps < gap && steps < span && chance > 0.02; steps++) {
      const tight = gap - 2 * steps === 1;
      chance *= 1 - fork[you + steps * step] * (tight ? this.weights.tightFork : 1);
    }
    return chance;
  }

  /** Notes the forks at the ends of your corridor that a monster out of sight may reach first. */
  private barForks(pose: Pose, chance: number, you: Cell): void {
    const { terrain, barred, weights } = this;
    if (terrain.fork[you] === 1) return;
    const cell = cellOf(pose);
    for (let direction = 0; direction < 4; direction++) {
      if ((terrain.ways[you] & (1 << direction)) === 0) continue;
      const steps = (terrain.run[4 * you + direction] + 0.5) | 0;
      const fork = you + steps * STEP[direction];
      if (spanBetween(cell, fork) + heldOf(pose) > steps + weights.forkLead) continue;
      const share = terrain.sightline(cell, fork) === NOWHERE ? ROUND_A_CORNER : 1;
      barred[direction] = Math.max(barred[direction], chance * share * weights.hiddenBar);
    }
  }
}

function approaches(pose: Pose, you: Cell): boolean {
  const cell = cellOf(pose);
  const back = backOf(pose);
  return back === NOWHERE || spanBetween(cell + STEP[back], you) > spanBetween(cell, you);
}
