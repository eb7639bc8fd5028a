/**
 * The plans under study, as a tree of numbered slots. A plan's score is in moves: what it gains,
 * discounted for the time and the everyday risk of getting there, less what known monsters cost.
 */
import { type Cell, NOWHERE, STEP } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import type { Weights } from "../weights.js";
import type { Jugs } from "./jugs.js";
import { PLENTY, type Prices } from "./prices.js";
import type { Prospects } from "./prospects.js";

/** The size of the tree, which bounds the time that a move can take. */
export const SLOTS = 8192;

/** What a jug that has not been tried is taken to hold. */
const UNTRIED_JUG = 4;

export interface Action {
  /** A direction, or `NOWHERE` to wait. */
  readonly step: number;
  readonly units: number;
  readonly aim: number;
  /** Identifies the threats that the plan expects after this action. */
  readonly expected: number;
}

export class Tree {
  size = 0;
  /** Moves of score for a unit of gain. */
  scale = 0;
  readonly parent = new Int32Array(SLOTS);
  /** The last action of each plan: a hurl, and steps in one direction. */
  readonly step = new Uint8Array(SLOTS);
  readonly units = new Uint8Array(SLOTS);
  readonly aim = new Uint8Array(SLOTS);
  readonly expected = new Int32Array(SLOTS);
  /** Where each plan ends, after how many moves, and with what juice. */
  readonly cell = new Int32Array(SLOTS);
  readonly time = new Int32Array(SLOTS);
  readonly flask = new Uint8Array(SLOTS);
  readonly score = new Float64Array(SLOTS);
  readonly discount = new Float64Array(SLOTS);
  /** The part of the score that comes from exploring. */
  readonly gained = new Float64Array(SLOTS);
  /** The chance that the plan is still being followed, by which its further risks count. */
  readonly exposure = new Float64Array(SLOTS);
  /** One bit, by a hash of its cell, for each reward collected. */
  private readonly collected = new Int32Array(SLOTS);

  constructor(
    private readonly terrain: Terrain,
    private readonly prospects: Prospects,
    private readonly jugs: Jugs,
    private readonly prices: Prices,
    private readonly weights: Weights,
  ) {}

  /** Clears the tree but for the empty plan, in slot 0. */
  plant(you: Cell, flask: number): void {
    this.size = 1;
    this.scale = this.prices.progress / (this.prospects.value[you] || 1);
    this.cell[0] = you;
    this.step[0] = NOWHERE;
    this.flask[0] = flask;
    this.discount[0] = this.exposure[0] = 1;
  }

  /** Drafts, in the first free slot, a plan that hurls `units` and then takes `count` equal steps. */
  draft(slot: number, step: number, count: number, units: number): number {
    const { terrain, prices } = this;
    const child = this.size;
    let cell = this.cell[slot];
    let delay = prices.waitDelay;
    if (step !== NOWHERE) {
      cell += count * STEP[step];
      const sides = terrain.sides(cell, step);
      const behind = Math.max(1, terrain.run[4 * cell + (step ^ 2)] - (count - 1) / 2);
      delay = count * (prices.stepDelay + prices.runDelay * behind) + prices.forkDelay * sides;
    }
    this.parent[child] = slot;
    this.step[child] = step;
    this.units[child] = units;
    this.expected[child] = 0;
    this.cell[child] = cell;
    this.time[child] = this.time[slot] + count;
    this.flask[child] = this.flask[slot] - units;
    this.score[child] = this.score[slot];
    this.gained[child] = this.gained[slot];
    // As good as exp(-delay) here, and much quicker.
    this.discount[child] = this.discount[slot] / (1 + delay * (1 + delay * (0.5 + delay / 6)));
    this.exposure[child] = this.exposure[slot];
    this.collected[child] = this.collected[slot];
    const gain = this.prospects.gainAt(cell);
    if (gain > 0 || this.jugs.stands[cell] === 1) this.collect(child, cell, gain);
    return child;
  }

  /** Whether all the next moves of one more plan are sure to fit. */
  hasRoom(): boolean {
    return this.size < SLOTS - 64;
  }

  /** Keeps the draft. */
  keep(): void {
    this.size++;
  }

  /** The score that a plan may go on to add. */
  promise(slot: number): number {
    return this.discount[slot] * this.scale * this.prospects.value[this.cell[slot]];
  }

  /** A plan's actions, last first. */
  actions(slot: number): Action[] {
    const actions: Action[] = [];
    for (let at = slot; at > 0; at = this.parent[at]) {
      const { step, units, aim, expected } = this;
      const action = { step: step[at], units: units[at], aim: aim[at], expected: expected[at] };
      for (let time = this.time[this.parent[at]]; time < this.time[at]; time++)
        actions.push(action);
    }
    return actions;
  }

  private collect(slot: number, cell: Cell, gain: number): void {
    const bit = 1 << (Math.imul(cell, 0x9e3779b1) >>> 27);
    if ((this.collected[slot] & bit) !== 0 && this.passedBefore(slot, cell)) return;
    this.collected[slot] |= bit;
    if (cell !== this.cell[0]) {
      const reward = this.discount[slot] * this.scale * gain;
      this.score[slot] += reward;
      this.gained[slot] += reward;
      // A corridor found here would be a way out of whatever trouble the plan runs into later.
      this.exposure[slot] *= 1 - this.weights.luck * Math.min(1, this.terrain.hidden[cell]);
    }
    if (this.jugs.stands[cell] === 0) return;
    const content = this.jugs.content(cell, this.time[slot]) ?? UNTRIED_JUG;
    const flask = this.flask[slot];
    const filled = Math.min(PLENTY, flask + content);
    this.score[slot] += this.discount[slot] * this.prices.jugWorth(flask, filled);
    this.flask[slot] = filled;
  }

  private passedBefore(slot: number, cell: Cell): boolean {
    const earliest = Math.max(1, this.prospects.distance[cell]);
    for (let at = this.parent[slot]; this.time[at] >= earliest; at = this.parent[at]) {
      if (this.cell[at] === cell) return true;
    }
    return false;
  }
}
