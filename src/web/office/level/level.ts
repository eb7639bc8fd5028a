/** The level on the page. It is read from its files as the commands read it, and is never written back. */
import { attempt, InputError, orElse } from "../../../base/errors.js";
import type { Case } from "../../../levels/formats/case.js";
import { BUILTIN_RULES, parseGame, puzzleGame } from "../../../levels/formats/game/game-file.js";
import {
  emptyLayout,
  type Layout,
  type LevelOptions,
} from "../../../levels/formats/level/layout.js";
import { isEditorFile } from "../../../levels/formats/level/level-file.js";
import { type LevelPaths, pathsOf, withPlaces } from "../../../levels/formats/level/places.js";
import { parseTextLevel } from "../../../levels/formats/level/text-level.js";
import { parseLeastChance } from "../../../levels/rules/chance.js";
import type { Game } from "../../../levels/rules/game.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import { type Files, textOf } from "../../formats/history.js";
import {
  makeWork,
  parseFirstWork,
  parseWork,
  pathBeside,
  RULES,
  strokesOf,
  type Work,
} from "../../formats/work.js";
import type { EntryKind } from "../../library/entry.js";
import { forgiving, pictureOf } from "./sketch.js";
import { Sheet } from "./sheet.js";
import { applyStrokes } from "./strokes.js";

/** A level among some files. */
export interface Source {
  /** As `check` names it. */
  readonly name: string;
  readonly title: string;
  /** Its file, or the folder of its rooms. */
  readonly path: string;
  /** What `start in` may call it, and what the page calls it there. */
  readonly paths: LevelPaths;
  readonly pattern: string;
  /** The file of each room that is text, by the room's name. A level that is no world is the room "". */
  readonly texts: ReadonlyMap<string, string>;
  readonly read: (files: Files, options: LevelOptions) => Case;
}

export interface Fault {
  readonly error: InputError;
  /** The file that has it. */
  readonly path: string;
}

/** With a fault, the map is only a picture, and nothing is said of the level. */
export interface Level extends Puzzle {
  readonly files: Files;
  readonly source: Source;
  readonly game: Game;
  readonly notes: readonly string[];
  readonly fault?: Fault;
}

export const LEVELS: EntryKind<Work> = {
  name: "level",
  make: makeWork,
  parse: parseWork,
  legacy: {
    key: "getaway.office",
    parse(text) {
      const { work, displaced } = parseFirstWork(text);
      const own = { name: "My office", content: work };
      return displaced ? [{ name: "My office, before a link", content: displaced }, own] : [own];
    },
  },
};

/** Many levels share one game, and a game with jumps is slow to parse. The latest few are kept. */
const parsed = new Map<string, Game>();
const MOST_PARSED = 8;

export function rulesIn(files: Files): string {
  return textOf(files, RULES) ?? BUILTIN_RULES;
}

export function gameOf(rules: string): Game {
  const game = parsed.get(rules) ?? (rules === BUILTIN_RULES ? puzzleGame() : parseGame(rules));
  parsed.delete(rules);
  parsed.set(rules, game);
  if (parsed.size > MOST_PARSED) parsed.delete([...parsed.keys()][0]);
  return game;
}

/** All but the rules and the hidden files. */
export function pathsIn(files: Files): string[] {
  return Object.keys(files).filter((path) => path !== RULES && !/^\.\w+\//.test(path));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return baseName(path).replace(/(?<=.)\.[^.]*$/, "");
}

export function textSource(path: string): Source {
  const paths = pathsOf(path);
  return {
    name: path,
    title: stemOf(path),
    path,
    paths,
    pattern: baseName(path),
    texts: new Map([["", path]]),
    read: (files, options) => parseTextLevel(files[path], withPlaces(options, paths)),
  };
}

/** The source of files that hold just one level of text. Any others need the code of `folder.ts`. */
export function drawingIn(files: Files): Source | undefined {
  const [name, ...others] = pathsIn(files);
  const isLone = name && others.length === 0 && !isEditorFile({ name, text: files[name] });
  return isLone ? textSource(name) : undefined;
}

/** Whether a level from an editor differs from its file. */
export function isPaintedOver(files: Files, { name, texts }: Source): boolean {
  return texts.size === 0 && pathBeside(name, "strokes") in files;
}

/** The picture of a level of which nothing can be shown. */
export const NO_MAP = pictureOf(emptyLayout(1, 1), puzzleGame());

export function readLevel(files: Files, source: Source, game = gameOf(rulesIn(files))): Level {
  const known = { files, source, game, actions: game.actions };
  let layout: Layout | undefined;
  const retouch = (seen: Layout): void => {
    applyStrokes(seen, strokesOf(files, source.name), game);
    layout = seen;
  };
  const given = textOf(files, pathBeside(source.name, "chance"));
  const read = attempt(() => source.read(files, { game, retouch, chance: chanceIn(given) }));
  if (!(read instanceof InputError)) {
    return { ...known, map: read.map, chance: read.chance, notes: read.notes };
  }
  const text = source.texts.get("");
  const sheet =
    text === undefined ? undefined : orElse(undefined, () => new Sheet(files[text], game));
  const lenient = forgiving(game, source.texts.size > 0);
  const options = { game: lenient, retouch, pad: true, chance: 0 };
  if (!layout && sheet) attempt(() => parseTextLevel(sheet.rows, { ...options, start: [1, 1] }));
  else if (!layout) attempt(() => source.read(files, options));
  const map = layout ? pictureOf(layout, lenient, source.paths) : NO_MAP;
  const path = [...source.texts].find(([room]) => read.message.startsWith(`${room}: `))?.[1];
  const fault = { error: read, path: path ?? source.path };
  return { ...known, map, chance: sheet?.chance ?? 0, notes: [], fault };
}

function chanceIn(text: string | undefined): number | undefined {
  return text === undefined ? undefined : parseLeastChance(text);
}
