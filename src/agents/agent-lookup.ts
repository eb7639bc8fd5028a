import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { InputError } from "../base/errors.js";
import { quote } from "../base/text.js";
import { packagePath } from "../system/package.js";
import type { Program } from "../system/process/start.js";

export const BUNDLED = ["escape2", "sample_escape2"];

/** How to start an agent. */
export interface AgentCommand extends Program {
  /** The name and arguments as the user gave them. */
  readonly words: readonly string[];
  /** Whether this is one of the package's own agents. */
  readonly bundled: boolean;
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Looks in the current folder, then among the package's agents, then on `PATH`. */
export function lookUpAgent(words: readonly string[]): AgentCommand | undefined {
  const [name = "", ...args] = words;
  if (isExecutable(name)) return { words, file: resolve(name), args, bundled: false };
  if (BUNDLED.includes(name)) return bundledCommand(words);
  const file = isPath(name) ? undefined : onPath(name);
  return file === undefined ? undefined : { words, file, args, bundled: false };
}

export function bundledCommand(words: readonly string[]): AgentCommand {
  const args = [packagePath(`dist/bin/${words[0]}.js`), ...words.slice(1)];
  return { words, file: process.execPath, args, bundled: true };
}

export function notFound(name: string): InputError {
  return new InputError("no-agent", `cannot run the agent ${quote(name, 200)}: ${whyNot(name)}`);
}

function isPath(name: string): boolean {
  return /[\\/]/.test(name);
}

export function onPath(
  name: string,
  folders: readonly string[] = (process.env.PATH ?? "").split(delimiter),
): string | undefined {
  const endings = process.platform === "win32" ? ["", ".exe"] : [""];
  return folders
    .flatMap((folder) => endings.map((ending) => resolve(folder, name + ending)))
    .find(isExecutable);
}

function whyNot(name: string): string {
  if (!existsSync(name)) {
    if (/^\S+ /.test(name)) return "not found; if it has arguments, give them as separate words";
    return isPath(name) ? "not found" : "not found in the current folder or on PATH";
  }
  return "it is not executable; use chmod +x, or name its interpreter first, as in python3 agent.py";
}

/** Splits a command at blanks, keeping quoted parts together. No shell is involved. */
export function splitCommand(text: string): string[] {
  if (isExecutable(text) || (existsSync(text) && !onPath(text.split(" ")[0]))) return [text];
  const word = /(?:\\.|"[^"]*"|'[^']*'|[^\s"'])+/gs;
  if (text.replace(word, "").trim() !== "") {
    throw new InputError("no-agent", `a quotation mark is not closed in ${quote(text, 200)}`);
  }
  const unquote = (part: string): string => (part[0] === "\\" ? part[1] : part.slice(1, -1));
  return (text.match(word) ?? []).map((each) => each.replace(/\\[ "']|"[^"]*"|'[^']*'/g, unquote));
}
