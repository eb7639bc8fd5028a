import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { strToU8, type Zippable, zipSync } from "fflate";
import { InputError } from "../../base/errors.js";
import { onFile, sourceName } from "../../system/files/errors.js";
import type { Files } from "../../system/files/folders.js";
import { checkWritable } from "../../system/files/overwrite.js";
import { makeFolder } from "../../system/files/write.js";

/** With this as its system of origin, the upper half of an entry's attributes is its file mode. */
const UNIX = 3;

export function checkNewZip(path: string): void {
  if (!existsSync(path)) return checkWritable(path);
  throw new InputError("exists", `${sourceName(path)} already exists; name a new file`);
}

/** Writes the files at the root of a new zip. Scripts become executable. */
export function writeZip(path: string, files: Files): void {
  const entries: Zippable = {};
  for (const [name, text] of Object.entries(files)) {
    const mode = text.startsWith("#!") ? 0o100755 : 0o100644;
    entries[name] = [strToU8(text), { os: UNIX, attrs: mode * 2 ** 16 }];
  }
  onFile("write", path, () => {
    makeFolder(dirname(path));
    writeFileSync(path, zipSync(entries), { flag: "wx" });
  });
}
