/** The file that `--svg` names, or standard output for `-`. */
import { checkReplaceable } from "../../../system/files/overwrite.js";
import { readStart } from "../../../system/files/read.js";
import { writeText } from "../../../system/files/write.js";
import { isOwnSvg } from "../../../levels/pictures/svg.js";
import { write } from "../../terminal.js";

export function checkSvgTarget(path: string | undefined): void {
  if (path === undefined || path === "-") return;
  checkReplaceable(path, "a picture from getaway", isOwnSvg, readStart);
}

export function writeSvg(path: string, svg: string): void {
  if (path === "-") write(svg);
  else writeText(path, svg);
}
