/** Reads a zip or a tar file as a tree. */
import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";
import { InputError, messageOf } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { systemCode } from "../../../system/files/errors.js";
import { type Member, type TreeEntry, treeOf } from "./tree.js";

export const ARCHIVE = /\.(zip|tar|tar\.gz|tgz)$/i;
/** The most that one piece of work, or one tar file, may unpack to. */
export const MOST_MEGABYTES = 200;

const MOST_MEMBERS = 500_000;
const UNIX_TYPE = 0o170000;
const UNIX_LINK = 0o120000;

/** Lists an archive, given as a path or as bytes. */
export async function openArchive(name: string, source: string | Buffer): Promise<TreeEntry[]> {
  const members = /\.zip$/i.test(name) ? zipMembers(name, source) : tarMembers(source);
  return treeOf(await unpacking(name, members));
}

function unpacking<T>(name: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    const isLarge = systemCode(error) === "ERR_BUFFER_TOO_LARGE";
    const why = isLarge ? `it is over the size limit of ${MOST_MEGABYTES} MB` : messageOf(error);
    throw new InputError(
      isLarge ? "too-large" : "archive",
      `${quote(name, 200)} cannot be unpacked: ${why}`,
    );
  });
}

async function zipMembers(name: string, source: string | Buffer): Promise<Member[]> {
  const { default: yauzl } = await import("yauzl");
  // With `decodeStrings`, one path that leads outside would make the whole zip unreadable.
  const options = { decodeStrings: false, autoClose: false };
  const zip = await (typeof source === "string"
    ? yauzl.openPromise(source, options)
    : yauzl.fromBufferPromise(source, options));
  if (zip.entryCount > MOST_MEMBERS) throw new Error(`it holds over ${MOST_MEMBERS} files`);
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
    // Many programs write UTF-8 names without setting the flag that says so.
    const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 0x800 : 0);
    const path = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
    const mode = entry.externalFileAttributes >>> 16;
    members.push({
      name: path,
      kind: path.endsWith("/") ? "folder" : (mode & UNIX_TYPE) === UNIX_LINK ? "link" : "file",
      size: entry.uncompressedSize,
      executable: (mode & 0o111) !== 0,
      modified: entry.getLastModDate(),
      position: members.length,
      read: () => unpacking(name, readMember(zip, entry)),
    });
  }
  return members;
}

/** The stream fails as soon as it passes the size that the zip states, so that size can be trusted. */
async function readMember(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error("it needs a password");
  return buffer(await zip.openReadStreamPromise(entry));
}

async function tarMembers(source: string | Buffer): Promise<Member[]> {
  const { unpackTar } = await import("modern-tar");
  const bytes = typeof source === "string" ? await readFile(source) : source;
  // Browsers and students take the compression off, or put it on, without changing the name.
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const tar = isGzip ? gunzipSync(bytes, { maxOutputLength: MOST_MEGABYTES << 20 }) : bytes;
  const entries = await unpackTar(tar, { strict: true });
  const contents = new Map(entries.map(({ header, data }) => [header.name, data]));
  return entries.map(({ header: { name, type, mode = 0, mtime, linkname = "" }, data }) => {
    const content = type === "symlink" ? linkname : type === "link" ? contents.get(linkname) : data;
    const read = (): Buffer => Buffer.from(content ?? "");
    const kind = type === "directory" ? "folder" : type === "symlink" ? "link" : "file";
    const size = content?.length ?? 0;
    return { name, kind, size, executable: (mode & 0o111) !== 0, modified: mtime, read };
  });
}
