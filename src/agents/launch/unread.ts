/** Explains the parts of some work that are no program that we can run. */
import { InputError } from "../../base/errors.js";
import { binaryKind, isAside, languageOf, startOf } from "./recipe/file-kinds.js";
import type { Recipe } from "./recipe/recipe.js";
import { readsInput } from "./recipe/references.js";
import { isArchive } from "./work/uploads.js";
import { labelOf, type Work, type WorkFile } from "./work/work.js";

const OTHER_ARCHIVE = /\.(bz2|xz|zst|rar|7z)$/i;
const OTHER_LANGUAGE = /\.(rb|go|rs|cs|kt|scala|swift|hs|ml|jl|lua|pl|php|rkt)$/i;

/** Why one of these files, which may well hold the agent, cannot be tried. */
export function obstacleIn(files: Work): InputError | undefined {
  for (const file of files.filter(({ kind, path }) => kind === "file" && !isAside(path))) {
    if (file.damage) return file.damage;
    if (OTHER_ARCHIVE.test(file.path)) {
      const kinds = "the kinds of archive read are .zip, .tar and .tar.gz";
      return new InputError("archive", `${labelOf(file)} cannot be unpacked: ${kinds}`);
    }
    if (OTHER_LANGUAGE.test(file.path) && readsInput(file)) {
      return new InputError(
        "no-program",
        `${labelOf(file)} is in a language that needs a run file which works here`,
      );
    }
  }
  return undefined;
}

export function noProgram(work: Work): InputError {
  const files = otherFiles(work);
  const foreign = files.find((file) => binaryKind(startOf(file)) === "foreign");
  if (foreign && !files.some(({ path }) => languageOf(path))) {
    const message = `${labelOf(foreign)} was built for another kind of machine, and its source is missing`;
    return new InputError("foreign", message);
  }
  const found =
    files.length > 0 ? `there is only ${listOf(files.map(labelOf))}` : "there are no files";
  return new InputError("no-program", `no program that plays was found: ${found}`);
}

/** The files that are no part of a program. An archive is told by its contents. */
export function otherFiles(files: Work, recipe?: Recipe): WorkFile[] {
  const used = new Set(recipe?.uses.map(({ bytes }) => bytes));
  return files.filter(
    (file) =>
      file.kind === "file" &&
      !isAside(file.path) &&
      !used.has(file.bytes) &&
      (!isArchive(file) || file.damage),
  );
}

export function listOf(all: readonly string[], most = 8): string {
  const names = all.slice(0, most);
  if (all.length > most) names.push(`${all.length - most} more`);
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
}
