/** The file that `--svg` names, or standard output for `-`. */
import { writeText } from "../../node/files/write.js";
import { checkReplaceable, checkWritable } from "../../node/files/overwrite.js";
import { write } from "./output.js";

export function checkSvgTarget(path: string | undefined): void {
  if (path === undefined || path === "-") return;
  if (/\.svg$/i.test(path)) checkWritable(path);
  else checkReplaceable(path, "an SVG picture", (old) => old.startsWith("<svg"));
}

export function writeSvg(path: string, svg: string): void {
  if (path === "-") write(svg);
  else writeText(path, svg);
}
