/** A world of the Tiled editor: maps, each with its place in pixels. */
import * as v from "valibot";
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { LevelFile } from "../level/level-file.js";
import { pathFrom, readReference, shaped } from "./document.js";
import type { EditorLevel } from "./painter.js";
import { tiledLevel } from "./tiled.js";
import { parseTiledFile } from "./tiled-xml.js";

const Pixels = (byDefault: number): v.GenericSchema<unknown, number> =>
  v.optional(v.pipe(v.number(), v.finite()), byDefault);

const Pattern = v.object({
  regexp: v.string(),
  multiplierX: Pixels(1),
  multiplierY: Pixels(1),
  offsetX: Pixels(0),
  offsetY: Pixels(0),
});

const World = v.object({
  maps: v.optional(v.array(v.object({ fileName: v.string(), x: Pixels(0), y: Pixels(0) })), []),
  patterns: v.optional(v.array(Pattern), []),
});

type Member = v.InferOutput<typeof World>["maps"][number];

/** Each path starts from the world's folder. */
export function mapsOfWorld(data: unknown, file: LevelFile): Member[] {
  const { maps, patterns } = shaped(World, data, "a Tiled world");
  const all = [...maps, ...patterns.flatMap((pattern) => fitting(pattern, file))];
  return all.map((it) => ({ ...it, fileName: pathFrom("", it.fileName) }));
}

function fitting(pattern: v.InferOutput<typeof Pattern>, { listFolder }: LevelFile): Member[] {
  if (!listFolder)
    throw new InputError(
      "bad-level",
      "a world with patterns can be read only from its folder, by a command",
    );
  let regexp: RegExp;
  try {
    regexp = new RegExp(pattern.regexp);
  } catch {
    throw new InputError(
      "bad-level",
      `the pattern ${quote(pattern.regexp)} is no regular expression`,
    );
  }
  return listFolder().flatMap((fileName) => {
    const [x, y] = regexp.exec(fileName)?.slice(1).map(Number) ?? [NaN, NaN];
    if (!Number.isInteger(x + y)) return [];
    return {
      fileName,
      x: x * pattern.multiplierX + pattern.offsetX,
      y: y * pattern.multiplierY + pattern.offsetY,
    };
  });
}

/** A room goes by the name of its file, without the ending. */
export function worldLevels(data: unknown, file: LevelFile): EditorLevel[] {
  return mapsOfWorld(data, file).map(({ fileName: path, x, y }) => ({
    name: path.replace(/\.\w+$/, ""),
    path,
    place: { x, y, depth: "" },
    paint: (game) =>
      readReference(file, { what: "map", path, otherwise: "take it out of the world" }, (text) => {
        const readFile = (other: string): string => file.readFile?.(pathFrom(path, other)) ?? "";
        return tiledLevel(parseTiledFile(text), { name: path, text, readFile }).paint(game);
      }),
  }));
}
