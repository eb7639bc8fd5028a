/** A file that may hold levels, and how to tell its format without reading it. */
export interface LevelFile {
  /** Its path or name, or "" if it has none. */
  readonly name: string;
  readonly text: string;
  /**
   * Gives the text of a file that a level refers to, such as a tileset. The path has `/` between its
   * parts, and starts from the level's own folder unless it is absolute.
   */
  readonly readFile?: (path: string) => string;
}

/** Whether a file is XML or JSON, as the files of Tiled and LDtk are, and not rows of tiles. */
export function isEditorFile({ name, text }: LevelFile): boolean {
  if (/\.(tmx|tmj|ldtkl?)$/i.test(name)) return true;
  return /^\s*(<\?xml\s|<(map|tileset)\s+\w+=|\{\s*"\w+"\s*:)/.test(text);
}

/** Whether a file in a folder of levels is one. `text` is called only for a `.json`. */
export function isLevelFile(name: string, text: () => string): boolean {
  if (/\.(txt|tmx|tmj|ldtk)$/i.test(name)) return true;
  if (!/\.json$/i.test(name)) return false;
  const json = text();
  if (!/"type"\s*:\s*"map"/.test(json)) return false;
  try {
    return (JSON.parse(json) as { type?: unknown }).type === "map";
  } catch {
    // A map that is damaged, as by a merge, must be reported and not skipped.
    return true;
  }
}
