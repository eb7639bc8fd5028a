/** The levels in some files, each of which can be read under any rules. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { describePoint } from "../../../office/formats/cell.js";
import { editorLevels } from "../../../office/formats/editors/editor-file.js";
import { type Layout, mapOf } from "../../../office/formats/level/layout.js";
import { isEditorFile } from "../../../office/formats/level/level-file.js";
import type { UnknownNames } from "../../../office/formats/level/levels.js";
import { parseTextLayout, unknownSymbols } from "../../../office/formats/level/text-level.js";
import { UnknownTiles } from "../../../office/formats/level/unknown-tiles.js";
import type { Case } from "../../../office/formats/case.js";
import { kindMeets } from "../../../office/rules/cell-kinds.js";
import type { Game } from "../../../office/rules/game.js";
import type { OfficeMap } from "../../../office/rules/map.js";
import { pointOf } from "../../../office/rules/state.js";
import type { TextFile } from "../../library/entry.js";
import { readCase, type Reading } from "../state/level.js";

export interface Read extends Case {
  /** Whether the start was chosen here, as the file had no single start with room for the hero. */
  readonly isStartGuessed?: boolean;
}

export interface Source {
  readonly name: string;
  /** Set for a level that is rows of characters. */
  readonly text?: string;
  readonly unknownNames: (game: Game, reading: Reading) => UnknownNames;
  readonly read: (game: Game, reading: Reading) => Read;
}

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}

/** A file that cannot be read at all gives one level, which throws the reason. */
export function sourcesIn(file: TextFile, references: readonly TextFile[]): Source[] {
  const name = stemOf(file.name);
  if (!isEditorFile(file) && !/\.json$/i.test(file.name)) return [textSource(name, file.text)];
  try {
    return editorLevels({ ...file, readFile: (path) => find(references, path) }).map((level) => ({
      name: level.name ?? name,
      unknownNames(game) {
        const { tiles, objects } = level.paint(game).unknown;
        return { tiles: [...tiles], objects: [...objects] };
      },
      read(game) {
        const { layout, unknown, notes } = level.paint(game);
        const [first]: Iterable<string | undefined> = unknown.tiles;
        if (first !== undefined) {
          throw new UnknownTiles([...unknown.tiles], `no meaning for the tile ${quote(first)}`);
        }
        if (layout.cells.length === 0) throw new InputError("no-map", "the map has no tiles");
        return withSomeStart({ layout, notes, chance: 0 }, game);
      },
    }));
  } catch (error) {
    const fail = (): never => {
      throw error;
    };
    return [{ name, unknownNames: fail, read: fail }];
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

function textSource(name: string, text: string): Source {
  return {
    name,
    text,
    unknownNames: (game, { pad }) => ({ tiles: unknownSymbols(text, { game, pad }), objects: [] }),
    read: (game, reading) =>
      game.version === 1
        ? readCase(text, game, reading)
        : withSomeStart(parseTextLayout(text, { game, pad: reading.pad }), game),
  };
}

/** In a project of several levels, most have no start. They open all the same, and say so. */
function withSomeStart(
  { layout, ...rest }: Omit<Case, "map"> & { readonly layout: Layout },
  game: Game,
): Read {
  const read = (start: Set<number>): OfficeMap =>
    mapOf({ ...layout, marks: { ...layout.marks, start } }, { game }, { unfinished: true });
  try {
    return { ...rest, map: read(layout.marks.start) };
  } catch (error) {
    const cell = startFor(layout, game);
    if (!(error instanceof InputError)) throw error;
    if (cell === undefined) throw new InputError("no-room", "no open cell has room for the hero");
    const map = read(new Set([cell]));
    const why =
      error.code === "no-start"
        ? "it has no start"
        : error.code === "two-starts"
          ? "it has several starts"
          : "the hero has no room at its start";
    const note = `${why}, so the hero is put at ${describePoint(pointOf(map, cell))}`;
    return { ...rest, map, notes: [...rest.notes, note], isStartGuessed: true };
  }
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
