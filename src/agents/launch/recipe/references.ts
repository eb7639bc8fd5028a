/** Reads from source code which other files it needs, and whether it can be a program. */
import { HEADER, languageOf, stemOf, textOf } from "./file-kinds.js";
import type { Work, WorkFile } from "../work/work.js";

const READS_INPUT =
  /stdin|\b(raw_)?input\s*\(|fileinput|System\.in|\bcin\b|scanf|getchar|\bgets\b|(read|open)\w*\(\s*0\s*[,)]/i;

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

export function readsInput(file: WorkFile): boolean {
  return READS_INPUT.test(textOf(file));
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

function kinOf(path: string): string | undefined {
  const language = HEADER.test(path) ? "c" : languageOf(path);
  return language === "c++" ? "c" : language === "typescript" ? "javascript" : language;
}

/** Whether code imports, includes or, in Java, names the file at a path. */
export function refersTo(file: WorkFile, path: string): boolean {
  const isKin = file.path !== path && kinOf(file.path) === kinOf(path);
  return isKin && namesOf(path).some((name) => namesIn(file).has(name));
}

/** The names by which a file is imported: its own, and for a package its folder's. */
function namesOf(path: string): string[] {
  return [stemOf(path), stemOf(path.replace(/\/(__init__\.py|index\.[cm]?[jt]s)$/, ""))];
}

/** Some files, and those among `files` that they refer to, directly or not. */
export function withReferences(start: WorkFile | Work, files: Work): WorkFile[] {
  const byName = new Map<string, WorkFile[]>();
  for (const file of files)
    for (const name of new Set(namesOf(file.path)))
      byName.set(name, [...(byName.get(name) ?? []), file]);
  const found = new Set([start].flat());
  for (const file of found) {
    if (kinOf(file.path) === undefined) continue;
    const named = [...namesIn(file)].flatMap((name) => byName.get(name) ?? []);
    for (const other of named) if (refersTo(file, other.path)) found.add(other);
  }
  return [...found];
}

/** The words of a script or a Makefile outside its comments. A file's name is one word. */
export function wordsOf(file: WorkFile): Set<string> {
  const text = textOf(file).replace(/^[ \t]*#(?!!).*/gm, "");
  return new Set(text.match(/[\p{L}\p{N}_.+-]+/gu));
}
