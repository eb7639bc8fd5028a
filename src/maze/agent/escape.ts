/** `escape2`. Each move it updates what it knows, and then lets its policy choose. */
import { randomStream } from "../../base/random.js";
import { type Agent, type AgentView, agentOf, type Player } from "../protocol/agent.js";
import type { Briefing } from "../protocol/briefing.js";
import { type Direction, DIRECTIONS } from "../protocol/direction.js";
import type { Reply } from "../protocol/reply.js";
import type { Sight } from "../protocol/sight.js";
import { cellOf } from "./belief/monster.js";
import { type Cell, NOWHERE, pointOf, STEP } from "./grid.js";
import { Knowledge } from "./knowledge.js";
import { type Networks, shippedNetworks } from "./networks.js";
import { Nearest } from "./plan/nearest.js";
import type { Action } from "./policy/actions.js";
import { drawn, likeliest } from "./policy/choice.js";
import { Policy } from "./policy/policy.js";

/** On a square stood on more often than this, it may be going in circles, and so draws its move. */
const CIRCLING = 6;
/** After so many moves without a new square, and as many without a monster, it takes a shortest path. */
const LOST = 60;
/** After so many, it takes that path whatever stands in the way. */
const DESPERATE = 2000;

export function escapeAgent(): Agent {
  return agentOf((briefing) => new EscapePlayer(briefing));
}

export class EscapePlayer implements Player {
  readonly knowledge: Knowledge;
  readonly policy: Policy;
  private readonly nearest: Nearest;
  private readonly random = randomStream(0);

  constructor(briefing: Briefing, networks: Networks = shippedNetworks()) {
    this.knowledge = new Knowledge(briefing, networks.map);
    this.policy = new Policy(this.knowledge, networks);
    this.nearest = new Nearest(this.knowledge.chart);
  }

  move(sight: Sight): Reply {
    this.knowledge.see(sight);
    const action = this.choose();
    const { hurl, step } = this.take(action);
    return { hurl, step, note: this.reason(action) };
  }

  /** Notes an action as taken, and gives the reply for it. */
  take({ step, units, aim }: Action): Reply {
    const { knowledge } = this;
    const from = knowledge.chart.you;
    const hit =
      units > 0 ? { cell: from + knowledge.sightings.gap[aim] * STEP[aim], units } : undefined;
    knowledge.make({ from, to: step === NOWHERE ? from : from + STEP[step], step, hit });
    const ways = knowledge.terrain.ways[from];
    const wall = DIRECTIONS.find((way) => (ways & (1 << way)) === 0) ?? 0;
    return {
      hurl: hit && { units, direction: aim as Direction },
      step: step === NOWHERE ? wall : (step as Direction),
    };
  }

  view(): AgentView {
    const { belief, chart, model } = this.knowledge;
    const chances = new Map<Cell, number>();
    for (const { pose, weight } of belief.guesses) {
      chances.set(cellOf(pose), Math.min(1, weight + (chances.get(cellOf(pose)) ?? 0)));
    }
    return {
      ...chart.draw(model.likelyCells()),
      monsters: Array.from(chances, ([cell, chance]) => ({ ...pointOf(cell), chance })),
      styles: { ...belief.styles },
    };
  }

  /** The policy's choice, but for the rules that make every game end. */
  private choose(): Action {
    const { chart, sightings, idle } = this.knowledge;
    const choices = this.policy.choices();
    const isLost = idle > LOST && sightings.calm > LOST;
    if (choices.length === 0 || isLost || idle > DESPERATE) return this.directStep();
    const visits = chart.visits[chart.you];
    return visits > CIRCLING ? drawn(choices, this.random, visits / CIRCLING) : likeliest(choices);
  }

  /** A step on a shortest path to the exit, or else to a square not yet stood on. */
  private directStep(): Action {
    const { exit, visits } = this.knowledge.chart;
    const isGoal = (cell: Cell): boolean =>
      exit === undefined ? visits[cell] === 0 : cell === exit;
    return { step: this.nearest.search(DIRECTIONS, isGoal) ?? NOWHERE, units: 0, aim: NOWHERE };
  }

  /** Why it made its last move. */
  private reason({ step }: Action): string {
    const { last, chart, belief, jugs, sightings } = this.knowledge;
    const { worth, best } = this.policy.observation.prospects;
    if (last.hit)
      return last.hit.cell === last.to ? "passing through a monster" : "holding a monster off";
    if (step === NOWHERE && jugs.on(chart.you)) return "letting the jug refill";
    if (step === NOWHERE && belief.guesses.length === 0) return "waiting";
    if (step === NOWHERE) return `waiting for monsters that seem ${belief.style}`;
    if (sightings.calm < 3 && worth[step] < best)
      return `dodging monsters that seem ${belief.style}`;
    return chart.exit === undefined ? "exploring" : "heading for the exit";
  }
}
