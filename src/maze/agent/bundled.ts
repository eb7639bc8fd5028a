import type { Agent } from "../protocol/agent.js";
import { escapeAgent } from "./escape.js";
import { plainAgent } from "./plain.js";
import { sampleAgent } from "./sample.js";

/** This package's agents, by the command line that runs each. */
export const BUNDLED_AGENTS = {
  escape2: escapeAgent,
  "escape2 --plain": plainAgent,
  sample_escape2: sampleAgent,
} as const satisfies Record<string, () => Agent>;

export type BundledName = keyof typeof BUNDLED_AGENTS;
