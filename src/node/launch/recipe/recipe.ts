/** Decides how a piece of work is built and run. Nothing is written or started here. */
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { InputError } from "../../../base/errors.js";
import { printable } from "../../../base/text.js";
import { packageFiles } from "../../files/folders.js";
import { packagePath } from "../../package.js";
import { ARCHIVE } from "../work/archive.js";
import {
  BY_NAME,
  chooseOne,
  depthOf,
  findEntryPoint,
  isShallowest,
  listPaths,
  ownFiles,
} from "./entry-point.js";
import {
  binaryKind,
  isBuildProduct,
  isScript,
  languageOf,
  MAKEFILE,
  RUN_FILE,
  startOf,
  textOf,
} from "./file-kinds.js";
import { OUTPUT, type Steps, stepsFor, type Words } from "./languages.js";
import { repair } from "./repair.js";
import type { WorkFile } from "../work/work.js";

export interface Recipe extends Omit<Steps, "start"> {
  /** What the copy holds. */
  readonly files: readonly WorkFile[];
  /** Undefined for a Makefile: the agent is then the program that `make` leaves. */
  readonly start?: Words;
  /** For a Makefile that fails or leaves no program: the sources' own steps, or why there are none. */
  readonly otherwise?: Steps | InputError;
  /** Whether it came ready to run, as an executable or with an executable `run`. */
  readonly ready?: boolean;
}

const OTHER_ARCHIVE = /\.(tar|tgz|gz|bz2|xz|zst|rar|7z)$/i;

/** Says whether a program can be started where the agent will run. */
export type HasProgram = (name: string) => boolean;

/** Whether the agent must be inside an archive, since no code lies outside. */
export function isPacked(files: readonly WorkFile[]): boolean {
  const own = ownFiles(files);
  const archives = own.filter(({ path }) => ARCHIVE.test(path));
  const opensOne = (file: WorkFile): boolean =>
    archives.some(({ path }) => textOf(file).includes(posix.basename(path)));
  const isUnpacked = (file: WorkFile): boolean =>
    RUN_FILE.test(file.path) ? file.executable || opensOne(file) : !!languageOf(file.path);
  return archives.length > 0 && !own.some(isUnpacked);
}

/** `named` is the path of the file to start, if the user chose one. Throws `InputError`. */
export function recipeFor(work: readonly WorkFile[], has: HasProgram, named?: string): Recipe {
  const repaired = repair(work);
  const files = [...repaired.values()];
  const own = ownFiles(files);
  const given = work.find(({ path }) => path === named);
  const chosen = given && repaired.get(given);
  if (chosen && !RUN_FILE.test(chosen.path)) return { files, ...startingAt(chosen, own, has) };

  const isUsable = (file: WorkFile): boolean => binaryKind(startOf(file)) !== "foreign";
  const runFiles = [...own, ...files.filter(({ kind, path }) => kind === "link" && path === "run")];
  const run =
    chosen ??
    topmost(
      runFiles.filter((file) => RUN_FILE.test(file.path) && isUsable(file)),
      own,
    );
  if (run) {
    const steps = attempt(() => fromRunFile(run, own, has));
    // If it is unclear what to build for a run file, the file is started all the same.
    return { files, ...(steps instanceof InputError ? startingAt(run, own, has) : steps) };
  }
  const makefile = topmost(
    own.filter(({ path }) => MAKEFILE.test(path)),
    own,
  );
  if (makefile) return fromMakefile(makefile, files, () => withoutInstructions(own, has));
  return { files, ...withoutInstructions(own, has) };
}

/** The file of a kind that lies highest, unless source lies higher still. */
function topmost(kind: readonly WorkFile[], own: readonly WorkFile[]): WorkFile | undefined {
  const isAbove = (file: WorkFile, other: WorkFile): boolean =>
    languageOf(other.path) !== undefined && depthOf(other) < depthOf(file);
  return chooseOne(
    kind.filter((file) => !own.some((other) => isAbove(file, other))),
    [isShallowest, ({ path }) => /(^|\/)(run|Makefile)$/.test(path)],
  );
}

function withoutInstructions(own: readonly WorkFile[], has: HasProgram): Steps {
  const isProgram = (file: WorkFile): boolean =>
    isScript(startOf(file)) || isBuildProduct(file) || /\.(jar|sh)$/i.test(file.path);
  const entry =
    findEntryPoint(own) ??
    chooseOne(own.filter(isProgram), [
      (file) => binaryKind(startOf(file)) !== "foreign",
      ...BY_NAME,
      isShallowest,
    ]);
  if (entry) return startingAt(entry, own, has);
  const packed = own.find(({ path }) => OTHER_ARCHIVE.test(path));
  if (packed) {
    const message = `${printable(packed.path)} cannot be unpacked: the only kind of archive read is a zip`;
    throw new InputError("archive", message);
  }
  const found = own.length > 0 ? `there is only ${listPaths(own)}` : "there are no files";
  throw new InputError("no-program", `no source file, Makefile or run file was found: ${found}`);
}

function startingAt(
  entry: WorkFile,
  own: readonly WorkFile[],
  has: HasProgram,
): Steps & Pick<Recipe, "ready"> {
  const [start, language] = [startOf(entry), languageOf(entry.path)];
  const [folder, name] = [posix.dirname(entry.path), `./${posix.basename(entry.path)}`];
  const [, interpreter, rest] = /^#![ \t]*(?:\S*\/env[ \t]+(?!-))?(\S+)(.*)/.exec(start) ?? [];
  const canStart = binaryKind(start) === "native" || (interpreter && has(interpreter));
  if (canStart && (entry.executable || !language)) {
    return { folder, build: [], start: [name], ready: entry.executable };
  }
  if (language) return stepsFor(language, entry, own);
  if (binaryKind(start) === "foreign") {
    const message = `${printable(entry.path)} was built for another kind of machine, and its source is missing`;
    throw new InputError("foreign", message);
  }
  if (/\.jar$/i.test(name)) return { folder, build: [], start: ["java", "-jar", name] };
  // The interpreter lay elsewhere on its author's machine.
  const program = posix.basename(interpreter ?? "sh").replace(/^python[\d.]*$/, "python3");
  const options = rest?.trim() ? [rest.trim()] : [];
  return { folder, build: [], start: [program, ...options, name], ready: entry.executable };
}

function fromRunFile(
  run: WorkFile,
  own: readonly WorkFile[],
  has: HasProgram,
): Omit<Recipe, "files"> {
  if (run.kind === "link") return { folder: ".", build: [], start: ["./run"], ready: true };
  const folder = posix.dirname(run.path);
  const beside = (name: string): WorkFile | undefined =>
    own.find(({ path }) => path === posix.join(folder, name));
  // A starter's run file only builds its source. Doing that here gives a build log.
  const source = starterSources(textOf(run)).map(beside).find(Boolean);
  if (source) return startingAt({ ...source, executable: false }, own, has);

  const steps = startingAt(run, own, has);
  const script = isBuildProduct(run) ? "" : textOf(run).replace(/^\s*#.*/gm, "");
  if (/\b(make|g?cc|CC|CXX|clang|javac|cargo|go|rustc|tsc)\b|[gc]\+\+/.test(script)) return steps;
  // The run file starts a program that its author had built by hand.
  const started =
    /^(?:.*(?:exec|&&|;))?[ \t]*(?:\.|"?\$\(dirname "?\$0"?\)"?)\/([\w/-]+|a\.out)(?![\w.])/m;
  const missing = [started.exec(script)?.[1]].find((name) => name && !beside(name));
  const lacksClasses =
    /\bjava\s/.test(script) && !own.some(({ path }) => /\.(class|jar)$/.test(path));
  if (!missing && !lacksClasses) return steps;
  if (beside("Makefile") ?? beside("makefile")) return { ...steps, build: [["make"]] };
  const entry = findEntryPoint(
    own.filter(({ path }) => /^(c|c\+\+|java)$/.test(languageOf(path) ?? "")),
  );
  const made = entry && startingAt(entry, own, has);
  if (made?.folder !== folder) return steps;
  const classes = /-(?:cp|classpath)\s+([\w./-]+)/.exec(script)?.[1] ?? ".";
  const retarget = (word: string): string =>
    word === OUTPUT ? classes : word === made.start[0] ? `./${missing}` : word;
  return { ...steps, build: made.build.map((words) => words.map(retarget)) };
}

/** The names of the sources of the compiled starter whose run file this is, if any. */
function starterSources(runText: string): string[] {
  return readdirSync(packagePath("templates/agents"))
    .map((language) => packageFiles(`templates/agents/${language}`))
    .filter(({ run }) => run === runText)
    .flatMap((files) =>
      Object.keys(files).filter((name) => languageOf(name) && languageOf(name) !== "python"),
    );
}

function fromMakefile(makefile: WorkFile, files: readonly WorkFile[], other: () => Steps): Recipe {
  const hasSource = files.some(({ path }) => languageOf(path));
  const name = posix.basename(makefile.path);
  return {
    // What was built earlier may be stale, and `make` would take it as up to date.
    files: files.filter((file) => !hasSource || !isBuildProduct(file)),
    folder: posix.dirname(makefile.path),
    build: [name === "Makefile" ? ["make"] : ["make", "-f", name]],
    otherwise: attempt(other),
  };
}

function attempt<T>(decide: () => T): T | InputError {
  try {
    return decide();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A recipe as one line, in the manner of a shell. */
export function describeRecipe({ folder, build, start }: Omit<Recipe, "files">): string {
  const commands = [...(folder === "." ? [] : [["cd", folder]]), ...build].map(shellWords);
  return [...commands, start ? shellWords(start) : "(the program that it makes)"].join(" && ");
}

export function shellWords(words: Words): string {
  const quoted = (word: string): string =>
    /^[\w./+=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return printable(words.map(quoted).join(" "));
}
