/** Picks from some files those that `check` would read. */
import { attempt, InputError } from "../../../base/errors.js";
import {
  editorOfJson,
  isLevelFile,
  isListOfMaps,
  isRuleMap,
  isToolFolder,
} from "../../../levels/formats/editors/recognize.js";
import { puzzleGame } from "../../../levels/formats/game/game-file.js";
import { isEditorFile } from "../../../levels/formats/level/level-file.js";
import { levelsIn } from "../../../levels/formats/level/levels.js";
import { declaredSymbols } from "../../../levels/formats/things/meaning.js";
import { parseDraft } from "../../../levels/init/questions.js";
import type { Files } from "../../formats/history.js";
import type { TextFile } from "../../library/entry.js";
import { isWorld, openFile } from "../level/folder.js";

/** A file that is opened by itself is a level whatever its name, so it gets an ending that says so. */
function withEnding({ name, text }: TextFile): TextFile {
  if (name.includes("/") || isWorld(name) || isLevelFile(name, () => text)) return { name, text };
  const ending = !isEditorFile({ name, text }) ? "txt" : /^\s*</.test(text) ? "tmx" : "tmj";
  return { name: `${name}.${ending}`, text };
}

/** The levels, and of the other files those that they refer to or that were opened by themselves. */
export function gather(levels: readonly TextFile[], others: Files, rules?: string): Files {
  const all: Files = {
    ...others,
    ...Object.fromEntries(levels.map(withEnding).map(({ name, text }) => [name, text])),
  };
  const isProject = (stem: string): boolean =>
    `${stem}.ldtk` in all ||
    (`${stem}.json` in all && editorOfJson(all[`${stem}.json`]) === "LDtk");
  // Beside maps from an editor, a text is a README unless the game has tiles of one character.
  const takesText =
    !levels.some(isEditorFile) ||
    (rules !== undefined && declaredSymbols(parseDraft(rules)).size > 0);
  const isLevel = (path: string): boolean => {
    const names = path.split("/");
    if (names.length === 1) return !(path in others);
    const isTools = (name: string, at: number): boolean =>
      at > 0 && isToolFolder(name, () => isProject(names.slice(0, at).join("/")));
    if (names.slice(0, -1).some(isTools)) return false;
    if (/\.txt$/i.test(path)) return takesText && !isListOfMaps(path, all[path]);
    return isWorld(path) || (isLevelFile(path, () => all[path]) && !isRuleMap(all[path]));
  };
  const kept = new Set(Object.keys(all).filter(isLevel));
  if (kept.size === 0) throw new InputError("no-levels", "it holds no levels");
  for (const path of [...kept]) {
    const file = openFile(all, path, (other) => kept.add(other));
    const found = attempt(() => levelsIn(file, { game: puzzleGame() }));
    for (const level of found instanceof InputError ? [] : found) attempt(level.things);
  }
  return Object.fromEntries(
    Object.entries(all).filter(([path]) => kept.has(path) || !path.includes("/")),
  );
}
