/** Reads what one student handed in, and decides how to run it. */
import { InputError } from "../../base/errors.js";
import { onFile } from "../files/errors.js";
import { type Confinement, hasProgram } from "../launch/confinement.js";
import { isScript, startOf, textOf } from "../launch/recipe/file-kinds.js";
import { readWithNamed } from "../launch/recipe/named-files.js";
import { isPacked, type Recipe, recipeFor } from "../launch/recipe/recipe.js";
import { fingerprintOf, type WorkFile, WorkReader } from "../launch/work/work.js";
import { withoutUploadCount } from "./naming.js";
import type { Part, Submission } from "./submissions.js";

export interface HandIn {
  readonly filesHash: string;
  /** How to run it, or why it cannot be run. */
  readonly recipe: Recipe | InputError;
}

export async function readHandIn(submission: Submission, options: Confinement): Promise<HandIn> {
  const reader = new WorkReader();
  const has = (program: string): boolean => hasProgram(options, program);
  let filesHash = "";
  try {
    const { parts, neighbours } = submission;
    let files = await readParts(reader, parts);
    const [first] = files;
    const isLoneScript =
      neighbours && parts[0].entry.kind === "file" && first.executable && isScript(startOf(first));
    // Such a script may rely on files beside it. Under isolation it may not, as they could be a classmate's.
    if (isLoneScript && !options.sandbox && options.wrap === undefined) {
      files = await readWithNamed(reader, parts[0].entry, neighbours);
    }
    filesHash = fingerprintOf(files);
    if (isLoneScript) return { filesHash, recipe: recipeFor(files, has, first.path) };
    return { filesHash, recipe: recipeFor(await reader.unpack(files, isPacked), has) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { filesHash, recipe: error };
  }
}

async function readParts(reader: WorkReader, parts: readonly Part[]): Promise<WorkFile[]> {
  const files: WorkFile[] = [];
  for (const { entry } of parts.toSorted((a, b) => (a.upload ?? 0) - (b.upload ?? 0))) {
    const entries =
      entry.kind === "folder" ? onFile("read", entry.name, () => entry.list()) : [entry];
    files.push(...(await reader.read(entries)));
  }
  const named = parts[0].upload === undefined ? files : withOwnNames(files);
  // Of two files with one name, the later upload counts.
  return [...new Map(named.map((file) => [file.path, file])).values()];
}

/** Takes Canvas's counts off the names, except where the student may have meant the number. */
function withOwnNames(files: readonly WorkFile[]): WorkFile[] {
  return files.map((file) => {
    const path = withoutUploadCount(file.path);
    const isMentioned = files.some((other) => textOf(other).includes(file.path));
    const alike = files.filter((other) => withoutUploadCount(other.path) === path);
    const isSeries = alike.length > 1 && alike.every((other) => other.path !== path);
    return isMentioned || isSeries ? file : { ...file, path };
  });
}
