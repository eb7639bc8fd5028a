/** The levels in some files, each of which can be read under any rules. */
import { attempt, InputError } from "../../../base/errors.js";
import { describeCell } from "../../../levels/formats/cell.js";
import { checkPainting, editorLevels } from "../../../levels/formats/editors/editor-file.js";
import { type Layout, type LevelOptions, mapOf } from "../../../levels/formats/level/layout.js";
import { isEditorFile } from "../../../levels/formats/level/level-file.js";
import { type LevelPaths, pathsOf, withPlaces } from "../../../levels/formats/level/places.js";
import { parseTextLayout, thingsInText } from "../../../levels/formats/level/text-level.js";
import type { Thing } from "../../../levels/formats/things/thing.js";
import type { Case } from "../../../levels/formats/case.js";
import { kindMeets } from "../../../levels/rules/cell-kinds.js";
import type { Game } from "../../../levels/rules/game.js";
import type { LevelMap } from "../../../levels/rules/map.js";
import type { TextFile } from "../../library/entry.js";
import { readCase, type Reading } from "../level/level.js";

export interface Read extends Case {
  /** Whether the start was chosen here, as the file had no single start with room for the hero. */
  readonly isStartGuessed?: boolean;
}

export interface Source {
  readonly name: string;
  /** Set for a level that is rows of characters. */
  readonly text?: string;
  readonly things: (game: Game, reading: Reading) => readonly Thing[];
  readonly read: (game: Game, reading: Reading) => Read;
}

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}

/** A file that cannot be read at all gives one level, which throws the reason. */
export function sourcesIn(file: TextFile, references: readonly TextFile[]): Source[] {
  const name = stemOf(file.name);
  if (!isEditorFile(file)) return [textSource(name, file.text, pathsOf(file.name))];
  try {
    return editorLevels({ ...file, readFile: (path) => find(references, path) }).map((level) => ({
      name: level.name ?? name,
      things: (game) => level.paint(game).things,
      read(game) {
        const painting = level.paint(game);
        checkPainting(painting, game);
        const { layout, notes } = painting;
        const options = withPlaces({ game }, pathsOf(file.name, level.name));
        return withSomeStart({ layout, notes, chance: 0 }, options);
      },
    }));
  } catch (error) {
    const fail = (): never => {
      throw error;
    };
    return [{ name, things: fail, read: fail }];
  }
}

/** A page learns the names of files, but not their folders. */
function find(files: readonly TextFile[], path: string): string {
  const wanted = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const texts = new Set(
    files.filter(({ name }) => name.toLowerCase() === wanted).map((it) => it.text),
  );
  if (texts.size === 1) return [...texts][0];
  throw new Error(texts.size === 0 ? "it was not opened" : "two different files have its name");
}

function textSource(name: string, text: string, paths: LevelPaths): Source {
  return {
    name,
    text,
    things: (game, { pad }) => thingsInText(text, { game, pad }),
    read(game, reading) {
      if (game.isPuzzle) return readCase(text, game, reading);
      const options = withPlaces({ game, pad: reading.pad }, paths);
      return withSomeStart(parseTextLayout(text, options), options);
    },
  };
}

const START_FAULTS: Partial<Record<string, string>> = {
  "no-start": "it has no start",
  "two-starts": "it has several starts",
};

/** In a project of several levels, most have no start. They open all the same, and say so. */
function withSomeStart(
  { layout, ...rest }: Omit<Case, "map"> & { readonly layout: Layout },
  options: LevelOptions,
): Read {
  const read = (start = options.start): LevelMap =>
    mapOf(layout, { ...options, start }, { unfinished: true });
  const own = attempt(read);
  if (!(own instanceof InputError)) return { ...rest, map: own };
  const cell = startFor(layout, options.game);
  if (cell === undefined) throw new InputError("no-room", "no open cell has room for the hero");
  const map = read([(cell % layout.width) + 1, Math.floor(cell / layout.width) + 1]);
  const why = START_FAULTS[own.code] ?? "the hero has no room at its start";
  const note = `${why}, so the hero is put at ${describeCell(map.start)}`;
  return { ...rest, map, notes: [...rest.notes, note], isStartGuessed: true };
}

/** A marked start with room for the hero, or else the lowest floor of the first column that has one. */
function startFor(layout: Layout, { kinds, posture }: Game): number | undefined {
  const { width, height, cells, marks } = layout;
  const is = (cell: number, need: string): boolean =>
    cell >= 0 && cell < cells.length && kindMeets(kinds, cells[cell], need);
  const hasRoom = (cell: number): boolean =>
    is(cell, "open") && (posture === "crouching" || is(cell - width, "open"));
  const marked = [...marks.start].find(hasRoom);
  let inMidAir: number | undefined;
  for (let x = 0; x < width && marked === undefined; x++) {
    for (let cell = (height - 1) * width + x; cell >= 0; cell -= width) {
      if (!hasRoom(cell)) continue;
      if (is(cell + width, "blocked")) return cell;
      inMidAir ??= cell;
    }
  }
  return marked ?? inMidAir;
}
