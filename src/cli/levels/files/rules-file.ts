/** Finds the rules of a level for which none are named. */
import { dirname, join, relative } from "node:path";
import { inputs } from "../../../system/files/read.js";
import { statsOf } from "./level-folders.js";

export const RULES_NAME = "getaway.rules";

/** `folder` is absolute, and the result is a path from the working folder. */
export function rulesAtOrAbove(folder: string): string | undefined {
  const path = join(folder, RULES_NAME);
  inputs.listener?.(path);
  if (statsOf(path)?.isFile()) return relative(".", path);
  return dirname(folder) === folder ? undefined : rulesAtOrAbove(dirname(folder));
}
