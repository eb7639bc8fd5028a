/** Standard streams for programs that run on a contest's machines. They import nothing of Node. */
import type { Agent } from "../../maze/protocol/agent.js";

/** All of standard input, or its start if it is longer than any case or answer may be. */
export async function readInput(): Promise<string> {
  let text = "";
  for await (const piece of process.stdin.setEncoding("utf8")) {
    text += piece as string;
    if (text.length > 1 << 26) break;
  }
  return text;
}

export function submitAgent(agent: Agent): void {
  let rest = "";
  process.stdout.on("error", () => process.exit());
  process.stdin.setEncoding("utf8").on("data", (text: string) => {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const reply = agent.hear(line);
      if (reply !== undefined) process.stdout.write(`${reply}\n`);
    }
  });
}
