import { computed, signal } from "@preact/signals";

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

export interface Named<T> {
  readonly name: string;
  readonly content: T;
}

/** What a library must know of the things that it keeps. */
export interface EntryKind<T> {
  /** A noun such as `level`. It is also part of each storage key, so it never changes. */
  readonly name: string;
  readonly make: (content: T) => string;
  /** Throws `InputError`. */
  readonly parse: (text: string) => T;
  /** The one storage key that the first release used, and the entries in its text, oldest first. */
  readonly legacy?: { readonly key: string; readonly parse: (text: string) => Named<T>[] };
}

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((it) => it.toString(36)).join("");
}

/** One thing that a library keeps, or will keep once it is changed. Change it through the library. */
export class Entry<T> {
  /** Names the entry across reloads and tabs. */
  readonly id = signal(randomId());
  readonly name;
  readonly changed = signal(0);
  /** Counts the times that another tab changed the content. A page that shows it must then reload it. */
  readonly outsideChanges = signal(0);
  /** Gives the content. It is called only when that is needed, as most versions are never saved. */
  readonly source;
  readonly content = computed((): T => this.source.value());
  /** False while the content is as it was opened. */
  edited = false;
  /** The storage key of the revision that this tab last read or wrote. */
  key?: string;

  constructor(name: string, content: T) {
    this.name = signal(name);
    this.source = signal(() => content);
  }
}

/** A name as the start of a file's, with nothing in it that a shell would need quoted. */
export function fileStem(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
  return [...words.join("-")].slice(0, 60).join("");
}
