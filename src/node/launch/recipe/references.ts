/** Finds the source file at which a program starts. */
import { posix } from "node:path";
import { InputError } from "../../../base/errors.js";
import { printable } from "../../../base/text.js";
import { HEADER, languageOf, stemOf, textOf } from "./file-kinds.js";
import type { WorkFile } from "../work/work.js";

/** Folders of other people's code, and of tools. */
const ASIDE = /(^|\/)(\.[^/]*|node_modules|site-packages|venv|CMakeFiles|cmake-build-[^/]*)\//i;
/** Folders of tests, documentation and earlier versions. */
const SPARE = /(^|\/)(tests?|docs?|javadoc|old|backups?)\//i;
const TOOL = /^(test_.*|.*[_.](test|spec|config)|setup|conftest|__init__|sample_escape2)$/i;
const READS_INPUT = /stdin|\binput\s*\(|fileinput|System\.in|\bcin\b|scanf|getchar|\(\s*0\s*[,)]/i;
const NAMES_SHOWN = 8;

/** The files that may be, or be part of, the agent. */
export function ownFiles(files: readonly WorkFile[]): WorkFile[] {
  const plain = files.filter(({ kind, path }) => kind === "file" && !ASIDE.test(path));
  const own = plain.filter(({ path }) => !SPARE.test(path));
  // All of the work may lie in a folder that happens to be called `test`.
  const hasSource = own.some(({ path }) => languageOf(path));
  return hasSource ? own : plain.filter(({ path }) => !SPARE.test(path.replace(SPARE, "$1")));
}

/** A C, C++ or Java file without its comments. */
export function codeOf(file: WorkFile): string {
  return textOf(file).replace(
    /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\/\/.*|\/\*[^]*?(?:\*\/|$)/g,
    (found) => (found.startsWith("/") ? " " : found),
  );
}

export function hasMain(file: WorkFile): boolean {
  return /(?<![\w."]|::|->)main\s{0,99}\(/.test(codeOf(file));
}

export function readsInput(file: WorkFile, sources: readonly WorkFile[]): boolean {
  return withReferences(file, sources).some((part) => READS_INPUT.test(textOf(part)));
}

const wordSets = new WeakMap<WorkFile, Set<string>>();

/** The words by which a file may name others: in a script only those on lines that import. */
function namesIn(file: WorkFile): Set<string> {
  const known = wordSets.get(file);
  if (known) return known;
  const language = languageOf(file.path);
  const lines = language === "java" ? [codeOf(file)] : textOf(file).split(/[\r\n]/);
  const imports = /^\s*(import\b|from\b|#\s*include\b)|\b(from|import|require)[ (]+["']/;
  const text = lines.filter((line) => language === "java" || imports.test(line)).join(" ");
  const words = new Set(text.match(/[\p{L}\p{N}_-]+/gu));
  wordSets.set(file, words);
  return words;
}

function familyOf(path: string): string | undefined {
  const language = HEADER.test(path) ? "c" : languageOf(path);
  return language === "c++" ? "c" : language === "typescript" ? "javascript" : language;
}

/** Whether code imports, includes or, in Java, names the file at a path. */
export function refersTo(file: WorkFile, path: string): boolean {
  const isKin = file.path !== path && familyOf(file.path) === familyOf(path);
  return isKin && namesIn(file).has(stemOf(path));
}

/** A file, and those among `files` that it refers to, directly or not. */
export function withReferences(start: WorkFile, files: readonly WorkFile[]): WorkFile[] {
  const found = new Set([start]);
  for (const file of found) {
    for (const other of files) if (refersTo(file, other.path)) found.add(other);
  }
  return [...found];
}

/** Undefined if there is no source. Throws if several could be meant. */
export function findEntryPoint(files: readonly WorkFile[]): WorkFile | undefined {
  const sources = files.filter(({ path }) => languageOf(path));
  const isImported = (file: WorkFile, among: readonly WorkFile[]): boolean =>
    /python|script/.test(languageOf(file.path) ?? "") &&
    among.some((other) => refersTo(other, file.path) && stemOf(other.path) !== stemOf(file.path));
  const canStart = (file: WorkFile): boolean =>
    /python|script/.test(languageOf(file.path) ?? "")
      ? !isImported(file, sources) || /__main__|require\.main/.test(textOf(file))
      : hasMain(file);
  const isCompiled = ({ path }: WorkFile): boolean =>
    languageOf(path) === "javascript" &&
    sources.some((ts) => languageOf(ts.path) === "typescript" && stemOf(ts.path) === stemOf(path));
  const tools = sources.filter(({ path }) => TOOL.test(stemOf(path)));
  const rest = sources.filter((file) => !tools.includes(file));
  return chooseOne(sources, [
    (file) => !tools.includes(file),
    (file) => /\S/.test(textOf(file)),
    // A script that only a test imports is still the program.
    (file) => canStart(file) || (isImported(file, tools) && !isImported(file, rest)),
    (file) => !isCompiled(file),
    ...BY_NAME,
    (file, left) => !isImported(file, left),
    (file) => readsInput(file, sources),
    isShallowest,
    (file, left) => !left.some((other) => isCopyOf(file, other)),
  ]);
}

/** Of equal files in one folder, the one with the longer name is the copy. */
function isCopyOf(file: WorkFile, other: WorkFile): boolean {
  const isLater = (file.path.length - other.path.length || Number(file.path > other.path)) > 0;
  const isBeside = posix.dirname(file.path) === posix.dirname(other.path);
  return isLater && isBeside && file.bytes.equals(other.bytes);
}

type Preference<T> = (candidate: T, left: readonly T[]) => boolean;
type Named = Pick<WorkFile, "path">;

export const BY_NAME: readonly Preference<Named>[] = [
  ({ path }) => /^escape2?$/i.test(stemOf(path)),
  ({ path }) => /^(agent|main|__main__|index|run)$/i.test(stemOf(path)),
];

export function depthOf({ path }: Named): number {
  return path.split("/").length;
}

export function isShallowest(file: Named, left: readonly Named[]): boolean {
  return left.every((other) => depthOf(other) >= depthOf(file));
}

/** Narrows the candidates by each preference that any of them meets, until one is left. */
export function chooseOne<T extends Named>(
  candidates: readonly T[],
  preferences: readonly Preference<T>[],
): T | undefined {
  let left = candidates;
  for (const prefers of preferences) {
    const preferred = left.length > 1 ? left.filter((each) => prefers(each, left)) : [];
    if (preferred.length > 0) left = preferred;
  }
  if (left.length <= 1) return left[0];
  throw new InputError("ambiguous", `cannot choose the program between ${listPaths(left)}`);
}

export function listPaths(files: readonly Named[]): string {
  const names = files.slice(0, NAMES_SHOWN).map(({ path }) => printable(path));
  if (files.length > NAMES_SHOWN) names.push(`${files.length - NAMES_SHOWN} more`);
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
}
