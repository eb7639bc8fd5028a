/** Turns the file system's failures into messages for users. */
import { fromSource, InputError, messageOf } from "../../base/errors.js";
import { printable } from "../../base/text.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "it, or a part of its path, is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission denied",
  EPERM: `permission denied${process.platform === "win32" ? ", or another program has it open" : ""}`,
  EBUSY: "another program is using it",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

/** The `code` of an error from the operating system. */
export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Whether a write failed because its reader, such as `head`, is gone. A socket may say so by a reset, and Windows by an end. */
export function isClosedPipe(error: unknown): boolean {
  return ["EPIPE", "ECONNRESET", "EOF"].includes(systemCode(error) ?? "");
}

/** What to call a path in messages; `-` is standard input. */
export function sourceName(path: string): string {
  return path === "-" ? "standard input" : printable(path);
}

/** Runs a reader, with its file's path in front of any error. */
export function reading<T>(path: string, read: () => T): T {
  return fromSource(sourceName(path), read);
}

/** Runs `work`, and turns a failure of the file system into an `InputError` about `path`. */
export function onFile<T>(verb: "read" | "write", path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const code = systemCode(error);
    if (error instanceof InputError || code === undefined) throw error;
    const cause = CAUSES[code] ?? messageOf(error);
    throw new InputError("file", `cannot ${verb} ${sourceName(path)}: ${cause}`);
  }
}
