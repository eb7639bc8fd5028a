/** Tells an agent from an earlier version of itself, on any machine. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { onFile } from "../../system/files/errors.js";
import type { LaunchedAgent } from "../launch/launch.js";
import { packageVersion } from "../../system/package.js";

/** Files of settings or weights. A log is not one, or an agent that writes it would always have changed. */
const DATA =
  /^(?!.*(log|debug|out)).*\.(json|ya?ml|toml|ini|cfg|txt|csv|dat|bin|np[yz]|pth?|pkl|onnx)$/i;

/** A hash of its code, of the files among its arguments, and of the data beside it that its code names. */
export function hashOfAgent(agent: LaunchedAgent): string {
  if (agent.bundled) return packageVersion();
  const [name, ...args] = agent.words;
  const given = args.filter(isFile);
  // An interpreter is no part of the agent, and may differ between the machines of one run.
  const isInterpreter = (path: string): boolean =>
    given.length > 0 && basename(path) === name && !isFile(name);
  const paths = [...agent.files().filter((path) => isFile(path) && !isInterpreter(path)), ...given];
  const code = new Map(paths.map((path) => [resolve(path), contentOf(path)]));
  const data = [...new Set([...code.keys()].map(dirname))].flatMap((folder) =>
    onFile("read", folder, () => readdirSync(folder))
      .filter((file) => DATA.test(file) && [...code.values()].some((text) => text.includes(file)))
      .map((file) => join(folder, file)),
  );
  const hashes = [...code.values(), ...data.filter(isFile).map(contentOf)].map(hashOf);
  return hashOf(hashes.sort().join()).slice(0, 16);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function contentOf(path: string): Buffer {
  return onFile("read", path, () => readFileSync(path));
}

function hashOf(content: Buffer | string): string {
  return createHash("sha256").update(content).digest("hex");
}
