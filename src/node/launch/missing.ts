/** Tells from a program's errors that this machine lacks a library. */
import { stemOf } from "./recipe/file-kinds.js";
import type { WorkFile } from "./work/work.js";

/** Says which library is missing, unless it is one of the work's own `files`. */
export function missingLibrary(errors: string, files: readonly WorkFile[]): string | undefined {
  const name = /No module named '(\w+)/.exec(errors)?.[1];
  if (name === undefined || files.some(({ path }) => stemOf(path) === name)) return undefined;
  return `it needs the Python module ${name}, which is not installed`;
}
