import type { Memory } from "../stores/memory.js";
import type { Labels } from "./labels.js";

/** An entry: a label, and a copy of its mask, so that a scan seldom has to read the label itself. */
const ENTRY = 2;
/** A list's record: where its entries begin, how many there are, its tag, the next list at its place. */
const FIRST = 0;
const SIZE = 1;
const TAG = 2;
const NEXT = 3;
const LIST = 4;

/**
 * The labels expanded at each place, for dominance tests. Those of one tag are stored side by side,
 * in a block that moves to one of twice the size when it is full.
 */
export class ClosedList {
  /** For each place, its first list. List 0 ends a chain. */
  private firsts: Int32Array;
  private lists: Int32Array;
  private listCount = 1;
  private entries: Int32Array;
  private used = 0;

  constructor(
    private readonly memory: Memory,
    private readonly labels: Labels,
    /** Says whether a label's search still goes on. If not, its list is dropped. */
    private readonly owner: { isLive(label: number): boolean },
  ) {
    this.firsts = memory.ints(16);
    this.lists = memory.ints(4 * LIST);
    this.entries = memory.ints(16);
  }

  /** Adds a label, unless one with its place and tag dominates it. Returns whether it was added. */
  close(label: number): boolean {
    const { labels } = this;
    const list = LIST * this.listFor(labels.place(label), labels.tag(label));
    const { lists, entries } = this;
    const mask = labels.mask(label);
    const first = lists[list + FIRST];
    const size = lists[list + SIZE];
    labels.work += size / 512;
    for (let at = first + ENTRY * (size - 1); at >= first; at -= ENTRY) {
      if ((entries[at + 1] & ~mask) === 0 && labels.dominates(entries[at], label)) return false;
    }
    if ((size & (size - 1)) === 0) this.move(list, Math.max(1, 2 * size));
    const at = lists[list + FIRST] + ENTRY * lists[list + SIZE]++;
    this.entries[at] = label;
    this.entries[at + 1] = mask;
    return true;
  }

  /** Whether any label has been closed at a place. */
  has(place: number): boolean {
    return place < this.firsts.length && this.firsts[place] !== 0;
  }

  /** The live labels at a place. */
  at(place: number): number[] {
    const { lists, entries } = this;
    const found: number[] = [];
    for (let list = LIST * this.firsts[place]; list !== 0; list = LIST * lists[list + NEXT]) {
      const first = lists[list + FIRST];
      if (!this.owner.isLive(entries[first])) continue;
      for (let at = first + ENTRY * (lists[list + SIZE] - 1); at >= first; at -= ENTRY)
        found.push(entries[at]);
    }
    return found;
  }

  release(): void {
    this.memory.release(this.firsts, this.lists, this.entries);
  }

  /** Finds or makes a list. On the way, it unlinks those that are no longer live. */
  private listFor(place: number, tag: number): number {
    if (place >= this.firsts.length) this.firsts = this.memory.grow(this.firsts, place + 1);
    if (LIST * (this.listCount + 1) > this.lists.length) this.lists = this.memory.grow(this.lists);
    const { firsts, lists } = this;
    for (let before = 0, list = firsts[place]; list !== 0; list = lists[LIST * list + NEXT]) {
      if (this.owner.isLive(this.entries[lists[LIST * list + FIRST]])) {
        if (lists[LIST * list + TAG] === tag) return list;
        before = list;
      } else if (before === 0) firsts[place] = lists[LIST * list + NEXT];
      else lists[LIST * before + NEXT] = lists[LIST * list + NEXT];
    }
    lists[LIST * this.listCount + TAG] = tag;
    lists[LIST * this.listCount + NEXT] = firsts[place];
    return (firsts[place] = this.listCount++);
  }

  private move(list: number, room: number): void {
    const { lists } = this;
    const end = this.used + ENTRY * room;
    if (end > this.entries.length) this.entries = this.memory.grow(this.entries, end);
    const first = lists[list + FIRST];
    for (let at = 0; at < ENTRY * lists[list + SIZE]; at++)
      this.entries[this.used + at] = this.entries[first + at];
    lists[list + FIRST] = this.used;
    this.used = end;
  }
}
