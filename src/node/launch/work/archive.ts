/** Reads a zip as a tree. */
import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import type { Entry, ZipFile } from "yauzl";
import { InputError, messageOf } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { type Member, type TreeEntry, treeOf } from "./tree.js";

export const ARCHIVE = /\.zip$/i;

const MOST_MEMBERS = 500_000;
const UNIX_TYPE = 0o170000;
const UNIX_LINK = 0o120000;

/** Lists a zip, given as a path or as bytes. */
export async function openArchive(name: string, source: string | Buffer): Promise<TreeEntry[]> {
  return treeOf(await unpacking(name, zipMembers(name, source)));
}

function unpacking<T>(name: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw new InputError("archive", `${quote(name, 200)} cannot be unpacked: ${messageOf(error)}`);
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
