/**
 * Rates each action with two networks, in the manner of Deep Sets. The encoder turns each step's
 * features into a vector. The head rates a step, without a hurl and with one, from its own vector
 * and the sum of the others. A wait has a vector of zeros.
 */
import { NOWHERE } from "../grid.js";
import type { Knowledge } from "../knowledge.js";
import type { Predictor } from "../network.js";
import { type Action, actionOf } from "./actions.js";
import { Observation } from "./observation.js";

const WIDTH = 64;

export interface PolicyNetworks {
  readonly encoder: Predictor;
  readonly head: Predictor;
}

export interface Choice extends Action {
  /** The logarithm of its chance, but for a constant. */
  readonly logit: number;
}

export class Policy {
  readonly observation: Observation;
  /** A vector for each open step, and then the zeros of a wait. */
  private readonly vectors = new Float32Array(5 * WIDTH);
  private readonly sum = new Float32Array(WIDTH);
  private readonly inputs = new Float32Array(2 * WIDTH);

  constructor(
    private readonly knowledge: Knowledge,
    private readonly networks: PolicyNetworks,
  ) {
    this.observation = new Observation(knowledge);
  }

  /** The actions that are not surely fatal. There are none when it is trapped. */
  choices(): Choice[] {
    const { knowledge, observation, vectors, sum, inputs } = this;
    const { steps, rows } = observation;
    observation.update();
    sum.fill(0);
    for (let index = 0; index < steps.length; index++) {
      const outputs = this.networks.encoder.apply(rows[index].values);
      for (let at = 0; at < WIDTH; at++) {
        sum[at] += vectors[index * WIDTH + at] = Math.max(0, outputs[at]);
      }
    }
    vectors.fill(0, steps.length * WIDTH);

    const choices: Choice[] = [];
    for (let index = 0; index <= steps.length; index++) {
      for (let at = 0; at < WIDTH; at++) {
        inputs[at] = vectors[index * WIDTH + at];
        inputs[WIDTH + at] = sum[at] - inputs[at];
      }
      const logits = this.networks.head.apply(inputs);
      for (let hurls = 0; hurls < 2; hurls++) {
        const action = actionOf(knowledge, steps.at(index) ?? NOWHERE, hurls === 1);
        if (action) choices.push(Object.assign(action, { logit: logits[hurls] }));
      }
    }
    return choices;
  }
}
