/** Plays games with the policy so far, and records each decision for `policy.py`. */
import { randomStream } from "../../src/base/random.js";
import { Features } from "../../src/maze/agent/features.js";
import { NOWHERE } from "../../src/maze/agent/grid.js";
import type { Networks } from "../../src/maze/agent/networks.js";
import { drawn } from "../../src/maze/agent/policy/choice.js";
import { SITUATION_FEATURES, STEP_FEATURES } from "../../src/maze/agent/policy/observation.js";
import type { Choice } from "../../src/maze/agent/policy/policy.js";
import { Episode, SECRETS } from "./episode.js";
import { trainingGame } from "./games.js";

const ACTOR_STREAM = 5;
/** A game is cut short after this many moves, or this many without a new square. */
const MOST_MOVES = 800;
const MOST_IDLE = 120;
/** The fields of a decision, before its secrets. `experience.py` names them. */
const FIELDS = 8;
const ROW = STEP_FEATURES + SITUATION_FEATURES;

export interface Experience {
  readonly decisions: Float32Array;
  /** For each decision, the features of each open step. */
  readonly rows: Float32Array;
}

/** Whole games from the seed `first` on, until there are enough decisions. */
export function gather(networks: Networks, first: number, wanted: number): Experience {
  const most = wanted + MOST_MOVES + 2;
  const decisions = new Features(most * (FIELDS + SECRETS));
  const rows = new Features(most * 4 * ROW);
  for (let seed = first; decisions.at < wanted * (FIELDS + SECRETS); seed++) {
    play(seed, networks, decisions, rows);
  }
  return {
    decisions: decisions.values.subarray(0, decisions.at),
    rows: rows.values.subarray(0, rows.at),
  };
}

function play(seed: number, networks: Networks, decisions: Features, rows: Features): void {
  const random = randomStream(seed, ACTOR_STREAM);
  const episode = new Episode(trainingGame(seed), networks, random);
  const { policy, knowledge } = episode.player;
  const { observation } = policy;
  const indexOf = ({ step, units }: Choice): number =>
    2 * (step === NOWHERE ? 4 : observation.steps.indexOf(step)) + Math.sign(units);

  while (episode.game.outcome === "playing") {
    const choices = policy.choices();
    for (let index = 0; index < observation.steps.length; index++) {
      rows.values.set(observation.rows[index].values, rows.at);
      rows.at += ROW;
    }
    const { at } = decisions;
    decisions.skip(FIELDS);
    episode.describeSecrets(decisions);
    decisions.values[at] = observation.steps.length;
    // With no action, the decision only gives the value at which the one before it ends.
    if (episode.game.moves >= MOST_MOVES || knowledge.idle >= MOST_IDLE) return;
    if (episode.found !== undefined) {
      if (episode.placeExit(episode.found)) continue;
      return;
    }
    if (choices.length === 0) choices.push({ step: NOWHERE, units: 0, aim: NOWHERE, logit: 0 });
    const choice = drawn(choices, random);
    let [allowed, total] = [0, 0];
    for (const other of choices) {
      allowed |= 1 << indexOf(other);
      total += Math.exp(other.logit - choice.logit);
    }
    const { cost, keep, outcome } = episode.advance(choice);
    const fields = [
      allowed,
      indexOf(choice),
      -Math.log(total),
      cost,
      keep,
      +(outcome === "eaten"),
      +(outcome === "escaped"),
    ];
    decisions.values.set(fields, at + 1);
  }
}
