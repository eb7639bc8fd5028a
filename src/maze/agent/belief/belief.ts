/** What the agent believes about monsters: their style, how many there are, and where. */
import type { Ray } from "../../protocol/sight.js";
import { type Style, STYLES } from "../../protocol/style.js";
import { type Cell, CELLS, STEP } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import { backOf, cellOf } from "./monster.js";
import type { Guess } from "./track.js";
import { type Move, Tracker } from "./tracker.js";

const STYLE_PRIOR: Readonly<Record<Style, number>> = {
  classic: 0.46,
  drunk: 0.14,
  bold: 0.2,
  hunter: 0.2,
};
/** No style is ever ruled out, so that a slip of the model can be undone. */
const LEAST_CHANCE = 1e-4;
/** The monsters per square expected at first. */
const USUAL_DENSITY = 0.013;
/** The number of sightings that the usual density counts for. */
const PRIOR_SIGHTINGS = 2;
/** A corridor out of sight for this many moves is as likely as any to hold a monster. */
const STALE = 12;

export class Belief {
  /** The chance of each style. */
  readonly styles = { ...STYLE_PRIOR };
  /** Where the monsters that have been seen may be now, in the likeliest style. */
  guesses: Guess[] = [];
  private readonly trackers: readonly Tracker[];
  private likeliest: Tracker;
  /** The last move at which each cell was in sight. */
  private readonly seenAt = new Int32Array(CELLS);
  private now = STALE;
  /** The new monsters seen, and the squares' worth of looking that it took. */
  private sightings = 0;
  private exposure = 0;

  constructor(private readonly terrain: Terrain) {
    this.trackers = STYLES.map((style) => new Tracker(terrain, style));
    this.likeliest = this.trackers[0];
  }

  get style(): Style {
    return this.likeliest.style;
  }

  /** Monsters per square. */
  get density(): number {
    return (this.sightings + PRIOR_SIGHTINGS) / (this.exposure + PRIOR_SIGHTINGS / USUAL_DENSITY);
  }

  /** From 0 for a cell in sight, to 1 for one that is as likely as any to hold an unseen monster. */
  staleness(cell: Cell): number {
    return Math.min(1, (this.now - this.seenAt[cell]) / STALE);
  }

  /** The chance that the monster seen on a cell last stepped in a direction. */
  chanceHeading(cell: Cell, direction: number): number {
    let chance = 0;
    for (const { pose, weight } of this.guesses) {
      if (cellOf(pose) === cell && backOf(pose) === (direction ^ 2)) chance += weight;
    }
    return Math.min(1, chance);
  }

  update(move: Move, rays: readonly Ray[]): void {
    const monsters = this.survey(move.to, rays);
    if (monsters.length === 0 && this.trackers.every(({ tracks }) => tracks.length === 0)) return;
    const glimpse = { monsters, shows: (cell: Cell): boolean => this.isInSight(cell) };
    const { density } = this;
    const likelihoods = this.trackers.map((tracker) => tracker.follow(move, glimpse, density));
    this.weighStyles(likelihoods);
    this.sightings += this.likeliest.newcomers;
    this.guesses = [];
    for (const track of this.likeliest.tracks) for (const guess of track) this.guesses.push(guess);
  }

  private isInSight(cell: Cell): boolean {
    return this.seenAt[cell] === this.now;
  }

  /** Marks the cells in sight, and returns those that hold monsters. */
  private survey(you: Cell, rays: readonly Ray[]): Cell[] {
    const { seenAt, terrain } = this;
    const now = ++this.now;
    const sighted: Cell[] = [];
    rays.forEach(({ end, length }, direction) => {
      let cell = you;
      for (let left = end === "wall" ? length : length + 1; left > 0; left--) {
        cell += STEP[direction];
        // Monsters come to light on cells not seen lately, and by walking in from the side.
        const unwatched = (now - 1 - seenAt[cell]) / STALE;
        this.exposure += Math.min(1, unwatched + terrain.sides(cell, direction) / 2);
        seenAt[cell] = now;
      }
      if (end === "monster") sighted.push(cell);
    });
    return sighted;
  }

  private weighStyles(likelihoods: readonly number[]): void {
    const { styles, trackers } = this;
    const total = STYLES.reduce((sum, style, index) => sum + styles[style] * likelihoods[index], 0);
    STYLES.forEach((style, index) => {
      styles[style] = Math.max(LEAST_CHANCE, (styles[style] * likelihoods[index]) / total);
    });
    for (const tracker of trackers) {
      if (styles[tracker.style] > styles[this.style]) this.likeliest = tracker;
    }
  }
}
