/** A platformer's nearest miss, in words. */
import { counted } from "../../base/text.js";
import { describePoint } from "../formats/cell.js";
import type { LevelMap } from "../rules/map.js";
import type { Miss } from "../search/near-miss.js";

export function describeMiss(map: LevelMap, miss: Miss | undefined): string[] {
  if (!miss) return [];
  const { from, to, isTooLow, pixels, jump, run, needsBoth } = miss;
  const lack = counted(
    pixels < 9.95 ? Math.max(0.1, Math.round(pixels * 10) / 10) : Math.round(pixels),
    "pixel",
  );
  const numbers = Object.entries({ jump, run }).flatMap(([key, value]) =>
    value === undefined ? [] : `"${key}: ${Math.ceil(value)}"`,
  );
  return [
    `The nearest miss is the jump from ${describePoint(map, from)} to ${describePoint(map, to, from)}.`,
    `It falls ${lack} short ${isTooLow ? "in height" : "across"}, and needs ${numbers.join(needsBoth ? " and " : " or ")}.`,
  ];
}
