/** The levels among any files, found as `check` finds them in a folder. This code is large, and fetched on demand. */
import { attempt, InputError, orElse } from "../../../base/errors.js";
import { editorLevels } from "../../../levels/formats/editors/editor-file.js";
import { editorOfJson, isLevelFile } from "../../../levels/formats/editors/recognize.js";
import { isEditorFile, type LevelFile } from "../../../levels/formats/level/level-file.js";
import { levelsIn } from "../../../levels/formats/level/levels.js";
import { pathsOf } from "../../../levels/formats/level/places.js";
import { fitsPathEnd } from "../../../levels/formats/things/patterns.js";
import type { Game } from "../../../levels/rules/game.js";
import type { Files } from "../../formats/history.js";
import { baseName, drawingIn, pathsIn, type Source, stemOf, textSource } from "./level.js";

export interface FileSource extends Source {
  readonly open: (files: Files) => LevelFile;
  /** Among the levels of that file. */
  readonly index: number;
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/**
 * The path that a file at `from` means by a reference. Of files that are opened one by one, a page is not told
 * the folders, so those go by their names.
 */
export function resolve(paths: readonly string[], from: string, given: string): string | undefined {
  const names: string[] = [];
  for (const name of (folderOf(from) + given).split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== ".") names.push(name);
  }
  const [exact, name] = [names.join("/"), baseName(given).toLowerCase()];
  return paths.find((it) => it === exact) ?? paths.find((it) => it.toLowerCase() === name);
}

/** `see` is told of each other file that is read. */
export function openFile(files: Files, name: string, see?: (path: string) => void): LevelFile {
  const paths = pathsIn(files);
  const readFile = (given: string): string => {
    const path = resolve(paths, name, given);
    if (path === undefined) throw new Error("it was not opened");
    see?.(path);
    return files[path];
  };
  const listFolder = (): string[] =>
    paths.filter((path) => folderOf(path) === folderOf(name)).map(baseName);
  return { name, text: files[name], readFile, listFolder };
}

export function isWorld(path: string): boolean {
  return /\.world$/i.test(path);
}

interface Contents {
  readonly text: string;
  /** The name of each level in the file. */
  readonly names: readonly (string | undefined)[];
  readonly isProject: boolean;
}

/** By path. To list a file means to parse it, and most changes are to another. */
const listed = new Map<string, Contents>();

function contentsOf(files: Files, path: string): Contents {
  const [text, known] = [files[path], listed.get(path)];
  if (known?.text === text) return known;
  const isProject =
    /\.ldtk$/i.test(path) || (/\.json$/i.test(path) && editorOfJson(text) === "LDtk");
  const names = isProject
    ? orElse([undefined], () => editorLevels(openFile(files, path)).map(({ name }) => name))
    : isLevelFile(path, () => text) || isWorld(path)
      ? [undefined]
      : [];
  listed.set(path, { text, names, isProject });
  return { text, names, isProject };
}

export function sourcesIn(files: Files, game: Game): FileSource[] {
  // What was opened by name is read anyway.
  const isSkipped = (path: string): boolean => {
    const names = path.split("/");
    return game.skipped.some((it) =>
      names.some((_, at) => at > 0 && fitsPathEnd(it, names.slice(0, at + 1))),
    );
  };
  const lone = drawingIn(files)?.path;
  const paths = pathsIn(files).filter(
    (path) => path === lone || (contentsOf(files, path).names.length > 0 && !isSkipped(path)),
  );
  const isClear = (path: string): boolean =>
    paths.every((other) => other === path || baseName(other) !== baseName(path));
  const inFile = (path: string, name: string | undefined, index: number): FileSource => {
    const open = (from: Files): LevelFile => openFile(from, path);
    const pattern = name ?? (isClear(path) ? baseName(path) : path.slice(path.indexOf("/") + 1));
    if (!isEditorFile(open(files))) return { ...textSource(path), pattern, open, index };
    const names = name === undefined ? {} : { name: `${path}#${name}`, title: name };
    return { ...sourceOf(path, open, index), paths: pathsOf(path, name), pattern, ...names };
  };
  if (!game.isJoined || (paths.length === 1 && !isEditorFile(openFile(files, paths[0])))) {
    return paths
      .filter((path) => !isWorld(path))
      .flatMap((path) =>
        (path === lone ? [undefined] : contentsOf(files, path).names).map((name, at) =>
          inFile(path, name, at),
        ),
      );
  }
  const whole = paths.filter((path) => isWorld(path) || contentsOf(files, path).isProject);
  const worlds = whole.map((path) => sourceOf(path, (from) => openFile(from, path)));
  return (whole.length > 0 || paths.length === 0 ? worlds : [folderOfRooms(files, paths)]).map(
    (source) => {
      const levels = attempt(() => levelsIn(source.open(files), { game }));
      return levels instanceof InputError ? source : { ...source, paths: levels[0].paths };
    },
  );
}

function sourceOf(path: string, open: FileSource["open"], index = 0): FileSource {
  return {
    ...textSource(path),
    texts: new Map(),
    open,
    index,
    read: (files, options) => levelsIn(open(files), options)[index].read(),
  };
}

function folderOfRooms(files: Files, rooms: readonly string[]): FileSource {
  let folder = folderOf(rooms[0]);
  while (!rooms.every((it) => it.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  const name = folder.slice(0, -1) || ".";
  const open = (from: Files): LevelFile => ({
    name: folder,
    text: "",
    rooms: rooms.map((path) => openFile(from, path)),
  });
  const texts = rooms
    .filter((path) => !isEditorFile(openFile(files, path)))
    .map((path) => [path.slice(folder.length).replace(/\.\w+$/, ""), path] as const);
  return { ...sourceOf(name, open), title: folder ? stemOf(name) : "Rooms", texts: new Map(texts) };
}
