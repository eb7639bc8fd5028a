/** The monsters that each plan must reckon with, stored flat so that a search allocates nothing. */
import { cellOf, heldOf, type Pose } from "../belief/monster.js";
import { type Guess, SOLID } from "../belief/track.js";
import { type Cell, NOWHERE, spanBetween, STEP } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import type { Weights } from "../weights.js";
import { SLOTS } from "./tree.js";

const MOST = 5;
/** Farther monsters are not worth juice yet. */
const HURL_RANGE = 3;

/** An index into the arrays of `Threats`. */
export type Threat = number;

export class Threats {
  readonly poses = new Int32Array(SLOTS * MOST);
  readonly trails = new Int32Array(SLOTS * MOST);
  readonly chances = new Float32Array(SLOTS * MOST);
  private readonly counts = new Uint8Array(SLOTS);

  constructor(
    private readonly terrain: Terrain,
    private readonly weights: Weights,
  ) {}

  /** A slot's threats run from `first` up to `end`, nearest first. */
  first(slot: number): Threat {
    return slot * MOST;
  }

  end(slot: number): Threat {
    return slot * MOST + this.counts[slot];
  }

  any(slot: number): boolean {
    return this.counts[slot] > 0;
  }

  clear(slot: number): void {
    this.counts[slot] = 0;
  }

  add(slot: number, pose: Pose, trail: number, chance: number): void {
    const at = slot * MOST + this.counts[slot]++;
    this.poses[at] = pose;
    this.trails[at] = trail;
    this.chances[at] = chance;
  }

  /** Gives slot 0 the guesses that matter most. */
  begin(guesses: readonly Guess[], you: Cell): void {
    const span = ({ pose }: Guess): number => spanBetween(cellOf(pose), you);
    const chosen = guesses
      .filter(({ pose, weight }) => this.matters(pose, weight, you))
      .sort((a, b) => b.weight / (span(b) + 3) - a.weight / (span(a) + 3))
      .slice(0, MOST)
      .sort((a, b) => span(a) - span(b));
    this.clear(0);
    for (const { pose, trail, weight } of chosen) this.add(0, pose, trail, weight);
  }

  matters(pose: Pose, chance: number, you: Cell): boolean {
    return chance >= this.weights.faint && spanBetween(cellOf(pose), you) <= this.weights.reach;
  }

  /** Equal for slots with the same poses, in any order. */
  signature(slot: number): number {
    let signature = 0;
    for (let at = this.first(slot), end = this.end(slot); at < end; at++) {
      signature = (signature + Math.imul(this.poses[at], this.poses[at] + 0x9e3779b1)) | 0;
    }
    return signature;
  }

  /** The threat on a cell, or -1. */
  on(slot: number, cell: Cell): Threat {
    for (let at = this.first(slot), end = this.end(slot); at < end; at++) {
      if (cellOf(this.poses[at]) === cell) return at;
    }
    return -1;
  }

  /** The threat that a hurl in a direction is worth aiming at, or -1. */
  target(slot: number, you: Cell, direction: number): Threat {
    const { ways } = this.terrain;
    for (let range = 0, cell = you; range < HURL_RANGE && ways[cell] & (1 << direction); range++) {
      cell += STEP[direction];
      const threat = this.on(slot, cell);
      if (threat >= 0) return threat;
    }
    return -1;
  }

  /** Whether a mobile threat is on a cell next to `you`. */
  atHeels(slot: number, you: Cell): boolean {
    const nearest = this.poses[this.first(slot)];
    return this.any(slot) && heldOf(nearest) === 0 && spanBetween(cellOf(nearest), you) === 1;
  }

  /** The direction in which a threat sees `you`, or `NOWHERE`. */
  sightline(slot: number, threat: Threat, you: Cell): number {
    const { poses, chances, terrain } = this;
    const cell = cellOf(poses[threat]);
    const direction = terrain.sightline(cell, you);
    if (direction === NOWHERE || cell === you) return direction;
    for (let at = this.first(slot), end = this.end(slot); at < end; at++) {
      if (chances[at] > SOLID && terrain.screens(cellOf(poses[at]), cell, you)) return NOWHERE;
    }
    return direction;
  }
}
