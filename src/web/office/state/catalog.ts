/** The maps on offer. */
import { type Case, parseCase } from "../../../office/formats/case.js";
import type { Family } from "../../../office/tools/generate/generate.js";
import { OFFICE } from "./level.js";

export interface Published extends Case {
  /** Such as `three-doors`. Cases of one name differ only in P. */
  readonly name: string;
}

const files = import.meta.glob<string>("../../../../cases/published/*.txt", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The largest first. */
export const PUBLISHED: readonly Published[] = Object.entries(files)
  .map(([path, text]) => ({ ...parseCase(text), name: path.replace(/^.*\/|-\d+\.txt$/g, "") }))
  .sort(
    (a, b) =>
      b.map.cells.length - a.map.cells.length ||
      b.name.localeCompare(a.name) ||
      a.chance - b.chance,
  );

export interface Recipe {
  readonly name: string;
  readonly family: Family;
  readonly width: number;
  readonly height: number;
}

export const RECIPES: readonly Recipe[] = [
  { name: "Puzzle", family: "puzzle", width: 16, height: 9 },
  { name: "Rubble", family: "rubble", width: 30, height: 14 },
  { name: "Tower", family: "tower", width: 60, height: 26 },
  { name: "Megatower", family: "tower", width: 1000, height: 201 },
];

export const FIRST_EXAMPLE = { name: "Intro", level: { ...OFFICE, ...PUBLISHED[0] } };
