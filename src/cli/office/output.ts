import { writeBlocking } from "../../node/files/blocking.js";

/** Writes results without `process.stdout`, which is slow to start and buffers without bound. */
export function write(text: string): void {
  writeBlocking(1, text);
}

export function writeLines(lines: readonly string[]): void {
  write(`${lines.join("\n")}\n`);
}

export function writeJson(value: object): void {
  write(`${JSON.stringify(value)}\n`);
}
