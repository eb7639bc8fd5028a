/** A folder on disk or in an archive, behind one interface. Nothing is read until it is asked for. */
import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, relative, resolve } from "node:path";

export interface TreeEntry {
  readonly name: string;
  readonly kind: "file" | "folder" | "link";
  readonly size: number;
  readonly executable: boolean;
  readonly modified?: Date;
  /** Its place in the order of a zip. */
  readonly position?: number;
  /** Where it lies, if it is on disk. */
  readonly diskPath?: string;
  /** A file's content, or a link's target. */
  read(): Promise<Buffer> | Buffer;
  /** A folder's entries, by name. */
  list(): TreeEntry[];
}

/** What operating systems and tools leave behind. */
const LITTER = /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|\.git|__pycache__)$/i;

export function withoutLitter(entries: readonly TreeEntry[]): TreeEntry[] {
  return entries
    .filter(({ name }) => !LITTER.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/**
 * The file or folder at a path. Links are followed down to `followDepth` levels below it. Deeper
 * ones stay links, so that a submission cannot have someone else's file copied into its sandbox.
 */
export function onDisk(path: string, followDepth = 0): TreeEntry {
  const whole = resolve(path);
  return diskEntry(Buffer.from(whole), basename(whole), statSync(whole), followDepth, whole);
}

/** Paths are kept as bytes, since a name need not be UTF-8. */
function diskEntry(
  path: Buffer,
  name: string,
  stats: Stats,
  followDepth: number,
  root: string,
): TreeEntry {
  const kind = stats.isDirectory() ? "folder" : stats.isSymbolicLink() ? "link" : "file";
  const child = (raw: Buffer): TreeEntry[] => {
    const inner = Buffer.concat([path, Buffer.from("/"), raw]);
    const found = (followDepth > 0 && statIfAny(inner)) || lstatSync(inner);
    if (!found.isFile() && !found.isDirectory() && !found.isSymbolicLink()) return [];
    const innerName = raw.toString(isUtf8(raw) ? "utf8" : "latin1");
    const innerRoot = followDepth > 0 ? inner.toString() : root;
    return [diskEntry(inner, innerName, found, followDepth - 1, innerRoot)];
  };
  return {
    name,
    kind,
    size: kind === "file" ? stats.size : 0,
    executable: (stats.mode & 0o111) !== 0,
    modified: stats.mtime,
    diskPath: path.toString(),
    read: () => (kind === "link" ? linkTarget(path, root) : readFileSync(path)),
    list: () => withoutLitter(readdirSync(path, "buffer").flatMap(child)),
  };
}

export function statIfAny(path: string | Buffer): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** A link within `root` must lead into the copy, and one that leaves it must lead where it did. */
function linkTarget(path: Buffer, root: string): Buffer {
  const folder = dirname(path.toString());
  const target = resolve(folder, readlinkSync(path));
  return Buffer.from(isWithin(target, root) ? relative(folder, target) || "." : target);
}

export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !/^\.\.([\\/]|$)/.test(way) && !isAbsolute(way);
}

/** A member of an archive, whose name is its whole path. */
export type Member = Omit<TreeEntry, "list">;

/** Arranges an archive's members as a tree. An absolute path gets a first part `..`: it too leads out. */
export function treeOf(members: readonly Member[]): TreeEntry[] {
  const partsOf = (path: string): string[] =>
    path
      .replace(/^([a-z]:)?\//i, "../")
      .split("/")
      .filter((part) => part !== "" && part !== ".");
  return level(
    members.map((member) => ({ member, parts: partsOf(member.name) })),
    0,
  );
}

function level(all: readonly { member: Member; parts: string[] }[], depth: number): TreeEntry[] {
  const groups = new Map<string, (typeof all)[number][]>();
  for (const each of all.filter(({ parts }) => parts.length > depth)) {
    const group = groups.get(each.parts[depth]) ?? [];
    groups.set(each.parts[depth], group);
    group.push(each);
  }
  const entries = [...groups].flatMap(([name, group]): TreeEntry[] => {
    const own = group.findLast(({ parts }) => parts.length === depth + 1)?.member;
    const list = (): TreeEntry[] => level(group, depth + 1);
    const folder = { ...group[0].member, name, kind: "folder", size: 0, list } as const;
    if (!own || own.kind === "folder") return [folder];
    // A name can be both a link and a folder. Both are kept, so that unpacking refuses them.
    const isBoth = group.some(({ parts }) => parts.length > depth + 1);
    return [{ ...own, name, list }, ...(isBoth ? [folder] : [])];
  });
  return withoutLitter(entries);
}
