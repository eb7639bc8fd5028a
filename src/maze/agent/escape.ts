/** `escape2`. Each move it updates its map, then its belief about monsters, and then plans. */
import { type Agent, type AgentView, agentOf, type Player } from "../protocol/agent.js";
import type { Briefing } from "../protocol/briefing.js";
import { type Direction, DIRECTIONS } from "../protocol/direction.js";
import type { Reply } from "../protocol/reply.js";
import type { Sight } from "../protocol/sight.js";
import { Belief } from "./belief/belief.js";
import { cellOf } from "./belief/monster.js";
import type { Move } from "./belief/tracker.js";
import { Chart, WALL } from "./chart.js";
import { type Cell, HOME, NOWHERE, pointOf, STEP } from "./grid.js";
import layers from "./map/layers.json" with { type: "json" };
import { Network } from "./map/network.js";
import { Terrain } from "./map/terrain.js";
import { Jugs } from "./plan/jugs.js";
import { Planner } from "./plan/planner.js";
import { WEIGHTS, type Weights } from "./weights.js";

const MAP_NETWORK = new Network(layers);

export function escapeAgent(): Agent {
  return agentOf((briefing) => new EscapePlayer(briefing));
}

export class EscapePlayer implements Player {
  readonly chart = new Chart();
  readonly terrain: Terrain;
  readonly belief: Belief;
  private readonly jugs: Jugs;
  private readonly planner: Planner;
  private flask: number;
  private last: Move = { from: HOME, to: HOME, step: NOWHERE, hit: undefined };

  constructor({ flask, refill }: Briefing, weights: Weights = WEIGHTS, network = MAP_NETWORK) {
    this.flask = flask;
    this.terrain = new Terrain(this.chart, network, weights);
    this.belief = new Belief(this.terrain, weights);
    this.jugs = new Jugs(refill);
    this.planner = new Planner(this.chart, this.terrain, this.belief, this.jugs, weights);
  }

  move(sight: Sight): Reply {
    const { chart } = this;
    const from = (chart.you = this.last.to);
    chart.record(sight);
    const mapChanged = this.terrain.update();
    this.jugs.record(from, sight);
    this.flask += sight.taken ?? 0;
    this.belief.update(this.last, sight.rays);

    const action = this.planner.next(this.flask, mapChanged);
    const isWall = (way: Direction): boolean => chart.tiles[from + STEP[way]] === WALL;
    const step =
      action.step === NOWHERE ? (DIRECTIONS.find(isWall) ?? 0) : (action.step as Direction);
    const { units, aim } = action;
    const { end, length } = sight.rays[aim];
    const cell = from + (length + 1) * STEP[aim];
    const hit = units > 0 && end === "monster" ? { cell, units } : undefined;
    this.flask -= hit?.units ?? 0;
    this.last = isWall(step)
      ? { from, to: from, step: NOWHERE, hit }
      : { from, to: from + STEP[step], step, hit };
    return { hurl: hit && { units, direction: aim as Direction }, step, note: this.reason() };
  }

  view(): AgentView {
    const chances = new Map<Cell, number>();
    for (const { pose, weight } of this.belief.guesses()) {
      chances.set(cellOf(pose), Math.min(1, weight + (chances.get(cellOf(pose)) ?? 0)));
    }
    return {
      ...this.chart.draw(this.terrain.cells),
      monsters: Array.from(chances, ([cell, chance]) => ({ ...pointOf(cell), chance })),
      styles: { ...this.belief.styles },
    };
  }

  /** Why it made its last move. */
  private reason(): string {
    const { from, to, hit } = this.last;
    const { planner } = this;
    if (hit) return hit.cell === to ? "passing through a monster" : "holding a monster off";
    if (planner.diverted) {
      return `${from === to ? "waiting for" : "dodging"} monsters that seem ${this.belief.style}`;
    }
    if (from === to) return this.jugs.stands[to] ? "letting the jug refill" : "waiting";
    return this.chart.exit === undefined ? "exploring" : "heading for the exit";
  }
}
