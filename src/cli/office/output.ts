import { write } from "../terminal.js";

export { write };

export function writeLines(lines: readonly string[]): void {
  write(`${lines.join("\n")}\n`);
}

export function writeJson(value: object): void {
  write(`${JSON.stringify(value)}\n`);
}
