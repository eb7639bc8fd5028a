/** Tells whether an agent's files have changed, without reading them. */
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { AgentCommand } from "../agent-lookup.js";
import { readStart } from "../../system/files/read.js";
import { isScript } from "./recipe/file-kinds.js";
import { statIfAny } from "./work/tree.js";

/** Only code counts, so that an agent that writes a log beside itself has not changed. */
const CODE =
  /(\.(py|[cm]?[jt]s|c|cc|cpp|cxx|h|hh|hpp|java|class|jar|zip|sh|rb|pl|lua)|^makefile|^run)$/i;

/** Gives a function that says whether the files that `list` names differ from now. */
export function watchFiles(list: () => readonly string[]): () => boolean {
  const stamp = (): string =>
    JSON.stringify(
      list().map((path) => {
        const { ino, size, ctimeMs } = statIfAny(path) ?? {};
        return [path, ino, size, ctimeMs];
      }),
    );
  const first = stamp();
  return () => stamp() !== first;
}

/** The files that a command may load: its program, and the code beside any script in it. */
export function filesOfCommand({ file, args, words, bundled }: AgentCommand): string[] {
  if (bundled) return [resolve(words[0])];
  const isOwn = resolve(words[0]) === file;
  const scripts = args.filter((word) => (!isOwn || CODE.test(word)) && statIfAny(word)?.isFile());
  const script = isOwn && isScript(readStart(file)) ? file : scripts[0];
  if (script !== undefined) return [file, script, ...codeIn(dirname(script))];
  // As in `java -cp build Agent` and `python3 -m agent`.
  return isOwn ? [file] : [file, ...[".", ...args].flatMap((folder) => codeIn(folder))];
}

/** The files of a source file, a folder or a zip. */
export function filesOfWork(path: string): string[] {
  return statIfAny(path)?.isDirectory() ? codeIn(path, true) : [path, ...codeIn(dirname(path))];
}

/** The code in a folder and in its Python packages, or with `deep` in all that lies below it. */
function codeIn(folder: string, deep = false): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return CODE.test(entry.name) ? [path] : [];
      const isOwn = deep && !/^\.|^(node_modules|venv)$/.test(entry.name);
      return isOwn || existsSync(join(path, "__init__.py")) ? codeIn(path, deep) : [];
    });
  } catch {
    return [];
  }
}
