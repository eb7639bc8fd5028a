/** The cells of a map in SVG, one unit to a cell. */
import { byKind } from "../rules/cell-kinds.js";
import type { OfficeMap } from "../rules/map.js";
import { element, PALETTE } from "./svg.js";

export const SMASHABLE_FILL = "url(#smashable)";

function tile(id: string, parts: string[]): string {
  return element("pattern", { id, width: 1, height: 1, patternUnits: "userSpaceOnUse" }, parts);
}

const TILES = element("defs", {}, [
  tile("smashable", [
    element("rect", { x: 0.04, y: 0.04, width: 0.92, height: 0.92, fill: PALETTE.smashable }),
    element("path", {
      d: "M.55 .04L.4 .4L.62 .58L.45 .96",
      fill: "none",
      stroke: PALETTE.crack,
      "stroke-width": 0.06,
    }),
  ]),
  tile("ladder", [
    element("path", {
      d: "M.22 0V1M.78 0V1M.22 .25H.78M.22 .75H.78",
      stroke: PALETTE.ladder,
      "stroke-width": 0.09,
    }),
  ]),
]);

const FILLS = byKind({
  empty: undefined,
  solid: PALETTE.solid,
  smashable: SMASHABLE_FILL,
  ladder: "url(#ladder)",
  deadly: undefined,
});

export function mapSvg(map: OfficeMap): string[] {
  return [
    TILES,
    element("rect", { width: map.width, height: map.height, fill: "#fff" }),
    ...FILLS.flatMap((fill, kind) =>
      fill ? element("path", { d: outline(map, kind), fill }) : [],
    ),
  ];
}

/** One rectangle for each run of cells of a kind in a row. */
function outline({ width, height, cells }: OfficeMap, kind: number): string {
  const runs: string[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = x;
      while (x < width && cells[y * width + x] === kind) x++;
      if (x > from) runs.push(`M${from} ${y}h${x - from}v1H${from}z`);
    }
  }
  return runs.join("");
}
