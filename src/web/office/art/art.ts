/** A level in its game's own art. */
import { useEffect, useState } from "preact/hooks";
import { orElse } from "../../../base/errors.js";
import { editorLevels } from "../../../levels/formats/editors/editor-file.js";
import { isEditorFile, type LevelFile } from "../../../levels/formats/level/level-file.js";
import type { Files } from "../../formats/history.js";
import type { Pen } from "../../ui/pen.js";
import type { Art, RoomArt } from "../draw/site.js";
import { type FileSource, resolve } from "../level/folder.js";
import type { Level } from "../level/level.js";
import { forgiving } from "../level/sketch.js";
import { type Sprite, spritesIn } from "./sprites.js";

/** Finds the image that a file means. */
export type Images = (from: string, image: string) => HTMLImageElement | undefined;

const decoded = new WeakMap<Files, Promise<Images>>();

export function imagesOf(pictures: Files): Promise<Images> {
  const images = decoded.get(pictures) ?? decode(pictures);
  decoded.set(pictures, images);
  return images;
}

async function decode(pictures: Files): Promise<Images> {
  const images = new Map<string | undefined, HTMLImageElement>();
  for (const [path, src] of Object.entries(pictures)) {
    const image = Object.assign(new Image(), { src });
    // One that the browser cannot show is as good as missing.
    await image.decode().then(
      () => images.set(path, image),
      () => undefined,
    );
  }
  const paths = new Map<string, string | undefined>();
  return (from, image) => {
    const key = `${from} ${image}`;
    if (!paths.has(key)) paths.set(key, resolve(Object.keys(pictures), from, image));
    return images.get(paths.get(key));
  };
}

export function drawSprite(pen: Pen, image: HTMLImageElement, sprite: Sprite): void {
  const { part, place, flips, opacity } = sprite;
  pen.save();
  pen.globalAlpha = opacity;
  pen.transform(...place);
  pen.transform(flips & 4 ? -1 : 1, 0, 0, flips & 2 ? -1 : 1, 0.5, 0.5);
  if (flips & 1) pen.transform(0, 1, 1, 0, 0, 0);
  pen.drawImage(image, ...part, -0.5, -0.5, 1, 1);
  pen.restore();
}

/** `most` is how many pixels all its rooms may have. */
function artOf({ files, map, game }: Level, source: FileSource, images: Images, most: number): Art {
  const rooms = map.setting?.world?.rooms;
  const whole = source.open(files);
  const parts = (whole.rooms ?? [whole]).flatMap((file) => {
    if (!isEditorFile(file)) return [undefined];
    const sprites = spritesIn(file);
    return editorLevels(file).map((level, at) => ({ file, level, sprites: sprites[at] }));
  });
  const cells = rooms?.reduce((sum, { width, height }) => sum + width * height, 0);
  return (rooms ?? [{ ...map, x: 0, y: 0 }]).map(({ width, height }, at) => {
    const part = parts[rooms ? at : source.index];
    if (!part) return undefined;
    const { grid, origin = { x: 0, y: 0 } } = part.level.paint(forgiving(game, false));
    const fitting = Math.min(
      Math.sqrt(most / (cells ?? width * height)),
      8192 / Math.max(width, height),
    );
    // With whole pixels to a cell, tiles meet without seams.
    const scale = Math.min(grid.x, fitting < 1 ? fitting : Math.floor(fitting));
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
    const pen = canvas.getContext("2d") as Pen;
    pen.imageSmoothingEnabled = scale < grid.x;
    pen.setTransform(scale / grid.x, 0, 0, scale / grid.y, -origin.x * scale, -origin.y * scale);
    return painted(pen, part.file, part.sprites(), images);
  });
}

function painted(
  pen: Pen,
  file: LevelFile,
  sprites: Iterable<Sprite>,
  images: Images,
): RoomArt | undefined {
  let [drawn, missing] = [0, 0];
  for (const sprite of sprites) {
    const image = images(file.name, sprite.image);
    if (image) drawSprite(pen, image, sprite);
    if (image) drawn++;
    else missing++;
  }
  return drawn > 0 ? { canvas: pen.canvas, isWhole: missing === 0 } : undefined;
}

/** Made again only if the level's own file, its size or the pictures change. */
export function useArt(level: Level, pictures: Files | undefined, most: number): Art | undefined {
  const [art, setArt] = useState<Art>();
  const { files, source, map } = level;
  useEffect(() => {
    let isWanted = true;
    setArt(undefined);
    if (pictures && "open" in source)
      void imagesOf(pictures).then((images) => {
        if (isWanted)
          setArt(orElse(undefined, () => artOf(level, source as FileSource, images, most)));
      });
    return () => void (isWanted = false);
  }, [source.name, files[source.path], pictures, map.width, map.height]);
  return art;
}
