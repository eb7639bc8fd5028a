/** The file that `--svg` names, or standard output for `-`. */
import type { Pieces } from "../../base/pieces.js";
import { checkReplaceable, checkWritable } from "../../node/files/overwrite.js";
import { readStart } from "../../node/files/read.js";
import { write, writeFiles } from "./output.js";

export function checkSvgTarget(path: string | undefined): void {
  if (path === undefined || path === "-") return;
  if (/\.svg$/i.test(path)) checkWritable(path);
  else checkReplaceable(path, "an SVG picture", (old) => old.startsWith("<svg"), readStart);
}

export function writeSvg(path: string, svg: Pieces): void {
  if (path === "-") write(svg);
  else writeFiles([path, svg]);
}
