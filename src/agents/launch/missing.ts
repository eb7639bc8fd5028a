/** Tells from a program's errors that this machine lacks something, which is no fault of the work. */
import { posix } from "node:path";
import { printable } from "../../base/text.js";
import { BUNDLED } from "../agent-lookup.js";
import { stemOf, textOf } from "./recipe/file-kinds.js";
import type { Work } from "./work/work.js";

/** Whether a name in an error is that of something from outside the work. */
type IsForeign = (name: string, files: Work) => boolean;

const always: IsForeign = () => true;

const isNotOwn: IsForeign = (name, files) =>
  !files.some(({ path }) => [posix.basename(path), stemOf(path)].includes(name));

/** A program in the work's own folder is the work's to make, and our agents are nobody's tools. */
const isTool: IsForeign = (name, files) => {
  if (name.includes("/")) return /^\/(?!agent\/).*\/(bin|libexec)\/|^\/bin\//.test(name);
  const plain = files.filter(({ kind }) => kind === "file");
  return !BUNDLED.includes(name) && isNotOwn(name, plain);
};

const isInSource = (text: string, files: Work): boolean =>
  files.some((file) => textOf(file).includes(text));

/** A header in quotes is the author's own, unless it lies in a library's folder. */
const isLibraryHeader: IsForeign = (name, files) =>
  isNotOwn(posix.basename(name), files) && (/^\w+\//.test(name) || isInSource(`<${name}>`, files));

const isLibraryPackage: IsForeign = (name, files) =>
  !isInSource(`package ${name};`, files) &&
  (isInSource(`import ${name}.`, files) || isInSource(`import static ${name}.`, files));

/** Each pattern's first group is the name. Unless a test is given, it is `isNotOwn`. */
const SIGNS: readonly (readonly [kind: string, pattern: RegExp, isForeign?: IsForeign])[] = [
  ["the Python module", /No module named '?(\w+)/g],
  ["the Node package", /Cannot find (?:module|package) '(@[\w.-]+\/[\w.-]+|\w[\w.:-]*)/g],
  ["the header", /fatal error: '?([^\s:']+)(?:: No such file|' file not found)/g, isLibraryHeader],
  ["the Java package", /error: package ([\w.]+) does not exist/g, isLibraryPackage],
  ["a Java for", /(class file version \d+)/g, always],
  ["the library", /(?:cannot find -l|library not found for -l|shared libraries: )([\w.+-]+)/g],
  ["the library", /ImportError: ([\w.+-]+): cannot open shared object/g],
  ["the program", /(?:\d|exec): ([\w./+-]+): (?:command )?not found/g, isTool],
  [
    "the program",
    /(?:make(?:\[\d+\])?:|env:|execvp|line \d+:) ['‘]?([\w./+-]+)['’]?: (?:No such file|Command not found)/g,
    isTool,
  ],
  ["the program", /cannot execute ['‘](cc1\w*|as)['’]/g, always],
];

/** Says what is missing, unless that is one of the work's own `files`. */
export function missingLibrary(errors: string, files: Work): string | undefined {
  for (const [kind, pattern, isForeign = isNotOwn] of SIGNS) {
    const names = new Set([...errors.matchAll(pattern)].map(([, name]) => name));
    const name = [...names].find((each) => isForeign(each, files));
    if (name !== undefined) return `it needs ${kind} ${printable(name)}, which is not installed`;
  }
  return undefined;
}
