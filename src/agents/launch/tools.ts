/** Finds the compilers and interpreters on `PATH`, and the folders that each needs in order to run. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { splitLines } from "../../base/text.js";
import { isExecutable, onPath } from "../agent-lookup.js";
import { isWithin } from "./work/tree.js";

export interface Tool {
  /** The file to start. For a version manager's shim, it is the program behind the shim. */
  readonly program: string;
  /** Its installation and its libraries. */
  readonly folders: readonly string[];
}

const PYTHON_PLACES = `import site, sys
roots = [sys.prefix, getattr(sys, "base_prefix", "")]
user = [site.USER_BASE] if site.ENABLE_USER_SITE and site.USER_SITE in sys.path else []
print("\\n".join([sys.executable] + roots + user))`;

/** The arguments that make a runtime print its real program, and then any further installations. */
const SELF_REPORTS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^(python|pypy)[\d.]*$/, ["-c", PYTHON_PLACES]],
  [/^node$/, ["-p", "process.execPath"]],
];

/** The parts of an installation. Whatever else lies beside them may be private. */
const INSTALLED = /^(bin|lib|lib64|libexec|include|share|conf|pyvenv\.cfg|.*-linux-gnu)$/;

const known = new Map<string, Tool | undefined>();

export function findTool(name: string): Tool | undefined {
  if (!known.has(name)) known.set(name, search(name));
  return known.get(name);
}

function search(name: string): Tool | undefined {
  const found = onPath(name) ?? (name === "node" ? process.execPath : undefined);
  if (found === undefined) return name === "python" ? findTool("python3") : undefined;
  const [program = "", ...roots] = placesOf(name, found);
  return isExecutable(program) ? toolAt(program, roots) : undefined;
}

export function toolAt(program: string, roots: readonly string[] = []): Tool {
  const folder = dirname(realpathSync(program));
  const all = basename(folder) === "bin" ? [dirname(folder), ...roots] : roots;
  return { program, folders: [...new Set(all)].flatMap(partsOf) };
}

/** A runtime's shim that stands for nothing gives no program. */
function placesOf(name: string, path: string): string[] {
  if (realpathSync(path) === process.execPath) return [process.execPath];
  const args = SELF_REPORTS.find(([names]) => names.test(name))?.[1];
  if (args) return ask(path, args);
  // jenv, rbenv, asdf, mise and rustup all tell what they would start.
  const folder = dirname(path);
  const manager = folder.endsWith("/.cargo/bin") ? "rustup" : /(\w+)\/shims$/.exec(folder)?.[1];
  return [(manager && ask(manager, ["which", name])[0]) || path];
}

function ask(program: string, args: readonly string[]): string[] {
  const { stdout, status } = spawnSync(program, args, { encoding: "utf8", timeout: 60_000 });
  return status === 0 ? splitLines(stdout) : [];
}

/** The home folder is no installation, and `~/.local/share` holds personal data. */
function partsOf(root: string): string[] {
  if (!isAbsolute(root) || !existsSync(root) || isWithin(homedir(), root)) return [];
  const wanted = basename(root) === ".local" ? /^lib(64)?$/ : INSTALLED;
  return readdirSync(root)
    .filter((name) => wanted.test(name))
    .map((name) => join(root, name));
}
