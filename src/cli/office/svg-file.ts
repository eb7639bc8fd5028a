/** The file that `--svg` names, or standard output for `-`. */
import type { Pieces } from "../../base/pieces.js";
import { checkReplaceable } from "../../node/files/overwrite.js";
import { readStart } from "../../node/files/read.js";
import { isOwnSvg } from "../../office/tools/svg.js";
import { write, writeFiles } from "./output.js";

export function checkSvgTarget(path: string | undefined): void {
  if (path === undefined || path === "-") return;
  checkReplaceable(path, "a picture from getaway", isOwnSvg, readStart);
}

export function writeSvg(path: string, svg: Pieces): void {
  if (path === "-") write(svg);
  else writeFiles([path, svg]);
}
