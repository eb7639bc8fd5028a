/** The ways of laying out corridors. The order of each one's draws is published, and may never change. */
import { InputError } from "../../../base/errors.js";
import type { Random } from "../../../base/random.js";
import { quote } from "../../../base/text.js";
import type { Grid } from "./grid.js";
import { digLoops, digShifted } from "./grown.js";
import { digLattice } from "./lattice.js";

export const LAYOUTS = ["lattice", "shifted", "loops"] as const;

export type Layout = (typeof LAYOUTS)[number];

export const DEFAULT_LAYOUT: Layout = "lattice";

const DIGGERS: Readonly<Record<Layout, (random: Random) => Grid>> = {
  lattice: digLattice,
  shifted: digShifted,
  loops: digLoops,
};

export function digCorridors(layout: Layout, random: Random): Grid {
  return DIGGERS[layout](random);
}

export function parseLayout(text: string): Layout {
  const layout = LAYOUTS.find((name) => name === text);
  if (layout) return layout;
  const message = `${quote(text)} is not a layout; the layouts are ${LAYOUTS.join(", ")}`;
  throw new InputError("layout", message);
}
