/** The starts and goals that a game's `start in` and `goal in` lines give to a level. */
import type { Placed } from "../../rules/game.js";
import type { Cell } from "../cell.js";
import { fitsPathEnd } from "../things/patterns.js";
import type { LevelOptions } from "./layout.js";

/** The paths by which the rules may name a level, each as a list of names. */
export type LevelPaths = readonly (readonly string[])[];

/** A file goes by its name with its ending or without, and a level in it by `LEVEL` or `FILE#LEVEL`. */
export function pathsOf(file: string, level?: string): LevelPaths {
  const paths = [file, file.replace(/(?<=[^\\/])\.\w+$/, "")];
  if (level !== undefined) paths.push(level, `${file}#${level}`);
  return paths.filter((path) => path !== "").map((path) => path.split(/[\\/]/));
}

/** The options' own start wins, and otherwise that of the last line. */
export function withPlaces(options: LevelOptions, paths: LevelPaths): LevelOptions {
  const own = options.game.places.filter((it) =>
    paths.some((path) => fitsPathEnd(it.pattern, path)),
  );
  const cellsOf = (mark: Placed["mark"]): Cell[] =>
    own.filter((it) => it.mark === mark).map(({ point }) => [point.x + 1, point.y + 1]);
  const start = options.start ?? cellsOf("start").at(-1);
  return { ...options, start, goal: [...(options.goal ?? []), ...cellsOf("goal")] };
}
