/** Describes what lies out of sight beyond a step: the monsters that are tracked, and the jugs. */
import { exp } from "../arithmetic.js";
import { backOf, cellOf, heldOf } from "../belief/monster.js";
import type { Features } from "../features.js";
import { NOWHERE, spanBetween, STEP, WAY_COUNT } from "../grid.js";
import type { Knowledge } from "../knowledge.js";
import { Branch } from "../plan/branch.js";

/** Farther monsters, and farther jugs, are left out. */
const MONSTER_RADIUS = 16;
const JUG_RADIUS = 36;
/** With this much juice, far jugs are of no interest. */
const PLENTY = 10;

/** Where each histogram of monsters begins among the features, and their total size. */
const DISTANCE = 0;
const DELAY = 4;
const LEAD = 9;
const PARITY = 14;
const STARTLED = 16;
const SCREENED = 19;
const HUNTING = 20;
const REPELLED = 21;
const BINS = 22;

export class Surroundings {
  private readonly branch: Branch;

  constructor(private readonly knowledge: Knowledge) {
    this.branch = new Branch(knowledge.chart, knowledge.terrain);
  }

  describe(features: Features, step: number): void {
    const { branch } = this;
    const { jugs, flask } = this.knowledge;
    branch.search(step, jugs.known.length > 0 && flask < PLENTY ? JUG_RADIUS : MONSTER_RADIUS);
    this.describeRoom(features, MONSTER_RADIUS / 2);
    this.describeRoom(features, MONSTER_RADIUS);
    this.describeJugs(features, step);
    this.describeMonsters(features, step);
  }

  /** How much room there is to run in, and how much of it could send an unseen monster your way. */
  private describeRoom(features: Features, radius: number): void {
    const { size, cell, depth, follows } = this.branch;
    const { belief, terrain } = this.knowledge;
    let [at, stale, hidden] = [1, 0, 0];
    for (; at < size && depth[at] <= radius; at++) {
      stale += follows[at] * belief.staleness(cell[at]);
      hidden += follows[at] * terrain.hidden[cell[at]];
    }
    features.put(at / (4 * radius));
    features.put(stale / radius);
    features.put((4 * hidden) / radius);
  }

  private describeJugs(features: Features, step: number): void {
    const { branch } = this;
    const { jugs, sightings } = this.knowledge;
    const gap = sightings.gap[step];
    let next = 0;
    let near = 0;
    let far = 0;
    let nearest = 0;
    let free = 0;
    for (const jug of jugs.known) {
      const at = branch.numberOf(jug.cell);
      const depth = branch.depth[at];
      const content = at > 0 ? jugs.content(jug, depth) : 0;
      if (content === 0) continue;
      const worth = content / (content + 3);
      if (depth === 1) next = worth;
      near = Math.max(near, worth * exp(-depth / 5));
      far += worth * exp(-depth / 16);
      nearest = Math.max(nearest, 1 - depth / JUG_RADIUS);
      if (branch.entry[at] === depth && (gap === 0 || 2 * depth < gap)) free = 1;
    }
    features.put(2 * next);
    features.put(2 * near);
    features.put(1.5 * far);
    features.put(nearest);
    features.put(free);
  }

  /** Histograms of where the tracked monsters are, and of when and where they may enter your corridor. */
  private describeMonsters(features: Features, step: number): void {
    const { branch } = this;
    const { belief, terrain, chart, sightings } = this.knowledge;
    const { values, at: start } = features;
    const add = (bin: number, weight: number): void => void (values[start + bin] += weight);
    const next = chart.you + STEP[step];
    features.skip(BINS);
    for (const { pose, trail, weight } of belief.guesses) {
      const cell = cellOf(pose);
      const at = branch.numberOf(cell);
      const depth = branch.depth[at];
      const entry = branch.entry[at];
      if (at === 0 || depth > MONSTER_RADIUS) continue;
      if (entry === depth) {
        if (depth !== sightings.gap[step]) add(SCREENED, (4 * weight) / (3 + depth));
        continue;
      }
      add(DISTANCE + Math.max(0, octave(depth) - 1), weight);
      const back = backOf(pose);
      const choices = WAY_COUNT[terrain.ways[cell] & ~(1 << back)] + terrain.hidden[cell];
      const wanders = back === branch.inward[at] ? 0 : branch.follows[at] / choices;
      const comes = weight * (trail === 0 ? wanders : 1);
      if (entry === 1 && terrain.sightline(next, cell) !== NOWHERE) {
        add(STARTLED + Math.min(2, spanBetween(next, cell) - 1), weight);
        add(REPELLED, comes);
      }
      if (trail !== 0) add(HUNTING, weight);
      const delay = depth - entry + heldOf(pose);
      add(DELAY + Math.min(4, octave(delay)), comes);
      // How far ahead of you it would step in, if you walked on.
      const lead = entry - delay;
      add(LEAD + (lead > 3 ? 0 : lead > 1 ? 1 : lead === 1 ? 2 : lead > -2 ? 3 : 4), comes);
      add(PARITY + (lead & 1), (8 * comes) / (6 + depth));
    }
  }
}

/** 0 for 1, 1 for 2, 2 for 3 and 4, 3 for 5 to 8, and so on. */
function octave(count: number): number {
  return 32 - Math.clz32(count - 1);
}
