/** The file that `--svg` names, or standard output for `-`. */
import { checkReplaceable } from "../../node/files/overwrite.js";
import { readStart } from "../../node/files/read.js";
import { writeText } from "../../node/files/write.js";
import { isOwnSvg } from "../../office/tools/svg.js";
import { write } from "../terminal.js";

export function checkSvgTarget(path: string | undefined): void {
  if (path === undefined || path === "-") return;
  checkReplaceable(path, "a picture from getaway", isOwnSvg, readStart);
}

export function writeSvg(path: string, svg: string): void {
  if (path === "-") write(svg);
  else writeText(path, svg);
}
