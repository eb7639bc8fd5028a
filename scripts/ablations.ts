/** `escape2` with one part left out. The policy is not trained again, so each loss is an upper estimate. */
import { cellOf } from "../src/maze/agent/belief/monster.js";
import { EscapePlayer } from "../src/maze/agent/escape.js";
import { NOWHERE } from "../src/maze/agent/grid.js";
import type { Knowledge } from "../src/maze/agent/knowledge.js";
import type { Predictor } from "../src/maze/agent/network.js";
import { shippedNetworks } from "../src/maze/agent/networks.js";
import type { Briefing } from "../src/maze/protocol/briefing.js";

type Ablation = (briefing: Briefing) => EscapePlayer;

/** The feature that says that a square is beside a corridor's end. */
const AT_END = 3;

/** A corridor's end opens with chance 0.8, and any other side with 0.12. */
const FLAT_MAP: Predictor = {
  apply: (features) => Float32Array.of(features[AT_END] ? 1.4 : -2, 0, 0),
};

/** A player whose knowledge is changed after each sight line. */
function forgetting(forget: (knowledge: Knowledge) => void): Ablation {
  return (briefing) => {
    const player = new EscapePlayer(briefing);
    const { knowledge } = player;
    const see = knowledge.see.bind(knowledge);
    knowledge.see = (sight): void => {
      see(sight);
      forget(knowledge);
    };
    return player;
  };
}

export const ABLATIONS: Readonly<Record<string, Ablation>> = {
  map: (briefing) => new EscapePlayer(briefing, { ...shippedNetworks(), map: FLAT_MAP }),
  tracking: forgetting(({ belief }) => {
    belief.guesses = belief.guesses.filter(({ pose }) => belief.staleness(cellOf(pose)) === 0);
  }),
  style: forgetting(({ belief }) => {
    Object.assign(belief.styles, { classic: 0.97, drunk: 0.01, bold: 0.01, hunter: 0.01 });
  }),
  jugs: forgetting(({ jugs }) => {
    jugs.content = (): number => 0;
  }),
  waiting(briefing) {
    const player = new EscapePlayer(briefing);
    const { policy } = player;
    const choices = policy.choices.bind(policy);
    policy.choices = () => {
      const all = choices();
      const steps = all.filter(({ step }) => step !== NOWHERE);
      return steps.length > 0 ? steps : all;
    };
    return player;
  },
};
