import { fromSource } from "../base/errors.js";
import { LineSplitter } from "../base/line-splitter.js";
import type { Agent } from "../maze/protocol/agent.js";
import { readBlocking } from "../system/files/blocking.js";
import { onFile } from "../system/files/errors.js";
import { print, unreadWrites } from "./terminal.js";

/** Longer lines are cut. Sight lines are far shorter, and our agents ignore the rest of any other. */
const LINE_LIMIT = 1 << 12;

/** Plays on the standard streams until input ends. It blocks, which is 1.5 times as fast as streams. */
export function serveAgent(agent: Agent): void {
  let number = 0;
  for (const line of inputLines()) {
    number++;
    if (line === "") continue;
    const reply = fromSource(`line ${number}`, () => agent.hear(line));
    if (reply !== undefined) print(reply);
    if (unreadWrites() > 0) return;
  }
}

function* inputLines(): Generator<string> {
  const buffer = Buffer.allocUnsafe(1 << 16);
  const read = (): number => onFile("read", "-", () => readBlocking(0, buffer));
  const splitter = new LineSplitter(LINE_LIMIT);
  for (let length = read(); length > 0; length = read()) {
    for (const { text } of splitter.push(buffer.toString("utf8", 0, length))) yield text.trim();
  }
  for (const { text } of splitter.end()) yield text.trim();
}
