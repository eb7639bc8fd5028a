/** Lists the ways in which some files could be built and run. Nothing is written or started here. */
import { posix } from "node:path";
import { printable } from "../../../base/text.js";
import type { Work, WorkFile } from "../work/work.js";
import {
  binaryKind,
  isBuildProduct,
  isCompiled,
  isScript,
  languageOf,
  MAKEFILE,
  ownFiles,
  RUN_FILE,
  startOf,
  stemOf,
  textOf,
} from "./file-kinds.js";
import { OUTPUT, properJavaPath, type Steps, stepsFor, type Words } from "./languages.js";
import { hasMain, withReferences, wordsOf } from "./references.js";
import { isStartersRunFile } from "./starters.js";

/** In the order in which they are tried: an author's own instructions come before ours. */
export const ROUTES = ["built script", "script", "make", "source", "other"] as const;

export interface Recipe extends Omit<Steps, "start"> {
  /** What the copy holds. */
  readonly files: Work;
  /** The file that stands for the program: its main source, its run file or its Makefile. */
  readonly entry: WorkFile;
  readonly route: (typeof ROUTES)[number];
  /** Undefined for a Makefile: the agent is then a program that `make` leaves. */
  readonly start?: Words;
  /** If the build fails: the same without the sources that the entry does not name, which may be scraps. */
  readonly narrower?: Recipe;
}

/** Says whether a program can be started where the agent will run. */
export type HasProgram = (name: string) => boolean;

/** In work that brings a whole library along, only this many of the least nested files can be the program. */
const MOST_ENTRIES = 100;
/** How a PDF, a Word file, rich text, a notebook and a web page begin, whatever they are called. */
const DOCUMENT =
  /^\s*(%PDF-|PK[^ -~]{2}|\{\\rtf|\{\s*"(cells|metadata|nbformat)"|<(!doctype )?html)/i;
const COMPILER = /^(c?make|g?cc|[cg]\+\+|clang(\+\+)?|javac|CC|CXX)$/;
/** A line of a run file that starts a program beside it. */
const STARTS_PROGRAM =
  /^(?!\s*#)(?:.*(?:exec|&&|;))?[ \t]*(?:\.|"?\$\(dirname "?\$0"?\)"?)\/([\w/-]+|a\.out)(?![\w.])/m;

export function recipesFor(files: Work, has: HasProgram): Recipe[] {
  const own = ownFiles(files);
  const entries = own
    .filter(canStart)
    .sort((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MOST_ENTRIES);
  const sources = entries.flatMap((file) => fromSource(file, own, files));
  const makes = entries
    .filter(({ path }) => MAKEFILE.test(path))
    .map((file) => fromMakefile(file, own, files));
  const started = entries.flatMap((file): Recipe[] => {
    const script = asProgram(file, own, files, has);
    if (!script || !RUN_FILE.test(file.path)) return script ? [script] : [];
    // A starter's run file only builds and starts its source. Doing that here gives a build log.
    if (isStartersRunFile(file) && sources.length > 0) return [];
    return [...[...makes, ...sources].flatMap((made) => afterBuilding(script, made)), script];
  });
  return [...started, ...makes, ...sources];
}

function canStart(file: WorkFile): boolean {
  const { path } = file;
  if (languageOf(path) && DOCUMENT.test(startOf(file))) return false;
  if (languageOf(path)) return isCompiled(path) ? hasMain(file) : /\S/.test(textOf(file));
  return (
    isScript(startOf(file)) ||
    isBuildProduct(file) ||
    [RUN_FILE, MAKEFILE, /\.(jar|sh)$/i].some((name) => name.test(path))
  );
}

function depthOf({ path }: WorkFile): number {
  return path.split("/").length;
}

/** `own` are the files that may be part of a program, and `files` all that the copy holds. */
function fromSource(entry: WorkFile, own: Work, files: Work): Recipe[] {
  const language = languageOf(entry.path);
  if (!language) return [];
  const path = language === "java" ? properJavaPath(entry) : entry.path;
  if (path !== entry.path) {
    // Two files hold versions of one Java class. Each in turn gets the name that the class needs.
    const renamed = { label: entry.path, ...entry, path };
    const others = (list: Work): Work => list.filter((it) => it !== entry && it.path !== path);
    return fromSource(renamed, [...others(own), renamed], [...others(files), renamed]);
  }
  const recipeOf = (parts: Work): Recipe => ({
    ...stepsFor(language, entry, parts),
    files,
    entry,
    route: "source",
  });
  const [whole, named] = [recipeOf(own), withReferences(entry, own)];
  const hasMore = isCompiled(path) && whole.uses.some((file) => !named.includes(file));
  return [hasMore ? { ...whole, narrower: recipeOf(named) } : whole];
}

function fromMakefile(entry: WorkFile, own: Work, files: Work): Recipe {
  const [name, named] = [posix.basename(entry.path), namedBy(entry, own)];
  return {
    // `make` would take what was built earlier as up to date.
    files: files.filter((file) => !isBuildProduct(file)),
    entry,
    route: "make",
    folder: posix.dirname(entry.path),
    build: [name === "Makefile" ? ["make"] : ["make", "-f", name]],
    uses: named.length > 1 ? named : [entry, ...own.filter(({ path }) => isCompiled(path))],
  };
}

/** A script, an executable or a jar, started as it is. */
function asProgram(entry: WorkFile, own: Work, files: Work, has: HasProgram): Recipe | undefined {
  const start = startingWords(entry, has);
  if (!start) return undefined;
  const isSource = languageOf(entry.path) !== undefined;
  const route = isSource || RUN_FILE.test(entry.path) ? "script" : "other";
  const uses = isSource ? withReferences(entry, own) : namedBy(entry, own);
  return { files, entry, route, folder: posix.dirname(entry.path), build: [], start, uses };
}

function startingWords(file: WorkFile, has: HasProgram): Words | undefined {
  const [start, name] = [startOf(file), `./${posix.basename(file.path)}`];
  const [, interpreter, rest] = /^#![ \t]*(?:\S*\/env[ \t]+(?!-))?(\S+)(.*)/.exec(start) ?? [];
  if (languageOf(file.path))
    return file.executable && interpreter && has(interpreter) ? [name] : undefined;
  if (file.kind === "link" || binaryKind(start) === "native" || (interpreter && has(interpreter)))
    return [name];
  if (/\.jar$/i.test(name)) return ["java", "-jar", name];
  if (binaryKind(start) || MAKEFILE.test(name)) return undefined;
  // The interpreter lay elsewhere on its author's machine.
  const program = posix.basename(interpreter ?? "sh").replace(/^python[\d.]*$/, "python3");
  return [program, ...(rest?.trim() ? [rest.trim()] : []), name];
}

/** A run file after a build of the program that it starts, which its author had built by hand. */
function afterBuilding(run: Recipe, made: Recipe): Recipe[] {
  const text = textOf(run.entry);
  const program = STARTS_PROGRAM.exec(text)?.[1];
  const isMissing =
    program && !run.files.some(({ path }) => path === posix.join(run.folder, program));
  const isJava = made.uses.some(({ path }) => languageOf(path) === "java");
  const isNeeded = isJava ? /\bjava\s/.test(text) : isMissing;
  if (!isNeeded || !isBuildFor(run, made)) return [];
  const classes = /-(?:cp|classpath)\s+([\w./-]+)/.exec(text)?.[1] ?? ".";
  const retarget = (word: string): string =>
    word === OUTPUT ? classes : word === made.start?.[0] ? `./${program}` : word;
  const build = made.build.map((words) => words.map(retarget));
  const uses = [...new Set([run.entry, ...made.uses])];
  return [{ ...run, route: "built script", files: made.files, build, uses }];
}

/** Our own commands do not stand in for a run file's, nor build a source other than the one that it names. */
function isBuildFor(run: Recipe, made: Recipe): boolean {
  const compiles = ({ uses }: Recipe): boolean => uses.some(({ path }) => isCompiled(path));
  if (made.folder !== run.folder || !compiles(made)) return false;
  if (made.route === "make") return true;
  const buildsItself = [...wordsOf(run.entry)].some((word) => COMPILER.test(word));
  return !buildsItself && (!compiles(run) || run.uses.includes(made.entry));
}

/** A script or a Makefile, the files that it names, and those that they refer to. */
function namedBy(script: WorkFile, own: Work): WorkFile[] {
  const words = binaryKind(startOf(script)) ? new Set<string>() : wordsOf(script);
  const inFull = own.filter(
    ({ path }) => words.has(posix.basename(path)) || (MAKEFILE.test(path) && words.has("make")),
  );
  // Compiled code may be named by what is made from it.
  const byProduct = own.filter(
    ({ path }) =>
      isCompiled(path) &&
      (words.has(stemOf(path)) || words.has(`${stemOf(path)}.o`)) &&
      !inFull.some((file) => stemOf(file.path) === stemOf(path)),
  );
  return withReferences([script, ...inFull, ...byProduct], own);
}

/** A recipe as one line, in the manner of a shell. */
export function describeRecipe({ folder, build, start }: Recipe): string {
  const commands = [folder === "." ? undefined : ["cd", folder], ...build, start];
  return commands.flatMap((words) => (words ? shellWords(words) : [])).join(" && ");
}

export function shellWords(words: Words): string {
  const quoted = (word: string): string =>
    /^[\w./+=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return printable(words.map(quoted).join(" "));
}
