import { writeSync } from "node:fs";
import { fromSource } from "../base/errors.js";
import type { Agent } from "../maze/protocol/agent.js";
import { readBlocking } from "../node/files/blocking.js";
import { onFile } from "../node/files/errors.js";

/** No sight line is near this long, and the rest of a `-` or `p` line means nothing to our agents. */
const LINE_LIMIT = 1 << 12;

/** Plays on the standard streams until input ends. Blocking calls beat streams by half again. */
export function serveAgent(agent: Agent): void {
  let number = 0;
  for (const line of inputLines()) {
    number++;
    if (line === "") continue;
    const reply = fromSource(`line ${number}`, () => agent.hear(line));
    if (reply !== undefined) writeSync(1, `${reply}\n`);
  }
}

function* inputLines(): Generator<string> {
  const buffer = Buffer.allocUnsafe(1 << 16);
  const read = (): number => onFile("read", "-", () => readBlocking(0, buffer));
  let rest = "";
  for (let length = read(); length > 0; length = read()) {
    const lines = (rest + buffer.toString("utf8", 0, length)).split("\n");
    rest = (lines.pop() ?? "").slice(0, LINE_LIMIT);
    for (const line of lines) yield line.trim();
  }
  if (rest !== "") yield rest.trim();
}
