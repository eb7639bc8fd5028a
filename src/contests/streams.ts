/**
 * Standard streams for programs that run on a contest's machines. They use no module of Node's,
 * so that their bundles run as CommonJS and as ES modules alike.
 */
import { LineSplitter } from "../base/line-splitter.js";
import type { Agent } from "../maze/protocol/agent.js";

const MOST_CHARACTERS = 1 << 26;

/** All of standard input, or its start if it is longer than any case or answer may be. */
export async function readInput(): Promise<string> {
  let text = "";
  for await (const piece of process.stdin.setEncoding("utf8")) {
    text += piece as string;
    if (text.length > MOST_CHARACTERS) break;
  }
  return text;
}

/** Plays on the standard streams, as a contest submission. */
export function submitAgent(agent: Agent): void {
  const splitter = new LineSplitter(MOST_CHARACTERS);
  process.stdout.on("error", () => process.exit());
  process.stdin.setEncoding("utf8").on("data", (chunk: string) => {
    for (const { text } of splitter.push(chunk)) {
      const reply = agent.hear(text);
      if (reply !== undefined) process.stdout.write(`${reply}\n`);
    }
  });
}
