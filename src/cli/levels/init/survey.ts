/** Reads the levels that a draft of a rules file is for. */
import { dirname, resolve } from "node:path";
import { attempt, InputError } from "../../../base/errors.js";
import { isEditorFile } from "../../../levels/formats/level/level-file.js";
import { type Level, levelsIn } from "../../../levels/formats/level/levels.js";
import { isGrid } from "../../../levels/formats/map-rows.js";
import { declaredSymbols } from "../../../levels/formats/things/meaning.js";
import type { Thing } from "../../../levels/formats/things/thing.js";
import { reading, sourceName } from "../../../system/files/errors.js";
import { openLevelFile } from "../files/level-files.js";
import { levelPathsIn, type RulesFile } from "../files/level-folders.js";
import { rulesAtOrAbove } from "../files/rules-file.js";

export interface Surveyed {
  readonly path: string;
  readonly level: Level;
  readonly isText: boolean;
  readonly things: readonly Thing[];
}

export interface Survey {
  /** Each room of a world by itself. There is at least one. */
  readonly levels: readonly Surveyed[];
  /** Files of text that are no levels. */
  readonly strays: readonly string[];
  /** Why the other files could not be read. */
  readonly faults: readonly InputError[];
}

export function survey(
  path: string,
  rules: RulesFile,
  options: { readonly level?: string } = {},
): Survey {
  const game = { ...rules.game, isJoined: false };
  const top = rulesAtOrAbove(resolve(path));
  // A folder below with rules of its own holds another game.
  const paths = levelPathsIn(path, { rulesIn: () => ({ ...rules, game }) }).filter(
    (each) => each === path || rulesAtOrAbove(resolve(dirname(each))) === top,
  );
  const isProse = (each: string): boolean => each !== path && /\.txt$/i.test(each);
  const hasEditor = !paths.every(isProse);
  const [levels, strays, faults]: [Surveyed[], string[], InputError[]] = [[], [], []];
  for (const each of paths) {
    const read = attempt(() => {
      const file = openLevelFile(each);
      const isText = !isEditorFile(file);
      if (isProse(each) && ((hasEditor && declaredSymbols(game).size === 0) || !isGrid(file.text)))
        return undefined;
      return reading(each, () =>
        levelsIn(file, { ...options, game }).map((level) => ({
          path: each,
          level,
          isText,
          things: level.things(),
        })),
      );
    });
    if (read instanceof InputError) faults.push(read);
    else if (read) levels.push(...read);
    else strays.push(each);
  }
  if (levels.length === 0)
    throw faults.at(0) ?? new InputError("no-map", `${sourceName(path)} holds no levels`);
  return { levels, strays, faults };
}
