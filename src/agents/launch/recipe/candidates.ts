/** Puts the programs that some work may hold into the order in which they are tried. */
import { posix } from "node:path";
import { UNPACKED, uploadOf, versionsOf } from "../work/uploads.js";
import type { WorkFile } from "../work/work.js";
import { languageOf, ownFiles, stemOf, textOf } from "./file-kinds.js";
import { withoutProducts } from "./products.js";
import { describeRecipe, type HasProgram, type Recipe, recipesFor, ROUTES } from "./recipe.js";
import { readsInput } from "./references.js";
import { hasStarterCode } from "./starters.js";

/** The programs of one upload, in groups. Only whether they play can tell those of a group apart. */
export interface Candidates {
  readonly upload: number;
  readonly groups: readonly (readonly Recipe[])[];
}

/** The names that the manual gives to an agent's main file, the first above the second. */
const USUAL_NAMES = [/^escape$/, /^(agent|main|index|run|makefile)$/];

/** Latest upload first. A program belongs to the last upload that changed any of its files. */
export function* candidatesIn(files: readonly WorkFile[], has: HasProgram): Generator<Candidates> {
  const seen: Recipe[] = [];
  const own = new Set(ownFiles(files).map(({ bytes }) => bytes));
  for (const version of versionsOf(withoutProducts(files))) {
    const recipes = recipesFor(version.files, has).filter(
      (recipe) =>
        own.has(recipe.entry.bytes) &&
        recipe.uses.some((file) => uploadOf(file) === version.upload) &&
        !seen.some((other) => isSame(recipe, other)),
    );
    seen.push(...recipes);
    yield { upload: version.upload, groups: grouped(recipes) };
  }
}

function isSame(a: Recipe, b: Recipe): boolean {
  return (
    a.entry.bytes === b.entry.bytes &&
    describeRecipe(a) === describeRecipe(b) &&
    a.uses.every(({ bytes }) => b.uses.some((other) => other.bytes === bytes))
  );
}

function grouped(recipes: readonly Recipe[]): Recipe[][] {
  const folders = new Set(recipes.filter(looksLikeAgent).map(({ folder }) => folder));
  const sources = recipes.filter(({ route }) => route === "source");
  const isLibrary = (file: WorkFile): boolean =>
    sources.some(({ entry, uses }) => entry !== file && uses.includes(file)) &&
    !/__main__|require\.main/.test(textOf(file));
  const mains = sources.map(({ entry }) => entry).filter((file) => !isLibrary(file));
  const ranks = recipes.map((recipe) => {
    const { entry, folder, route, uses } = recipe;
    // A run file or a Makefile is as new as the source that it starts.
    const started = route === "source" ? [] : uses.filter((file) => mains.includes(file));
    return [
      !looksLikeAgent(recipe),
      hasStarterCode(uses),
      isLibrary(entry),
      -Math.max(...[entry, ...started].map(uploadOf)),
      liesBelow(folder, folders),
      ROUTES.indexOf(route),
      rankOfName(entry.path),
    ].map(Number);
  });
  const inOrder = ranks.toSorted((a, b) => a.map((value, at) => value - b[at]).find(Boolean) ?? 0);
  return [...new Set(inOrder.map(String))].map((rank) =>
    recipes.filter((_, at) => String(ranks[at]) === rank),
  );
}

/** Whether a folder lies below one of the others, in the same archive. */
function liesBelow(folder: string, others: ReadonlySet<string>): boolean {
  if (folder === "." || folder.endsWith(UNPACKED)) return false;
  return others.has(posix.dirname(folder)) || liesBelow(posix.dirname(folder), others);
}

/** Whether a program that does not play was meant to, unlike a script that draws a chart. */
export function looksLikeAgent({ entry, uses, route }: Recipe): boolean {
  if (route === "make") return uses.some((file) => languageOf(file.path) && readsInput(file));
  return /^(escape|agent|run)$/.test(familyOf(entry.path)) || uses.some(readsInput);
}

export function rankOfName(path: string): number {
  const rank = USUAL_NAMES.findIndex((names) => names.test(familyOf(path)));
  return rank < 0 ? USUAL_NAMES.length : rank;
}

/** What the versions of a file have in common: `agent` for `agent_v2.py` and `Agent (1).py`. */
export function familyOf(path: string): string {
  const words = stemOf(path)
    .toLowerCase()
    .split(/\P{L}+/u);
  return words.filter((word) => !/^(v?|final|new|old|copy|fixed)$/.test(word)).join("_");
}
