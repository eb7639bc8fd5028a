import { createInterface } from "node:readline";
import { InputError, misuse } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { note } from "../../terminal.js";
import { setStatusLine } from "../output/status-line.js";
import { hint } from "./screen.js";

/** Commands by their letter. Each gets the rest of its line, and a signal that Ctrl-C aborts. */
export type Commands = Readonly<Record<string, (rest: string, signal: AbortSignal) => unknown>>;

/** Obeys standard input to its end, or to the command `q`. A faulty command gets one line of help. */
export async function obeyInput(commands: Commands): Promise<void> {
  const terminal = process.stdin.isTTY === true;
  const screen = process.stdout.isTTY ? process.stdout : process.stderr;
  const input = createInterface({
    input: process.stdin,
    output: terminal ? screen : undefined,
    crlfDelay: Infinity,
  });
  let open = true;
  input.once("close", () => (open = false));
  const prompt = (): void => {
    if (!terminal || !open) return;
    input.prompt();
    setStatusLine(() => input.prompt(true));
  };

  let running: AbortController | undefined;
  const interrupt = (): void => {
    if (running) return running.abort();
    if (!terminal) process.exit(130);
    input.write(null, { ctrl: true, name: "u" });
    hint("(q or Ctrl-D ends the session.)");
  };
  input.on("SIGINT", interrupt);
  process.on("SIGINT", interrupt);

  prompt();
  for await (const line of input) {
    setStatusLine(undefined);
    if (/^\s*q(uit)?\s*$/.test(line)) break;
    running = new AbortController();
    await obey(commands, line.trimStart(), running.signal);
    running = undefined;
    prompt();
  }
  setStatusLine(undefined);
  if (terminal && !open) screen.write("\n");
  // After q, a pipe that is still open would keep the process alive.
  input.close();
  process.stdin.destroy();
  process.off("SIGINT", interrupt);
}

async function obey(commands: Commands, line: string, signal: AbortSignal): Promise<void> {
  if (line === "") return;
  if (!Object.hasOwn(commands, line[0])) {
    return hint(`Unknown command ${quote(line, 12)}; ? lists the commands`);
  }
  try {
    await commands[line[0]](line.slice(1), signal);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Usage errors are cut to one line. Others may name a long path, and are printed whole.
    (["usage", "parameters"].includes(error.code) ? hint : note)(error.message);
  }
}

/** Parses a command's arguments: at most `most` whole numbers, each 1 or more. */
export function countsIn(text: string, most: number, usage: string): number[] {
  const words = text.match(/\S+/g) ?? [];
  if (words.length <= most && words.every((word) => /^0*[1-9]\d{0,14}$/.test(word))) {
    return words.map(Number);
  }
  misuse(`Usage: ${usage}`);
}
