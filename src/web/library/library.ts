import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../../base/errors.js";
import { quote } from "../../base/text.js";
import {
  type Backup,
  makeBackup,
  makeEntry,
  parseEntry,
  type StoredEntry,
} from "../formats/entry.js";
import type { Notices } from "../state/notices.js";
import { Entry, type EntryKind, type Named, randomId } from "./entry.js";
import { replaceItem, type Store } from "./store.js";

/** Stored text that this release cannot read. It stays where it is until the user deletes it. */
export interface Unreadable {
  readonly key: string;
  readonly text: string;
  readonly why: string;
}

interface Revision<T> {
  readonly stored: StoredEntry;
  readonly content: T;
}

/** The part of a library that is the same for every kind of entry. */
export type AnyLibrary = Pick<Library<unknown>, "save" | "refresh"> & {
  readonly kind: { readonly name: string };
  readonly refused: { peek(): readonly unknown[] };
  addBackup(backup: Backup): unknown[];
};

const QUIET_MILLISECONDS = 200;

/**
 * The user's entries of one kind, kept in a store that other tabs write to as well.
 *
 * Local storage has no locks, so a stored item is never changed: this is copy-on-write. Each save
 * writes a revision under a new random key, and then removes the one revision that it was made from.
 * If two tabs change the same revision, even at the same instant, both results are therefore kept.
 */
export class Library<T> {
  private readonly kept = signal<readonly Entry<T>[]>([]);
  /** The most recently changed first. */
  readonly entries = computed(() =>
    this.kept.value.toSorted((a, b) => b.changed.value - a.changed.value),
  );
  /** Deleted in this tab, the latest last. `restore` brings one back. */
  readonly deleted = signal<readonly Entry<T>[]>([]);
  readonly unreadable = signal<readonly Unreadable[]>([]);
  /** Entries that the store refused. They last as long as the page, and each save tries again. */
  readonly refused = signal<readonly Entry<T>[]>([]);

  private readonly unsaved = new Set<Entry<T>>();
  /** Entries that another tab deleted. That tab may yet bring them back. */
  private readonly vanished = new Set<Entry<T>>();
  /** What is in the store, by key. A key's text never changes, so each is parsed once. */
  private revisions = new Map<string, Revision<T>>();
  private readonly prefix: string;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly kind: EntryKind<T>,
    private readonly store: Store,
    private readonly notices: Notices,
  ) {
    this.prefix = `getaway.${kind.name}.`;
    this.refresh();
    this.migrate();
    const [first]: readonly (Unreadable | undefined)[] = this.unreadable.peek();
    if (first) notices.warn(`A saved ${kind.name} cannot be read, and is kept: ${first.why}`);
  }

  find(id: string | undefined): Entry<T> | undefined {
    return this.entries.peek().find((entry) => entry.id.peek() === id);
  }

  /**
   * Makes a new entry, unless one with this name and content was opened before and never edited. A name that
   * is taken gets a number.
   */
  add(name: string, content: T): Entry<T> {
    const twin = this.twinsOf({ name, content }).find(({ edited }) => !edited);
    const taken = new Set(this.kept.peek().map((other) => other.name.peek()));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} (${number})`;
    const entry = twin ?? new Entry(free, content);
    entry.changed.value = this.now();
    this.keep(entry);
    return entry;
  }

  /** Gives an entry new content, and adds it to the library if it is not there. */
  change(entry: Entry<T>, content: () => T): void {
    batch(() => {
      entry.source.value = content;
      entry.changed.value = this.now();
      entry.edited = true;
      this.keep(entry);
    });
  }

  rename(entry: Entry<T>, name: string): void {
    if (name.trim() === "" || name.trim() === entry.name.peek()) return;
    entry.name.value = name.trim();
    this.keep(entry);
  }

  remove(entry: Entry<T>): void {
    const { key } = entry;
    if (key !== undefined) this.store.removeItem(key);
    entry.key = undefined;
    this.unsaved.delete(entry);
    batch(() => {
      this.kept.value = this.kept.peek().filter((other) => other !== entry);
      this.deleted.value = [...this.deleted.peek(), entry];
    });
    this.save();
  }

  restore(entry: Entry<T>): void {
    this.refresh();
    if (this.find(entry.id.peek())) this.fork(entry);
    this.keep(entry);
    this.save();
  }

  discard({ key }: Unreadable): void {
    this.store.removeItem(key);
    this.unreadable.value = this.unreadable.peek().filter((other) => other.key !== key);
    this.save();
  }

  /** Every entry, as the text of one file. */
  backup(): string {
    const entries = this.entries.peek().map(({ name, content }) => ({
      name: name.peek(),
      content: this.kind.make(content.peek()),
    }));
    return makeBackup({ library: this.kind.name, entries });
  }

  /** Adds the entries of an exported file that are not here already, or throws `InputError` and adds none. */
  addBackup({ entries }: Backup): Entry<T>[] {
    const read = entries.map(({ name, content }) => ({ name, content: this.kind.parse(content) }));
    const fresh = read.filter((named) => this.twinsOf(named).length === 0);
    return this.addAll(fresh.toReversed()).toReversed();
  }

  /** Writes what is unsaved. This happens by itself soon after each change. */
  save(): void {
    clearTimeout(this.timer);
    this.refresh();
    const trouble = `This browser cannot keep a ${this.kind.name} for a reload`;
    let failure: unknown;
    for (const entry of this.unsaved) {
      try {
        this.write([entry], entry.key);
      } catch (error) {
        failure = error;
      }
    }
    const refusedBefore = this.refused.peek();
    this.refused.value = [...this.unsaved];
    if (this.unsaved.size === 0) this.notices.withdraw(trouble);
    else if (this.refused.peek().some((entry) => !refusedBefore.includes(entry))) {
      this.notices.warn(`${trouble}: ${adviceOn(failure)}`);
    }
  }

  /** Takes in what other tabs have written. */
  refresh(): void {
    try {
      this.readStore();
    } catch {
      // Storage is blocked. The user is told when there is something to save.
      return;
    }
    const held = new Set(this.kept.peek().map(({ key }) => key));
    const isGone = ({ key }: Entry<T>): boolean => key !== undefined && !this.revisions.has(key);
    const arrivals = [...this.revisions].filter(([key]) => !held.has(key));
    const gone = this.kept.peek().filter(isGone);
    if (arrivals.length === 0 && gone.length === 0) return;
    batch(() => {
      for (const entry of gone) {
        entry.key = undefined;
        if (!this.unsaved.has(entry)) this.vanished.add(entry);
        else if (arrivals.some(([key]) => this.idIn(key) === entry.id.peek())) this.fork(entry);
      }
      const staying = this.kept.peek().filter((entry) => !this.vanished.has(entry));
      const all = [...staying, ...arrivals.map((arrival) => this.entryFor(...arrival))];
      // Two tabs that save at the same instant leave two revisions of one entry.
      const ids = new Set<string>();
      for (const { id, key } of all) {
        if (ids.has(id.peek())) id.value = key?.split(".").at(-1) ?? randomId();
        ids.add(id.peek());
      }
      this.kept.value = all;
    });
  }

  private readStore(): void {
    const revisions = new Map<string, Revision<T>>();
    const unreadable = this.unreadable.peek().filter(({ key }) => !key.startsWith(this.prefix));
    for (const key of this.store.keys().filter((it) => it.startsWith(this.prefix))) {
      const known = this.revisions.get(key);
      const text = known ? null : this.store.getItem(key);
      if (known) revisions.set(key, known);
      if (text === null) continue;
      try {
        const stored = parseEntry(text);
        revisions.set(key, { stored, content: this.kind.parse(stored.content) });
      } catch (error) {
        unreadable.push({ key, text, why: messageOf(error) });
      }
    }
    // Another tab may be between the two steps of a save.
    for (const { stored } of [...revisions.values()]) {
      if (stored.replaces && revisions.delete(stored.replaces))
        this.store.removeItem(stored.replaces);
    }
    this.revisions = revisions;
    this.unreadable.value = unreadable;
  }

  /** The entry that a revision from another tab, or from before a reload, belongs to. */
  private entryFor(key: string, { stored, content }: Revision<T>): Entry<T> {
    const id = this.idIn(key);
    const known = [...this.vanished].find((entry) => entry.id.peek() === id);
    const entry = known ?? new Entry(stored.name, content);
    this.vanished.delete(entry);
    if (known && this.kind.make(known.content.peek()) !== this.kind.make(content)) {
      entry.source.value = () => content;
      entry.outsideChanges.value++;
    }
    entry.name.value = stored.name;
    entry.changed.value = stored.changed;
    entry.id.value = id;
    return Object.assign(entry, { key, edited: stored.edited });
  }

  private fork(entry: Entry<T>): void {
    const name = entry.name.peek();
    entry.id.value = randomId();
    entry.name.value = `${name} (copy)`;
    this.notices.tell(`Another tab changed ${quote(name)} too, so this one is kept as a copy.`);
  }

  /** Moves in what the first release stored. Its key is removed only once all of that is written. */
  private migrate(): void {
    const { legacy } = this.kind;
    let text: string | null = null;
    let entries: Entry<T>[] = [];
    if (!legacy) return;
    try {
      text = this.store.getItem(legacy.key);
      if (text === null) return;
      entries = this.addAll(legacy.parse(text));
      this.write(entries, legacy.key);
    } catch (error) {
      if (text === null || entries.length > 0) return;
      const stray = { key: legacy.key, text, why: messageOf(error) };
      this.unreadable.value = [...this.unreadable.peek(), stray];
    }
  }

  private twinsOf({ name, content }: Named<T>): Entry<T>[] {
    const { make } = this.kind;
    const isNamed = (own: string): boolean => own === name || own.replace(/ \(\d+\)$/, "") === name;
    return this.kept
      .peek()
      .filter((it) => isNamed(it.name.peek()) && make(it.content.peek()) === make(content));
  }

  private addAll(all: readonly Named<T>[]): Entry<T>[] {
    return batch(() => all.map(({ name, content }) => this.add(name, content)));
  }

  private write(entries: readonly Entry<T>[], oldKey: string | undefined): void {
    const keys = entries.map(({ id }) => `${this.prefix}${id.peek()}.${randomId()}`);
    const texts = entries.map(({ name, content, changed, edited, key }) =>
      makeEntry({
        name: name.peek(),
        content: this.kind.make(content.peek()),
        changed: changed.peek(),
        edited,
        replaces: key,
      }),
    );
    replaceItem(this.store, oldKey, new Map(keys.map((key, index) => [key, texts[index]])));
    for (const [index, entry] of entries.entries()) {
      entry.key = keys[index];
      this.unsaved.delete(entry);
    }
  }

  private keep(entry: Entry<T>): void {
    this.unsaved.add(entry);
    this.vanished.delete(entry);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), QUIET_MILLISECONDS);
    if (this.kept.peek().includes(entry)) return;
    batch(() => {
      this.kept.value = [...this.kept.peek(), entry];
      this.deleted.value = this.deleted.peek().filter((other) => other !== entry);
    });
  }

  private idIn(key: string): string {
    return key.slice(this.prefix.length).split(".")[0];
  }

  /** Later than every entry's time, so that the order of the list is the order of the changes. */
  private now(): number {
    return Math.max(Date.now(), ...this.kept.peek().map(({ changed }) => changed.peek() + 1));
  }
}

function adviceOn(failure: unknown): string {
  return failure instanceof Error && failure.name === "QuotaExceededError"
    ? "its storage is full. Export it from the Library, or delete others there."
    : "its storage is blocked. Export it from the Library before you leave.";
}
