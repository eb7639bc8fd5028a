/** An entry of the library as JSON: one in local storage, or many in an exported file. */
import * as v from "valibot";
import { Count, makeVersioned, parseVersioned } from "../../base/versioned.js";

const Named = v.object({
  name: v.string(),
  /** Text in the format of the entry's kind, which has a version of its own. */
  content: v.string(),
});

const Stored = v.object({
  ...Named.entries,
  /** When the content last changed, in milliseconds since 1970. */
  changed: Count,
  /** Whether the content has changed since it was opened. */
  edited: v.boolean(),
  /** The storage key of the revision that this one follows. */
  replaces: v.optional(v.string()),
});

const Exported = v.object({
  /** The name of the kind of entry, such as `level`. */
  library: v.string(),
  entries: v.array(Named),
});

export type StoredEntry = v.InferOutput<typeof Stored>;
export type Backup = v.InferOutput<typeof Exported>;

const ENTRY = { name: "library entry", version: 1, schema: Stored };
const BACKUP = { name: "library export", version: 1, schema: Exported };

export function makeEntry(entry: StoredEntry): string {
  return makeVersioned(ENTRY, entry);
}

export function parseEntry(text: string): StoredEntry {
  return parseVersioned(ENTRY, text);
}

export function makeBackup(backup: Backup): string {
  return `${makeVersioned(BACKUP, backup, 2)}\n`;
}

export function parseBackup(text: string): Backup {
  return parseVersioned(BACKUP, text);
}

export function isBackup(text: string): boolean {
  return /^\s*\{/.test(text) && /"library"\s*:\s*"/.test(text) && /"entries"\s*:\s*\[/.test(text);
}
