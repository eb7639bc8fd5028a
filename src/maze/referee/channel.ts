import { messageOf } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import type { Agent } from "../protocol/agent.js";

/** The agent broke the protocol. The message completes the sentence "The agent ...". */
export class AgentFault extends Error {
  override readonly name = "AgentFault";
}

/** Lines to and from an agent, wherever it runs. */
export interface Channel {
  /** Sends a line that gets no reply. */
  tell(line: string): void;
  /** Sends a sight line and gives the reply, or fails with `AgentFault`. */
  ask(sight: string): Promise<string> | string;
  /** The lines of standard error that came with the last `ask`, if the channel keeps them. */
  takeErrors?(): readonly string[];
  /** Stops the running agent. The next line starts a fresh one. */
  reset(): void;
  /** Ends the agent for good. If it turns out to have written extra replies, describes that fault. */
  close(): Promise<string | undefined>;
}

/** A channel to an agent in this process. Nothing limits its time. */
export function inProcess(newAgent: () => Agent): Channel {
  let agent: Agent | undefined;
  let fault: AgentFault | undefined;
  const hear = (line: string): string | undefined => {
    try {
      return (agent ??= newAgent()).hear(line);
    } catch (error) {
      fault ??= new AgentFault(`threw an error: ${printable(messageOf(error))}`);
      return undefined;
    }
  };
  return {
    tell: hear,
    ask(sight) {
      const reply = hear(sight);
      if (fault || reply === undefined) throw fault ?? new AgentFault("gave no reply");
      if (typeof reply !== "string") throw new AgentFault("gave a reply that is not a string");
      return reply;
    },
    reset() {
      agent = fault = undefined;
    },
    close: () => Promise.resolve(undefined),
  };
}
