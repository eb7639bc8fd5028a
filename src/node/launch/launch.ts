/** From the words that name an agent to a program that is ready to start. */
import { type AgentCommand, findAgent } from "../process/agent-lookup.js";
import { filesOfCommand, watchFiles } from "./watch.js";

/** An agent that has been found, and built if it needs that. */
export interface LaunchedAgent extends AgentCommand {
  /** Whether its files have changed since it was prepared. */
  hasChanged(): boolean;
  /** Finds and builds it anew. Throws `InputError` if that fails, and then this one still works. */
  prepareAgain(): Promise<LaunchedAgent>;
}

export function launchAgent(words: readonly string[]): Promise<LaunchedAgent> {
  return Promise.resolve().then(() => {
    const command = findAgent(words);
    const hasChanged = watchFiles(() => filesOfCommand(command));
    return { ...command, hasChanged, prepareAgain: () => launchAgent(words) };
  });
}
