/** Replays, results and grades name their layout from version 2 on. Version 1 means `lattice`. */
import * as v from "valibot";
import type { VersionedFormat } from "../../base/versioned.js";
import { DEFAULT_LAYOUT, type Layout, LAYOUTS } from "../rules/layouts/layout.js";

/** The schema of a stored layout. Its default is all the migration that version 1 needs. */
export const StoredLayout = v.optional(v.picklist(LAYOUTS), DEFAULT_LAYOUT);

export const WITH_LAYOUT: Pick<VersionedFormat<unknown>, "version" | "migrations"> = {
  version: 2,
  migrations: { 1: (old) => old },
};

/**
 * The version and the layout field to write. Lattice games stay at version 1, which every release
 * reads. The others must not: a release without layouts would take them for lattice games.
 */
export function storedFor(layout = DEFAULT_LAYOUT): { version: number; layout?: Layout } {
  return layout === DEFAULT_LAYOUT ? { version: 1 } : { version: WITH_LAYOUT.version, layout };
}
