/** The player of the starters in `templates/agents`: the sample, with dice that any language can roll. */
import type { Agent } from "../protocol/agent.js";
import { wanderer } from "./sample.js";

export function starterAgent(): Agent {
  return wanderer(() => {
    let dice = 1;
    return (sides) => (dice = (dice * 75) % 65537) % sides;
  });
}
