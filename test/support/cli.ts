import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import manifest from "../../package.json";

/** The absolute path of a file in the checkout. */
export const inRepo = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The built script behind one of the package's commands. */
export const binPath = (name) => inRepo(manifest.bin[name]);

/** Runs a built command to its end. `options` are those of `spawnSync`. */
export function run(name, args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [binPath(name), ...args], {
    input: "",
    encoding: "utf8",
    timeout: 100_000,
    maxBuffer: 1 << 28,
    ...options,
  });
  return { status, stdout, stderr };
}

export const getaway = (args, options = {}) => run("getaway", args, options);

/** A folder that lasts for the current test. Files that start with `#!` are executable. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "getaway-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}
