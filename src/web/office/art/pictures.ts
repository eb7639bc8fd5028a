/** Finds the images that some levels are drawn with. */
import { attempt, orElse } from "../../../base/errors.js";
import { isEditorFile } from "../../../levels/formats/level/level-file.js";
import type { Files } from "../../formats/history.js";
import { openFile, resolve } from "../level/folder.js";
import { pathsIn } from "../level/level.js";
import { type Sprite, spritesIn } from "./sprites.js";

/** Each sprite of each level, with the path of that level's file. What cannot be read has none. */
export function visitSprites(files: Files, visit: (sprite: Sprite, path: string) => void): void {
  for (const file of pathsIn(files).map((path) => openFile(files, path))) {
    for (const sprites of isEditorFile(file) ? orElse([], () => spritesIn(file)) : []) {
      attempt(() => {
        for (const sprite of sprites()) visit(sprite, file.name);
      });
    }
  }
}

/** Those of some image files that the levels use, as data URLs by their paths. */
export async function picturesFor(files: Files, images: readonly File[]): Promise<Files> {
  const names = images.map(({ name }) => name);
  const [seen, used] = [new Set<string>(), new Set<string | undefined>()];
  if (images.length > 0)
    visitSprites(files, ({ image }, path) => {
      if (seen.size < seen.add(`${path} ${image}`).size) used.add(resolve(names, path, image));
    });
  const entries = images
    .filter(({ name }) => used.has(name))
    .map(async (file) => {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      return [file.name, `data:image/png;base64,${base64}`] as const;
    });
  return Object.fromEntries(await Promise.all(entries));
}
