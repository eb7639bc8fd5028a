import { fraction, type Random } from "../../../base/random.js";
import { log } from "../arithmetic.js";
import type { Choice } from "./policy.js";

export function likeliest(choices: readonly Choice[]): Choice {
  return choices.reduce((best, choice) => (choice.logit > best.logit ? choice : best));
}

/** Draws a choice by its chance, with the Gumbel-max trick. A higher temperature evens the chances. */
export function drawn(choices: readonly Choice[], random: Random, temperature = 1): Choice {
  let [best, highest] = [choices[0], -Infinity];
  for (const choice of choices) {
    const score = choice.logit / temperature - log(-log(fraction(random)));
    if (score > highest) [best, highest] = [choice, score];
  }
  return best;
}
