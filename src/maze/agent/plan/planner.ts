/** Chooses each action: follows its plan while all goes as expected, and otherwise makes a new one. */
import type { Belief } from "../belief/belief.js";
import { cellOf } from "../belief/monster.js";
import type { Chart } from "../chart.js";
import { NOWHERE } from "../grid.js";
import type { Terrain } from "../map/terrain.js";
import type { Weights } from "../weights.js";
import { Exploration } from "./exploration.js";
import type { Jugs } from "./jugs.js";
import { PLENTY, Prices } from "./prices.js";
import { Prospects } from "./prospects.js";
import { Tactics } from "./tactics.js";
import { Threats } from "./threats.js";
import { type Action, Tree } from "./tree.js";

const WAIT: Action = { step: NOWHERE, units: 0, aim: 0, expected: 0 };
/** After this many spans of patience without progress, danger counts for nothing. */
const DESPERATE = 24;
/** The visits to one cell that count as going in circles, and the moves in a spell of waiting. */
const CIRCLING = 6;
const SPELL = 40;
/** The usual number of cells seen by the time that the exit is. */
const HALF_A_MAZE = 300;

export class Planner {
  /** The actions still to take, last first. */
  plan: Action[] = [];
  /** Whether monsters made the plan begin otherwise than it would have. */
  diverted = false;
  private last = WAIT;
  private age = 0;
  /** The number of moves since the map last changed. */
  private idle = 0;
  private readonly prices: Prices;
  private readonly prospects: Prospects;
  private readonly tree: Tree;
  private readonly threats: Threats;
  private readonly exploration: Exploration;
  private readonly tactics: Tactics;

  constructor(
    private readonly chart: Chart,
    private readonly terrain: Terrain,
    private readonly belief: Belief,
    private readonly jugs: Jugs,
    private readonly weights: Weights,
  ) {
    const prices = (this.prices = new Prices(belief, jugs.refill, weights));
    this.prospects = new Prospects(terrain);
    const tree = (this.tree = new Tree(terrain, this.prospects, jugs, prices, weights));
    this.threats = new Threats(terrain, weights);
    this.exploration = new Exploration(terrain, jugs, tree, weights);
    this.tactics = new Tactics(terrain, this.threats, tree, this.exploration, prices, weights);
  }

  next(flask: number, mapChanged: boolean): Action {
    const { chart, threats, weights } = this;
    this.idle = mapChanged ? 0 : this.idle + 1;
    // Danger counts for less and less in a stand-off, so that none lasts for ever.
    const overdue = Math.max(0, this.idle / weights.patience - 1);
    const nerve = overdue < DESPERATE ? 0.5 ** overdue : 0;
    threats.begin(nerve > 0 ? this.belief.guesses() : [], chart.you);
    if (this.liesLow()) {
      this.plan = [];
      return (this.last = WAIT);
    }
    const surprised = mapChanged || threats.signature(0) !== this.last.expected;
    const stale = this.plan.length === 0 || (threats.any(0) && ++this.age >= weights.planLife);
    if (surprised || stale || this.jugs.stands[chart.you] === 1) {
      this.replan(Math.min(flask, PLENTY), nerve);
    }
    return (this.last = this.plan.pop() ?? WAIT);
  }

  /**
   * Startling a monster to just beyond what a search looks at seems like getting clear, and can be
   * repeated for ever. So when going in circles, stay out of sight for a spell, and let it walk on.
   * Among many monsters that is dangerous, so it is a last resort.
   */
  private liesLow(): boolean {
    const { you, visits } = this.chart;
    const isTime = this.idle > 4 * SPELL && this.idle % (2 * SPELL) < SPELL;
    const canWait = this.terrain.ways[you] !== 15;
    return isTime && visits[you] >= CIRCLING && canWait && !this.belief.seesMonster;
  }

  private replan(flask: number, nerve: number): void {
    const { chart, terrain, prospects, exploration, threats, tree, weights } = this;
    const { you, exit } = chart;
    // The more is known, the further ahead it pays to plan.
    const known = Math.min(2, chart.open.length / HALF_A_MAZE);
    const haste = weights.haste * Math.exp(weights.lateHaste * (1 - known));
    // With a monster at your heels and no juice, the only way back is round a loop.
    const tailed = threats.atHeels(0, you);
    const barred = tailed && flask === 0 ? cellOf(threats.poses[threats.first(0)]) : -1;
    prospects.update(you, haste, barred);
    if (prospects.value[you] === 0 && barred >= 0) prospects.update(you, haste);
    if (prospects.value[you] === 0) {
      // The model expects nothing more, so it is wrong, or a monster has hidden the exit.
      terrain.beThorough();
      prospects.update(you, haste);
    }
    const toExit = exit === undefined ? Infinity : prospects.distance[exit];
    this.prices.update({ flask, tailed, toExit, nerve, haste });

    tree.plant(you, flask);
    const route = tree.actions(exploration.fromRoot());
    tree.plant(you, flask);
    this.plan = threats.any(0)
      ? tree.actions(this.tactics.improve(route, this.belief.style))
      : route;
    this.diverted = this.plan.at(-1)?.step !== route.at(-1)?.step;
    this.age = 0;
  }
}
