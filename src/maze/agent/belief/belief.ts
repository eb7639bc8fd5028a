/** What the agent believes about monsters: their style, how many there are, and where. */
import type { Ray } from "../../protocol/sight.js";
import { type Style, STYLE_TRAITS, STYLES, type StyleTraits } from "../../protocol/style.js";
import { type Cell, CELLS, STEP } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import type { Weights } from "../weights.js";
import { cellOf } from "./monster.js";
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
/** A corridor out of sight for this many moves is as likely as any to hold a monster. */
const STALE = 12;

export class Belief {
  /** The chance of each style. */
  readonly styles: Record<Style, number>;
  seesMonster = false;
  private readonly trackers: readonly Tracker[];
  private likeliest: Tracker;
  /** The last move at which each cell was in sight. */
  private readonly seenAt = new Int32Array(CELLS);
  private now = STALE;
  /** The new monsters seen, and the squares' worth of looking that it took. */
  private sightings = 0;
  private exposure = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly weights: Weights,
  ) {
    this.trackers = STYLES.map((style) => new Tracker(terrain, style));
    this.likeliest = this.trackers[0];
    this.styles = weights.inferStyle === 1 ? { ...STYLE_PRIOR } : certainOf("classic");
  }

  get style(): Style {
    return this.likeliest.style;
  }

  /** Monsters per square. */
  get density(): number {
    const { priorSightings, emptyOdds } = this.weights;
    const priorExposure = priorSightings / USUAL_DENSITY;
    const density = (this.sightings + priorSightings) / (this.exposure + priorExposure);
    if (this.sightings > 0) return density;
    // There may be none at all.
    return density / (1 + emptyOdds * (1 + this.exposure / priorExposure) ** priorSightings);
  }

  /** The chance that the monsters' style passes a test. */
  chanceThat(test: (traits: StyleTraits) => boolean): number {
    let chance = 0;
    for (const style of STYLES) if (test(STYLE_TRAITS[style])) chance += this.styles[style];
    return chance;
  }

  /** Where the monsters that have been seen may be now, in the likeliest style. */
  guesses(): Guess[] {
    const guesses: Guess[] = [];
    for (const track of this.likeliest.tracks) guesses.push(...track);
    if (this.weights.remember === 1) return guesses;
    return guesses.filter(({ pose }) => this.isInSight(cellOf(pose)));
  }

  update(move: Move, rays: readonly Ray[]): void {
    const monsters = this.survey(move.to, rays);
    this.seesMonster = monsters.length > 0;
    const glimpse = { monsters, shows: (cell: Cell): boolean => this.isInSight(cell) };
    const { density } = this;
    const likelihoods = this.trackers.map((tracker) => tracker.follow(move, glimpse, density));
    if (this.weights.inferStyle === 1) this.weighStyles(likelihoods);
    this.sightings += this.likeliest.newcomers;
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

function certainOf(style: Style): Record<Style, number> {
  const chances = { ...STYLE_PRIOR };
  for (const other of STYLES) chances[other] = other === style ? 1 : 0;
  return chances;
}
