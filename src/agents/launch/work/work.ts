/** Someone's work, read into memory within stated limits. */
import { createHash } from "node:crypto";
import { InputError } from "../../../base/errors.js";
import { printable, quote } from "../../../base/text.js";
import { onFile } from "../../../system/files/errors.js";
import { MOST_MEGABYTES } from "./archive.js";
import type { TreeEntry } from "./tree.js";

const MOST_FILES = 20_000;
const MOST_PATH_LENGTH = 1000;

export interface WorkFile extends Pick<TreeEntry, "kind" | "executable" | "modified"> {
  /** Relative, with `/` between its parts. */
  readonly path: string;
  /** For a link, its target. */
  readonly bytes: Buffer;
  /** Grows with the time of the upload, where the export says. */
  readonly upload?: number;
  /** What its author would call it, if that is not `path`. */
  readonly label?: string;
  /** Why an archive could not be unpacked. */
  readonly damage?: InputError;
}

/** The files of every upload. Two of different uploads may have the same path. */
export type Work = readonly WorkFile[];

/** Reads one piece of work. The limits count all that it reads, archives and their contents alike. */
export class WorkReader {
  private bytesLeft = MOST_MEGABYTES << 20;
  private filesLeft = MOST_FILES;

  async read(entries: readonly TreeEntry[], prefix = ""): Promise<WorkFile[]> {
    const files: WorkFile[] = [];
    const hasRunFile = entries.some(({ name }) => name === "run");
    for (const entry of entries) {
      const { kind, executable, modified } = entry;
      const path = prefix + entry.name;
      this.admit(entry, path);
      if (kind !== "folder") {
        const bytes = await onFile("read", path, () => entry.read());
        files.push({ path, kind, executable, modified, bytes });
        continue;
      }
      const inner = onFile("read", path, () => entry.list());
      // A Python environment is large, and of use only to a run file that names it.
      if (!hasRunFile && inner.some(({ name }) => name === "pyvenv.cfg")) continue;
      files.push({ path, kind, executable, bytes: Buffer.alloc(0) });
      files.push(...(await this.read(inner, `${path}/`)));
    }
    return files;
  }

  private admit({ name, size }: TreeEntry, path: string): void {
    if (name === ".." || name.includes("\0")) {
      throw new InputError("archive", "its archive has a path that leads outside its folder");
    }
    if (path.length > MOST_PATH_LENGTH) {
      throw new InputError("archive", `the path ${quote(path)} is too long`);
    }
    if ((this.bytesLeft -= size) < 0) {
      const message = `it is over the size limit of ${MOST_MEGABYTES} MB, with ${quote(path, 200)}`;
      throw new InputError("too-large", message);
    }
    if (--this.filesLeft < 0) {
      throw new InputError("too-large", `it is over the size limit of ${MOST_FILES} files`);
    }
  }
}

export function labelOf({ path, label }: WorkFile): string {
  return printable(label ?? path);
}

/** Changes with any name or content, but not with times, so a fresh download is the same work. */
export function fingerprintOf(files: readonly WorkFile[]): string {
  const hash = createHash("sha256");
  for (const { path, kind, bytes } of files) {
    if (kind !== "folder") hash.update(JSON.stringify([path, kind, bytes.length])).update(bytes);
  }
  return hash.digest("hex").slice(0, 32);
}
