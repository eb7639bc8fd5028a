/**
 * File names that are not UTF-8. As in Python's PEP 383, each high byte of such a name is kept in a
 * path as a lone surrogate, from U+DC80 to U+DCFF, so that the name can be turned back into bytes.
 */
import { isUtf8 } from "node:buffer";
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const ESCAPED_BYTE = /([\udc80-\udcff])/gu;

/** The names in a folder. `onDisk` makes a path that holds them fit for Node's functions. */
export function namesIn(folder: string): string[] {
  const escape = (byte: number): string => String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte);
  return readdirSync(onDisk(folder), "buffer").map((name) =>
    isUtf8(name) ? name.toString() : Array.from(name, escape).join(""),
  );
}

export function onDisk(path: string): string | Buffer {
  const parts = restored(path).split(ESCAPED_BYTE);
  if (parts.length === 1) return path;
  return Buffer.concat(
    parts.map((part, index) => Buffer.from(part, index % 2 ? "latin1" : "utf8")),
  );
}

/** A path for people, in which a name that is not UTF-8 is read as Latin-1. */
export function readable(path: string): string {
  return path.replace(ESCAPED_BYTE, (byte) => Buffer.from(byte, "latin1").toString("latin1"));
}

/** In an argument, Node has put U+FFFD for such bytes. If just one name in the folder fits, it is meant. */
function restored(path: string): string {
  if (!path.includes("\uFFFD")) return path;
  const [folder, name] = [restored(dirname(path)), basename(path)];
  const fitting = namesIn(folder).filter((it) => it === name || lossy(it) === name);
  return join(folder, fitting.length === 1 ? fitting[0] : name);
}

function lossy(name: string): string {
  return name === readable(name) ? name : Buffer.from(name, "latin1").toString();
}
