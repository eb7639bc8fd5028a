import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { onFile, sourceName } from "./errors.js";
import { checkWritableIn } from "./overwrite.js";
import { readText } from "./read.js";
import { writeText } from "./write.js";
import { packagePath } from "../package.js";

/** Texts by their paths inside a folder. */
export type Files = Readonly<Record<string, string>>;

/** The files of a folder of this package. */
export function packageFiles(folder: string): Files {
  const root = packagePath(folder);
  const entries = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(entries.map(({ name }) => [name, readText(join(root, name))]));
}

/** The same files, moved into a subfolder. */
export function within(folder: string, files: Files): Files {
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]),
  );
}

/** Refuses a folder that already holds something, hidden files aside, or that cannot be written. */
export function checkVacant(folder: string): void {
  const names = existsSync(folder) ? onFile("write", folder, () => readdirSync(folder)) : [];
  if (names.every((name) => name.startsWith("."))) return checkWritableIn(folder, () => false);
  throw new InputError("exists", `${sourceName(folder)} is not empty; name a new or empty folder`);
}

/** Writes files into a vacant folder. Scripts become executable. */
export function writeFolder(folder: string, files: Files): void {
  checkVacant(folder);
  for (const [name, text] of Object.entries(files)) {
    writeText(join(folder, name), text, text.startsWith("#!") ? 0o777 : undefined);
  }
}
