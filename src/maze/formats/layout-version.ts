/** Replays, results and grades name their layout from version 2 on. Version 1 means `lattice`. */
import * as v from "valibot";
import { DEFAULT_LAYOUT, type Layout, LAYOUTS } from "../rules/layouts/layout.js";

export const LAYOUT_VERSION = 2;

export const StoredLayout = v.picklist(LAYOUTS);

/**
 * The version and the layout field to write. Lattice games stay at version 1, which every release
 * reads. The others must not: a release without layouts would take them for lattice games.
 */
export function storedFor(layout = DEFAULT_LAYOUT): { version: number; layout?: Layout } {
  return layout === DEFAULT_LAYOUT ? { version: 1 } : { version: LAYOUT_VERSION, layout };
}
