/**
 * Plays the threats' answer to one move of a plan. Where a monster has a choice, only the one that
 * is worst for you is followed, with its share of the chance.
 */
import type { Style } from "../../protocol/style.js";
import { cellOf, heldOf, MonsterModel, moved, type Pose, struck } from "../belief/monster.js";
import { SOLID } from "../belief/track.js";
import { type Cell, NOWHERE, spanBetween, STEP, WAY_COUNT } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import type { Weights } from "../weights.js";
import type { Prices } from "./prices.js";
import type { Threat, Threats } from "./threats.js";
import type { Tree } from "./tree.js";

/** A threat this likely is taken to be real. */
const CERTAIN = 0.95;
/** A drunk monster farther off than this is taken to stay about where it is. */
const DRUNK_REACH = 3;

/** Results are fields, so that nothing is allocated. */
export class Forecast {
  /** The price of the risks run in the move. */
  risk = 0;
  /** Whether the move is surely fatal. */
  fatal = false;
  private readonly model: MonsterModel;
  /** The chance of the threat that is acting. */
  private chance = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly tree: Tree,
    private readonly threats: Threats,
    private readonly prices: Prices,
    private readonly weights: Weights,
  ) {
    this.model = new MonsterModel(terrain, "classic");
  }

  assume(style: Style): void {
    this.model.assume(style);
  }

  /** Gives a draft its threats, from those of its parent. Its hurl, if any, struck `hit`. */
  play(draft: number, hit: Threat): void {
    const { threats, tree } = this;
    const slot = tree.parent[draft];
    this.risk = 0;
    this.fatal = false;
    threats.clear(draft);
    for (let at = threats.first(slot), end = threats.end(slot); at < end; at++) {
      const pose = threats.poses[at];
      this.act(slot, draft, at, at === hit ? struck(pose, tree.units[draft]) : pose);
    }
  }

  private act(slot: number, draft: number, threat: Threat, pose: Pose): void {
    const { threats, tree, model, prices } = this;
    const from = tree.cell[slot];
    const you = tree.cell[draft];
    const step = tree.step[draft];
    const cell = cellOf(pose);
    const saw = threats.sightline(slot, threat, from) !== NOWHERE;
    const toward = threats.sightline(slot, threat, you);
    const ways = model.choices(pose, threats.trails[threat], from, step, saw, toward);
    // It has walked off the map.
    if (ways === 0 && model.wanders) return;
    this.chance = threats.chances[threat];
    let direction = this.choose(cell, ways, you);
    if (direction !== NOWHERE && this.isTaken(slot, draft, cell + STEP[direction])) {
      direction = model.whenBlocked(pose);
    }
    const next = moved(pose, direction);
    const { chance } = this;
    const mobile = heldOf(pose) === 0;
    const flask = tree.flask[draft];

    if (mobile && (cell === you || cellOf(next) === you)) {
      this.risk += chance * prices.death;
      this.fatal ||= chance > CERTAIN;
      return;
    }
    if (flask === 0 && heldOf(next) === 0 && spanBetween(cellOf(next), you) === 1) {
      // Nothing but juice shakes off a monster at your heels, so that is paid for at once.
      const paid = mobile && tree.units[draft] === 0 && spanBetween(cell, from) === 1;
      if (!paid) this.risk += chance * prices.tailed[0];
    } else if (mobile && toward !== NOWHERE && !saw) {
      if (direction !== toward) this.risk += chance * this.startleRisk(slot, threat, draft, toward);
    } else if (chance < this.weights.doubt && !saw && step !== NOWHERE) {
      if (this.terrain.sightline(you, cellOf(next)) === step) {
        // A doubtful monster turns up ahead. If it really does, the plan will change.
        this.risk += chance * this.meetingRisk(draft, cellOf(next));
        return;
      }
    }
    if (threats.matters(next, chance, you)) threats.add(draft, next, model.trail, chance);
  }

  /** The monster's direction. Cuts `chance` to that choice's share. */
  private choose(cell: Cell, ways: number, you: Cell): number {
    const { model } = this;
    if (ways === 0) return NOWHERE;
    if (model.wanders && model.reverses && spanBetween(cell, you) > DRUNK_REACH) {
      this.chance *= this.weights.drunkFade;
      return NOWHERE;
    }
    this.chance /= WAY_COUNT[ways] + (model.wanders ? this.terrain.hidden[cell] : 0);
    if (WAY_COUNT[ways] === 1) return 31 - Math.clz32(ways);
    let worst = NOWHERE;
    for (let direction = 0, least = Infinity; direction < 4; direction++) {
      if ((ways & (1 << direction)) === 0) continue;
      const span =
        spanBetween(cell + STEP[direction], you) + spanBetween(cell + 3 * STEP[direction], you);
      if (span >= least) continue;
      least = span;
      worst = direction;
    }
    return worst;
  }

  /** Whether a monster surely stands on a cell: one that has just stepped there, or a held one. */
  private isTaken(slot: number, draft: number, cell: Cell): boolean {
    const { threats } = this;
    const arrived = threats.on(draft, cell);
    if (arrived >= 0 && threats.chances[arrived] > SOLID) return true;
    const standing = threats.on(slot, cell);
    return standing >= 0 && heldOf(threats.poses[standing]) > 0;
  }

  /** Counting on a startle fails if monsters are bold after all, or another is in the way. */
  private startleRisk(slot: number, threat: Threat, draft: number, toward: number): number {
    const { threats, prices } = this;
    const cell = cellOf(threats.poses[threat]);
    const span = spanBetween(cell, this.tree.cell[draft]);
    const tailed = prices.tailed[this.tree.flask[draft]];
    if (span > 1) return span === 2 ? prices.bold * tailed : 0;
    let blocked = this.weights.crowding * prices.inflow;
    for (let at = threats.first(slot), end = threats.end(slot); at < end; at++) {
      const near =
        at !== threat && spanBetween(cellOf(threats.poses[at]), cell - STEP[toward]) <= 1;
      // Which of the two acts first is unknown.
      if (near) blocked += threats.chances[at] / 2;
    }
    return prices.bold * prices.death + blocked * tailed;
  }

  /** The price of having to turn back from a monster on `cell`. */
  private meetingRisk(draft: number, cell: Cell): number {
    const { tree, prices, weights } = this;
    const you = tree.cell[draft];
    const flask = tree.flask[draft];
    const retreat = this.terrain.run[4 * you + (tree.step[draft] ^ 2)];
    const cutOff = (weights.meeting * retreat + 1) * prices.inflow * prices.trapped[flask];
    return weights.meetingTime + cutOff + (spanBetween(cell, you) === 1 ? prices.tailed[flask] : 0);
  }
}
