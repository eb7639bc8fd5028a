/** The baseline file of `getaway check`: the least effort of each level. */
import * as v from "valibot";
import {
  Count,
  makeVersioned,
  parseVersioned,
  type VersionedFormat,
} from "../../base/versioned.js";

/** By the level's path from the file's own folder. Null for a level that has no plan. */
export type Baseline = ReadonlyMap<string, number | null>;

const FORMAT: VersionedFormat<{ efforts: Record<string, number | null> }> = {
  name: "baseline",
  version: 1,
  schema: v.object({ efforts: v.record(v.string(), v.nullable(Count)) }),
};

export function parseBaseline(text: string): Baseline {
  return new Map(Object.entries(parseVersioned(FORMAT, text).efforts));
}

/** A line for each level, in an order that no locale changes, so that a diff shows only what changed. */
export function makeBaseline(baseline: Baseline): string {
  const sorted = [...baseline].sort(([a], [b]) => (a < b ? -1 : 1));
  return `${makeVersioned(FORMAT, { efforts: Object.fromEntries(sorted) }, 2)}\n`;
}
