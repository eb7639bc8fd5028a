import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type AgentCommand, isExecutable } from "../process/agent-lookup.js";
import { onFile } from "../files/errors.js";

export interface Submission {
  readonly name: string;
  /** How to run it, or why it cannot be run. Never a bundled agent, whatever its name. */
  readonly command: AgentCommand | string;
}

/** Everything in a folder but hidden files, by name. */
export function submissionsIn(folder: string): Submission[] {
  return onFile("read", folder, () => readdirSync(folder))
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => ({ name, command: commandFor(resolve(folder), name) }));
}

function commandFor(folder: string, name: string): AgentCommand | string {
  const path = join(folder, name);
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  const [file, cwd] = isFolder ? [join(path, "run"), path] : [path, folder];
  if (isExecutable(file)) return { words: [name], file, args: [], cwd, bundled: false };
  if (!isFolder) return "not executable";
  return existsSync(file) ? "its run file is not executable" : "the folder has no run file";
}
