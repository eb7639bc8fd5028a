/** Finds each student's submission in a folder or a zip, as a course system exports it. */
import { realpathSync } from "node:fs";
import { decodeText } from "../base/encoding.js";
import { InputError } from "../base/errors.js";
import type { Student } from "../maze/formats/grades.js";
import { onFile, sourceName } from "../system/files/errors.js";
import { languageOf, MAKEFILE, RUN_FILE } from "../agents/launch/recipe/file-kinds.js";
import { ARCHIVE, openArchive } from "../agents/launch/work/archive.js";
import { onDisk, type TreeEntry } from "../agents/launch/work/tree.js";
import {
  assignmentPrefix,
  COURSE_SYSTEMS,
  GRADESCOPE_INDEX,
  type Owner,
  studentOnReceipt,
} from "./naming.js";

/** What an export or a teacher leaves beside the submissions. */
const INDEX = /^(index\.html?|submission_metadata\..*|.*\.(csv|jsonl|xlsx))$/i;
const MOST_INDEX_MEGABYTES = 200;
const MOST_RECEIPT_BYTES = 1 << 20;

/** A file or folder of a submission. A folder's contents are the submission's own. */
export interface Part extends Owner {
  readonly entry: TreeEntry;
}

export interface Submission {
  /** Unique in its class, and the same at every download. */
  readonly key: string;
  readonly students: readonly Student[];
  readonly parts: readonly Part[];
  /** Whether the export says that it came after the deadline. */
  readonly late: boolean;
}

export interface Class {
  /** The course system that exported it, if one did. */
  readonly system?: string;
  readonly submissions: readonly Submission[];
  /** The names of entries that belong to nobody. */
  readonly leftOut: readonly string[];
}

/** `outputs` are the real paths of the command's own files, which may lie in the class's folder. */
export async function readClass(path: string, outputs: readonly string[] = []): Promise<Class> {
  const { name, entries } = await topOf(path);
  const index = entries.find((entry) => entry.name === GRADESCOPE_INDEX);
  const inputs = entries.filter(({ diskPath = "" }) => !outputs.includes(diskPath));
  const system = systemOf(inputs.filter(isCandidate));
  const ownerOf = system === undefined ? undefined : COURSE_SYSTEMS[system];
  // A student's table of data is named like the student's other files.
  const visible = inputs.filter((entry) => isCandidate(entry) || ownerOf?.(entry.name, false));
  const submitters = index && (await readSubmitters(index));
  const folders = visible.filter(({ kind }) => kind === "folder").map((entry) => entry.name);
  const prefix = system || folders.length === 0 ? undefined : assignmentPrefix(name, folders);

  const submissions = new Map<string, Submission>();
  const leftOut = entries
    .filter((entry) => entry.name === "..")
    .map(() => "paths that lead outside");
  for (const entry of visible) {
    const known = ownerOf?.(entry.name, entry.kind === "folder");
    if (!known && (system ?? prefix) && !couldBeWork(entry)) {
      leftOut.push(entry.name);
      continue;
    }
    const id = entry.name.slice(prefix && entry.name.startsWith(prefix) ? prefix.length : 0);
    const owner: Owner = known ?? { key: `${entry.name}/`, name: entry.name, id };
    const key = owner.key.normalize();
    const named = owner.isReceipt ? await readReceipt(entry) : submitters?.get(owner.key);
    const student = { name: known ? owner.name.normalize() : owner.name, id: owner.id };
    const { students = [student], parts = [], late = false } = submissions.get(key) ?? {};
    const part = { ...owner, entry: { ...entry, name: owner.fileName || entry.name } };
    submissions.set(key, {
      key,
      students: named?.length ? named : students,
      parts: owner.isReceipt ? parts : [...parts, part],
      late: late || (owner.late ?? false),
    });
  }
  if (submissions.size === 0) {
    throw new InputError("no-agent", `${sourceName(path)} holds no submissions`);
  }
  return { system, submissions: [...submissions.values()], leftOut };
}

function isCandidate({ name, kind }: TreeEntry): boolean {
  return !name.startsWith(".") && (kind === "folder" || !INDEX.test(name));
}

function couldBeWork({ name, kind, executable }: TreeEntry): boolean {
  return (
    kind === "folder" ||
    ARCHIVE.test(name) ||
    !!languageOf(name) ||
    (executable && !name.includes("."))
  );
}

/** The system whose pattern fits at least half of the entries that could be work. */
function systemOf(entries: readonly TreeEntry[]): string | undefined {
  return Object.keys(COURSE_SYSTEMS).find((system) => {
    const ownerOf = COURSE_SYSTEMS[system];
    const others = entries.filter(({ name, kind }) => !ownerOf(name, kind === "folder"));
    return entries.length - others.length >= Math.max(1, others.filter(couldBeWork).length);
  });
}

/** The entries of the class, below any folders that merely wrap it. */
async function topOf(path: string): Promise<{ name: string; entries: TreeEntry[] }> {
  const root = onFile("read", path, () => onDisk(realpathSync(path), 1));
  const isZip = root.kind !== "folder";
  if (isZip && !ARCHIVE.test(path)) {
    throw new InputError("file", `cannot read ${sourceName(path)}: it is not a folder or a zip`);
  }
  let name = root.name.replace(ARCHIVE, "");
  let entries = isZip ? await openArchive(path, path) : onFile("read", path, () => root.list());
  for (;;) {
    const [only, ...others] = entries.filter(isCandidate);
    if (only?.kind !== "folder" || others.length > 0 || systemOf([only])) return { name, entries };
    const inner = onFile("read", only.name, () => only.list());
    if (!wrapsClass(only.name, inner.filter(isCandidate), isZip)) return { name, entries };
    [name, entries] = [only.name, inner];
  }
}

/** A folder that is alone in a folder may be a class of one. Alone in a zip, it is more likely the class. */
function wrapsClass(name: string, inner: readonly TreeEntry[], inZip: boolean): boolean {
  if (inner.some((entry) => RUN_FILE.test(entry.name) || MAKEFILE.test(entry.name))) return false;
  if (inZip || systemOf(inner) || name.endsWith("-submissions")) return inner.length > 0;
  const folders = inner.filter(({ kind }) => kind === "folder").map((entry) => entry.name);
  return folders.length === inner.length && !!assignmentPrefix(name, folders);
}

async function textIn(entry: TreeEntry): Promise<string> {
  return decodeText(await onFile("read", entry.name, () => entry.read()));
}

async function readReceipt(receipt: TreeEntry): Promise<Student[]> {
  if (receipt.size > MOST_RECEIPT_BYTES) return [];
  const student = studentOnReceipt(await textIn(receipt));
  return student ? [student] : [];
}

async function readSubmitters(index: TreeEntry): Promise<Map<string, Student[]>> {
  if (index.size > MOST_INDEX_MEGABYTES << 20) {
    throw new InputError(
      "too-large",
      `${index.name} is over the limit of ${MOST_INDEX_MEGABYTES} MB`,
    );
  }
  const { parseSubmitters } = await import("./gradescope.js");
  return parseSubmitters(await textIn(index));
}
