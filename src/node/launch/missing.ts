/** Tells from a program's errors that this machine lacks something, which is no fault of the work. */
import { posix } from "node:path";
import { printable } from "../../base/text.js";
import { BUNDLED } from "../process/agent-lookup.js";
import { stemOf, textOf } from "./recipe/file-kinds.js";
import type { WorkFile } from "./work/work.js";

interface Sign {
  readonly kind: string;
  /** Its first group is the name. */
  readonly pattern: RegExp;
  /** Whether the error is about something from outside the work. */
  readonly isForeign: (name: string, files: readonly WorkFile[]) => boolean;
}

const isNotOwn: Sign["isForeign"] = (name, files) =>
  !files.some(({ path }) => [posix.basename(path), stemOf(path)].includes(name));

/** A program in the work's own folder is the work's to make, and our agents are nobody's tools. */
const isTool: Sign["isForeign"] = (name, files) =>
  name.includes("/")
    ? /^\/(?!agent\/).*\/(bin|libexec)\/|^\/bin\//.test(name)
    : !BUNDLED.includes(name) &&
      isNotOwn(
        name,
        files.filter(({ kind }) => kind === "file"),
      );

const isInSource = (text: string, files: readonly WorkFile[]): boolean =>
  files.some((file) => textOf(file).includes(text));

/** A header in quotes is the author's own, unless it lies in a library's folder. */
const isLibraryHeader: Sign["isForeign"] = (name, files) =>
  isNotOwn(posix.basename(name), files) && (/^\w+\//.test(name) || isInSource(`<${name}>`, files));

const SIGNS: readonly Sign[] = [
  { kind: "the Python module", pattern: /No module named '?(\w+)/g, isForeign: isNotOwn },
  {
    kind: "the Node package",
    pattern: /Cannot find (?:module|package) '(@[\w.-]+\/[\w.-]+|\w[\w.:-]*)/g,
    isForeign: isNotOwn,
  },
  {
    kind: "the header",
    pattern: /fatal error: '?([^\s:']+)(?:: No such file|' file not found)/g,
    isForeign: isLibraryHeader,
  },
  {
    kind: "the Java package",
    pattern: /error: package ([\w.]+) does not exist/g,
    isForeign: (name, files) =>
      !isInSource(`package ${name};`, files) &&
      (isInSource(`import ${name}.`, files) || isInSource(`import static ${name}.`, files)),
  },
  { kind: "a Java for", pattern: /(class file version \d+)/g, isForeign: () => true },
  {
    kind: "the library",
    pattern: /(?:cannot find -l|library not found for -l|loading shared libraries: )([\w.+-]+)/g,
    isForeign: isNotOwn,
  },
  {
    kind: "the library",
    pattern: /ImportError: ([\w.+-]+): cannot open shared object/g,
    isForeign: isNotOwn,
  },
  {
    kind: "the program",
    pattern: /(?:\d|exec): ([\w./+-]+): (?:command )?not found/g,
    isForeign: isTool,
  },
  {
    kind: "the program",
    pattern:
      /(?:make(?:\[\d+\])?:|env:|execvp|line \d+:) ['‘]?([\w./+-]+)['’]?: (?:No such file|Command not found)/g,
    isForeign: isTool,
  },
  { kind: "the program", pattern: /cannot execute ['‘](cc1\w*|as)['’]/g, isForeign: () => true },
];

/** Says what is missing, unless that is one of the work's own `files`. */
export function missingLibrary(errors: string, files: readonly WorkFile[]): string | undefined {
  for (const { kind, pattern, isForeign } of SIGNS) {
    const names = new Set([...errors.matchAll(pattern)].map(([, name]) => name));
    const name = [...names].find((each) => isForeign(each, files));
    if (name !== undefined) return `it needs ${kind} ${printable(name)}, which is not installed`;
  }
  return undefined;
}
