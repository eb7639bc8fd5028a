/** How a program in each language is built and started. */
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { codeOf, hasMain, withReferences } from "./references.js";
import { HEADER, isCompiled, type Language, languageOf, stemOf, textOf } from "./file-kinds.js";
import type { WorkFile } from "../work/work.js";

/** A program and its arguments. */
export type Words = readonly string[];

/** The commands that build and start an agent. All paths in them are relative to `folder`. */
export interface Steps {
  readonly folder: string;
  readonly build: readonly Words[];
  readonly start: Words;
  /** The files that make up the program. */
  readonly uses: readonly WorkFile[];
}

/** Where builds put what they make, inside the copy. */
export const OUTPUT = ".getaway";
/** Our own program, which is put into the copy for a build that names it. */
export const TYPE_STRIPPER = `${OUTPUT}/strip-types.cjs`;

/** A source that uses one of these is a test, which has no `main` and is no part of the agent. */
const TEST_FRAMEWORK =
  /junit|org\.testng|# *include *[<"](gtest\/|catch2?[./]|doctest|criterion\/)/;

/** `at` gives a path as a word of a command. */
type Builder = (
  entry: WorkFile,
  files: readonly WorkFile[],
  at: (path: string) => string,
) => Omit<Steps, "folder">;

const BUILDERS: Readonly<Record<Language, Builder>> = {
  python,
  c: compiled,
  "c++": compiled,
  java,
  javascript: (entry, files, at) => ({
    build: [],
    start: ["node", at(entry.path)],
    uses: withReferences(entry, files),
  }),
  typescript,
};

export function stepsFor(language: Language, entry: WorkFile, files: readonly WorkFile[]): Steps {
  const folder = projectFolder(entry, files);
  const at = (path: string): string => pathFrom(folder, path);
  const near = files.filter(({ path }) => folder === "." || path.startsWith(`${folder}/`));
  // A module that lies beside the entry point's folder, as in `app/` and `lib/`, is found by name.
  const names = new Set(near.map(({ path }) => posix.basename(path)));
  const far = withReferences(entry, files).filter(({ path }) => !names.has(posix.basename(path)));
  return { folder, ...BUILDERS[language](entry, [...near, ...far], at) };
}

/** Its `./` keeps a name from being read as an option. */
export function pathFrom(folder: string, path: string): string {
  return `./${posix.relative(`/${folder}`, `/${path}`)}`;
}

/**
 * Where its author would have started it: above a Python package, above `src` unless it is a script
 * that opens a file beside itself, or else beside it.
 */
function projectFolder(entry: WorkFile, files: readonly WorkFile[]): string {
  const [inPackage, folder] = [packageOf(entry, files), posix.dirname(entry.path)];
  if (inPackage !== undefined) return posix.dirname(inPackage);
  const opensNeighbour = [...textOf(entry).matchAll(/["']([\w-]+\.\w+)["']/g)].some(([, name]) =>
    files.some(({ path }) => path === posix.join(folder, name)),
  );
  if (opensNeighbour && !isCompiled(entry.path)) return folder;
  return posix.normalize(folder.replace(/(^|\/)src(\/.*)?$/i, "") || ".");
}

/** The folder of the Python package that a file must be started as a part of, if any. */
function packageOf(entry: WorkFile, files: readonly WorkFile[]): string | undefined {
  const [text, own] = [textOf(entry), posix.dirname(entry.path)];
  const isName = (folder: string): boolean => /^\w+$/.test(posix.basename(folder));
  if (languageOf(entry.path) !== "python" || !isName(own)) return undefined;
  const isPackage = (folder: string): boolean =>
    isName(folder) && files.some(({ path }) => path === `${folder}/__init__.py`);
  let outermost = own;
  while (isPackage(posix.dirname(outermost))) outermost = posix.dirname(outermost);
  const isImported = (folder: string): boolean =>
    new RegExp(`^(from|import) ${posix.basename(folder)}\\b`, "m").test(text) &&
    !files.some(({ path }) => posix.basename(path) === `${posix.basename(folder)}.py`);
  if (/^from \./m.test(text) || isImported(outermost)) return outermost;
  return isImported(own) || importsFromAbove(entry, files) ? own : undefined;
}

/** Whether it imports what lies only in the folder above, which an IDE puts on Python's path. */
function importsFromAbove(entry: WorkFile, files: readonly WorkFile[]): boolean {
  const [text, folder] = [textOf(entry), posix.dirname(entry.path)];
  if (text.includes("sys.path")) return false;
  const modules = files.filter(({ path }) => languageOf(path) === "python");
  const exists = (module: string): boolean =>
    modules.some(({ path }) => path === `${module}.py` || path.startsWith(`${module}/`));
  const names = [...text.matchAll(/^(?:from|import) (\w+)/gm)].map(([, name]) => name);
  return (
    !names.some((name) => exists(posix.join(folder, name))) &&
    names.some((name) => exists(posix.join(folder, "..", name)))
  );
}

function python(...[entry, files, at]: Parameters<Builder>): ReturnType<Builder> {
  const path = at(entry.path);
  const module = path.slice(2, -3).replaceAll("/", ".");
  return {
    build: [["python3", "-I", "-m", "py_compile", path]],
    start: ["python3", ...(packageOf(entry, files) ? ["-m", module] : [path])],
    uses: withReferences(entry, files),
  };
}

function isHelper(file: WorkFile): boolean {
  return !hasMain(file) && !TEST_FRAMEWORK.test(textOf(file));
}

function compiled(...[entry, files, at]: Parameters<Builder>): ReturnType<Builder> {
  const code = files.filter(({ path }) => HEADER.test(path) || dialectOf(path));
  const includes = code.flatMap((file) => [...codeOf(file).matchAll(/# *include *"([^"\n]+)"/g)]);
  const included = new Set(includes.map(([, path]) => posix.basename(path)));
  const others = code.filter(
    (file) => dialectOf(file.path) && isHelper(file) && !included.has(posix.basename(file.path)),
  );
  const units = [...new Set([entry, ...others])];
  const dialects = units.map((file) => dialectOf(file.path, textOf(file)) ?? "c");
  // A header may be included with its folder's name, as in `maze/map.h`.
  const headerFolders = code
    .filter(({ path }) => HEADER.test(path))
    .flatMap(({ path }) => [posix.dirname(path), posix.dirname(posix.dirname(path))]);
  const program = `./${OUTPUT}/agent`;
  const command = [
    ...(dialects.includes("c++") ? ["c++", "-std=gnu++2a"] : ["cc"]),
    ...["-O2", "-pthread", "-o", program],
    ...new Set(headerFolders.map((path) => `-I${at(path)}`)),
    ...units.flatMap(({ path }, index) => ["-x", dialects[index], at(path)]),
    "-lm",
  ];
  const uses = withReferences(units, code).filter((file) => file === entry || !hasMain(file));
  return { build: [command], start: [program], uses };
}

/** `.C` is C++ on Unix and C on Windows, so there the text decides. */
function dialectOf(path: string, text = ""): "c" | "c++" | undefined {
  if (path.endsWith(".C") && /\bstd::|using namespace|#include *<\w+>/.test(text)) return "c++";
  const language = languageOf(path);
  return language === "c" || language === "c++" ? language : undefined;
}

function java(...[entry, files, at]: Parameters<Builder>): ReturnType<Builder> {
  // A class may lie in a file of another name, so files without a `main` are compiled too.
  const helpers = files.filter(
    (file) =>
      languageOf(file.path) === "java" && isHelper(file) && stemOf(file.path) !== "module-info",
  );
  const units = [...new Set([...withReferences(entry, files), ...helpers])];
  const encoding = units.every(({ bytes }) => isUtf8(bytes)) ? "UTF-8" : "ISO-8859-1";
  const jars = files.filter(({ path }) => /\.jar$/i.test(path)).map(({ path }) => at(path));
  const classPath = ["-cp", [OUTPUT, ...jars].join(":")];
  const paths = units.map(({ path }) => at(path));
  return {
    build: [["javac", "-encoding", encoding, ...classPath, "-d", OUTPUT, ...paths]],
    start: ["java", "-XX:+UseSerialGC", ...classPath, mainClassOf(entry)],
    uses: units,
  };
}

/** The declarations of a Java file's top level, each with the text of its body. */
function topLevelTypes(file: WorkFile): { head: string; name: string; body: string }[] {
  const code = codeOf(file).replace(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g, "");
  const types = [];
  let [depth, from, opened] = [0, 0, 0];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    if (brace === "{" && depth++ === 0) opened = index;
    if (brace === "{" || --depth > 0) continue;
    const head = code.slice(from, opened);
    const name = /\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/u.exec(head)?.[1];
    if (name) types.push({ head, name, body: code.slice(opened, index) });
    from = index;
  }
  return types;
}

export function mainClassOf(file: WorkFile): string {
  const name = topLevelTypes(file).find(({ body }) => /\bvoid\s+main\s*\(/.test(body))?.name;
  const inPackage = /\bpackage\s+([\p{L}\p{N}_$.]+)\s*;/u.exec(codeOf(file))?.[1];
  return `${inPackage ? `${inPackage}.` : ""}${name ?? stemOf(file.path)}`;
}

/** Java wants a file named after its public class, but uploads rename files. */
export function properJavaPath(file: WorkFile): string {
  const name = topLevelTypes(file).find(({ head }) => /\bpublic\b/.test(head))?.name;
  return posix.join(posix.dirname(file.path), `${name ?? stemOf(file.path)}.java`);
}

function typescript(...[entry, files, at]: Parameters<Builder>): ReturnType<Builder> {
  const sources = files.filter(({ path }) => languageOf(path) === "typescript");
  const needsRequire = (file: WorkFile): boolean =>
    /\brequire\s*[(.]|\b__dirname\b/.test(textOf(file)) && !/import\.meta/.test(textOf(file));
  const ending = withReferences(entry, sources).some(needsRequire) ? ".cjs" : ".mjs";
  return {
    build: [["node", TYPE_STRIPPER, ending, at(entry.path)]],
    start: ["node", at(entry.path) + ending],
    uses: withReferences(entry, files),
  };
}
