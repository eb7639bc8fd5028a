/** Puts the programs that some work may hold into the order in which they are tried. */
import { posix } from "node:path";
import { UNPACKED, uploadOf, type Version, versionsOf } from "../work/uploads.js";
import type { WorkFile } from "../work/work.js";
import { languageOf, ownFiles, RUN_FILE, stemOf, textOf } from "./file-kinds.js";
import { describeRecipe, type HasProgram, type Recipe, recipesFor, ROUTES } from "./recipe.js";
import { readsInput } from "./references.js";
import { withoutProducts } from "./repair.js";

/** The programs of one upload, in groups. Only whether they play can tell those of a group apart. */
export interface Candidates {
  readonly upload: number;
  readonly groups: readonly (readonly Recipe[])[];
}

/** The names that the manual gives to an agent's main file, the first above the second. */
const USUAL_NAMES = [/^escape$/, /^(agent|main|__main__|index|run|makefile)$/];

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
    yield { upload: version.upload, groups: grouped(recipes, version) };
  }
}

function isSame(a: Recipe, b: Recipe): boolean {
  return (
    a.entry.bytes === b.entry.bytes &&
    describeRecipe(a) === describeRecipe(b) &&
    a.uses.every(({ bytes }) => b.uses.some((other) => other.bytes === bytes))
  );
}

function grouped(recipes: readonly Recipe[], { upload }: Version): Recipe[][] {
  const folders = new Set(recipes.filter(looksLikeAgent).map(({ folder }) => folder));
  const imported = new Set(
    recipes
      .filter(({ route }) => route === "source")
      .flatMap(({ entry, uses }) => uses.filter((file) => file !== entry)),
  );
  const ranks = recipes.map((recipe) => {
    const { entry, folder, route } = recipe;
    const isLibrary = imported.has(entry) && !/__main__|require\.main/.test(textOf(entry));
    const rank = [
      !looksLikeAgent(recipe),
      liesBelow(folder, folders),
      ROUTES.indexOf(route),
      isLibrary,
      uploadOf(entry) !== upload,
      rankOfName(entry.path),
    ];
    return rank.map(Number).join("");
  });
  return [...new Set(ranks)].sort().map((rank) => recipes.filter((_, at) => ranks[at] === rank));
}

/** Whether a folder lies below one of the others, in the same archive. */
function liesBelow(folder: string, others: ReadonlySet<string>): boolean {
  if (folder === "." || folder.endsWith(UNPACKED)) return false;
  return others.has(posix.dirname(folder)) || liesBelow(posix.dirname(folder), others);
}

/** Whether a program that does not play was meant to, unlike a script that draws a chart. */
export function looksLikeAgent({
  entry,
  uses,
  route,
}: Pick<Recipe, "entry" | "uses" | "route">): boolean {
  if (route === "make") return uses.some((file) => languageOf(file.path) && readsInput(file));
  const isUsual = rankOfName(entry.path) < USUAL_NAMES.length;
  return isUsual || RUN_FILE.test(entry.path) || uses.some(readsInput);
}

export function rankOfName(path: string): number {
  const rank = USUAL_NAMES.findIndex((names) => names.test(familyOf(path)));
  return rank < 0 ? USUAL_NAMES.length : rank;
}

/** What the versions of a file have in common: `agent` for `agent_v2.py` and `Agent (1).py`. */
export function familyOf(path: string): string {
  const words = stemOf(path)
    .toLowerCase()
    .split(/[\s()\d.-]+|_(?!_|$)(?<!__)/);
  return words.filter((word) => !/^(v?|final|new|old|copy|fixed)$/.test(word)).join("_");
}
