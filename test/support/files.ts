import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { scratch } from "./cli.js";

/** A zip of files by their paths. A content may be `[content, options]`, as fflate takes it. */
export function zipped(files) {
  const bytes = (content) =>
    Array.isArray(content) ? [Buffer.from(content[0]), content[1]] : Buffer.from(content);
  const members = Object.entries(files).map(([path, content]) => [path, bytes(content)]);
  return Buffer.from(zipSync(Object.fromEntries(members)));
}

/** The same as a `.tar.gz`. */
export async function tarred(files: Record<string, string>) {
  const entries = Object.entries(files).map(([name, body]) => ({
    header: { name: name.replace("..", "UP"), size: Buffer.byteLength(body), pax: { path: name } },
    body,
  }));
  return gzipSync(await packTar(entries));
}

/** Like `scratch`, but no file has a run bit, as after a download. */
export function downloaded(files) {
  const folder = scratch(files);
  for (const path of Object.keys(files)) chmodSync(join(folder, path), 0o644);
  return folder;
}

/** Every path below a folder, with its mode and content. */
export function snapshot(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((path) => {
      const stats = statSync(join(folder, path));
      return [path, stats.mode, stats.isFile() && readFileSync(join(folder, path), "latin1")];
    });
}

export const crlf = (text) => text.replaceAll("\n", "\r\n");

/** The start of a program for a processor that no test runs on. */
export const FOREIGN_BINARY = Buffer.from(`\x7fELF${"\0".repeat(14)}\x02\0 and so on`, "latin1");
