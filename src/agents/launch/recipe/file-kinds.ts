/** What a file is, by its name and its first bytes. */
import { posix } from "node:path";
import { decodeText } from "../../../base/encoding.js";
import { readStart } from "../../../system/files/read.js";
import type { WorkFile } from "../work/work.js";

export type Language = "python" | "c" | "c++" | "java" | "javascript" | "typescript";

const ENDINGS: readonly (readonly [RegExp, Language])[] = [
  [/\.py$/i, "python"],
  [/\.c$/i, "c"],
  [/\.(cc|cpp|cxx|c\+\+)$/i, "c++"],
  [/\.java$/i, "java"],
  [/\.[cm]?js$/i, "javascript"],
  [/(?<!\.d)\.[cm]?ts$/i, "typescript"],
];

export const HEADER = /\.(h|hh|hpp|hxx)$/i;
export const RUN_FILE = /(^|\/)run(\.sh)?$/i;
export const MAKEFILE = /(^|\/)(gnu)?makefile(\.txt)?$/i;

/** Folders of other people's code, and of tools. */
const ASIDE = /(^|\/)(\.[^/]*|node_modules|site-packages|venv|CMakeFiles|cmake-build-[^/]*)\//i;
/** Tests, documentation, earlier versions and what a build leaves. */
const SPARE =
  /(^|\/)((tests?|docs?|javadoc|old|backups?|build)\/|(test_[^/]*|[^/]*[_.](test|spec))\.(py|c\w*|[cm]?[jt]s)$)/i;

/** Code past this size is data; only its start is searched for names. */
const MOST_CODE_BYTES = 1 << 20;

export function languageOf(path: string): Language | undefined {
  return ENDINGS.find(([ending]) => ending.test(path))?.[1];
}

export function isCompiled(path: string): boolean {
  return /^(c|c\+\+|java)$/.test(languageOf(path) ?? "");
}

export function isAside(path: string): boolean {
  return ASIDE.test(path);
}

/** The files that may be, or be part of, the agent. */
export function ownFiles(files: readonly WorkFile[]): WorkFile[] {
  const plain = files.filter(
    ({ kind, path }) => (kind === "file" || path === "run") && kind !== "folder" && !isAside(path),
  );
  const own = plain.filter(({ path }) => !SPARE.test(path));
  // All of the work may lie in a folder that happens to be called `test`.
  const hasSource = own.some(({ path }) => languageOf(path));
  return hasSource ? own : plain.filter(({ path }) => !SPARE.test(path.replace(SPARE, "$1")));
}

/** A file's name without its folder and its ending. */
export function stemOf(path: string): string {
  return posix.parse(path).name;
}

const texts = new WeakMap<Buffer, string>();

export function textOf({ bytes }: WorkFile): string {
  const text = texts.get(bytes) ?? decodeText(bytes.subarray(0, MOST_CODE_BYTES));
  texts.set(bytes, text);
  return text;
}

export function startOf({ bytes }: WorkFile): string {
  return bytes.toString("latin1", 0, 256);
}

export function isScript(start: string): boolean {
  return /^(\xef\xbb\xbf)?#!/.test(start);
}

/** Whether a file is compiled code for this kind of machine, for another, or neither. */
export function binaryKind(start: string): "native" | "foreign" | undefined {
  if (start.startsWith("\x7fELF")) {
    // Bytes 18 and 19 name the processor.
    const own = readStart(process.execPath);
    return own.startsWith("\x7fELF") && own.slice(18, 20) === start.slice(18, 20)
      ? "native"
      : "foreign";
  }
  // A Java class starts as a universal Mach-O file does, but its version is above any count of processors.
  if (/^[\xce\xcf]\xfa\xed\xfe|^\xca\xfe\xba\xbe\0\0\0[\0-\x2c]/.test(start)) {
    return process.platform === "darwin" ? "native" : "foreign";
  }
  if (!start.startsWith("MZ") || !start.includes("\0")) return undefined;
  return process.platform === "win32" ? "native" : "foreign";
}

/** A compiled program or object file, which a build can make again. */
export function isBuildProduct(file: WorkFile): boolean {
  const isLibrary = /\.(so(\.\d+)*|dylib|dll|node)$/i.test(file.path);
  return file.kind === "file" && !isLibrary && binaryKind(startOf(file)) !== undefined;
}
