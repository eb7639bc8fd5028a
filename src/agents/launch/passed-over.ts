/** Tells a teacher and a student which files were not graded, and why. */
import { posix } from "node:path";
import type { Choice } from "./choose.js";
import { isBuildProduct, languageOf, textOf } from "./recipe/file-kinds.js";
import { listOf, otherFiles } from "./unread.js";
import { uploadOf } from "./work/uploads.js";
import { labelOf, type Work, type WorkFile } from "./work/work.js";

const MOST_NAMES = 100;

/** The files that are no part of the chosen program, in a line for each reason. */
export function passedOverIn(work: Work, { chosen, trials }: Choice): string[] {
  if (!chosen) return [];
  const { uses, files } = chosen.recipe;
  const code = uses.map(textOf).join("\n");
  const reasonFor = (file: WorkFile): string | undefined => {
    const error =
      trials.find(({ recipe }) => recipe.entry.bytes === file.bytes)?.error ?? file.damage;
    if (error) return error.message.split("\n")[0];
    // Data that the program opens is part of it.
    const isCopied = files.some(({ bytes }) => bytes === file.bytes);
    if (isCopied && code.includes(posix.basename(file.path)) && file.path.includes("."))
      return undefined;
    if (isBuildProduct(file)) return "compiled earlier";
    const isEarlier = languageOf(file.path) && uses.some((used) => uploadOf(used) > uploadOf(file));
    return isEarlier ? "an earlier upload" : "no part of the program";
  };
  const names = new Map<string, string[]>();
  for (const file of otherFiles(work, chosen.recipe)) {
    const reason = reasonFor(file);
    if (reason !== undefined) names.set(reason, [...(names.get(reason) ?? []), labelOf(file)]);
  }
  return [...names].map(([reason, list]) => `${listOf(list, MOST_NAMES)}: ${reason}`);
}
