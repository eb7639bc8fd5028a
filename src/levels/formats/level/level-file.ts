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
  /** The names of the files in its folder. */
  readonly listFolder?: () => readonly string[];
  /** For a folder whose files are the rooms of one level. */
  readonly rooms?: readonly LevelFile[];
}

/** Whether a file is XML or JSON, as the files of Tiled and LDtk are, and not rows of tiles. */
export function isEditorFile({ name, text }: LevelFile): boolean {
  if (/\.(tmx|tmj|xml|json|ldtkl?|world)$/i.test(name)) return true;
  return /^\s*(<\?xml\s|<!DOCTYPE\s|<(map|tileset)\s+\w+=|\{\s*"\w+"\s*:)/.test(text);
}
