/** Recognises the `escape2` of earlier releases. They play other moves than this one's, so only their code gives them away. */
import { textOf } from "../agents/launch/recipe/file-kinds.js";
import type { WorkFile } from "../agents/launch/work/work.js";

/** For each release, texts that survive minifying: names of tuned numbers, or runs of weights. */
const SIGNATURES = [
  ["inferredGain", "priorSightings", "lanePower"],
  ["05173:9<13938;?;0019", "356302?43130?3000201", "2229160?842441852023"],
];

/** One text may be there by chance, or be broken over two lines, so it takes two of the three. */
export function hasEarlierEscape2(sources: readonly WorkFile[]): boolean {
  const isThere = (text: string): boolean => sources.some((file) => textOf(file).includes(text));
  return SIGNATURES.some((texts) => texts.filter(isThere).length >= 2);
}
