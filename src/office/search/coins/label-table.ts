import type { Memory } from "../stores/memory.js";
import { mix } from "../stores/sets.js";

/** A slot: a key of three numbers, and where its entries begin and end. An end of 0 is a free slot. */
const FIRST = 3;
const END = 4;
/** Where its block ends. */
const ROOM = 5;
const SLOT = 6;

/** An entry: a label's effort, its mask, and the label. */
export const ENTRY = 3;

/**
 * A hash table from a key to the labels that have it. They are stored side by side, since most of
 * a search's time goes into scanning them. A full block moves to one of twice the size.
 */
export class LabelTable {
  entries: Int32Array;
  private used = ENTRY;
  private slots: Int32Array;
  private keys = 0;

  constructor(private readonly memory: Memory) {
    this.entries = memory.ints(64 * ENTRY);
    this.slots = memory.ints(64 * SLOT);
  }

  /** The slot of a key, or the free one where it belongs. It holds until the next `add`. */
  find(a: number, b: number, c: number): number {
    const { slots } = this;
    let slot = SLOT * (mix(mix(mix(b) + c) + a) & (slots.length / SLOT - 1));
    while (slots[slot + END] !== 0) {
      if (slots[slot] === a && slots[slot + 1] === b && slots[slot + 2] === c) return slot;
      slot = slot + SLOT === slots.length ? 0 : slot + SLOT;
    }
    slots[slot] = a;
    slots[slot + 1] = b;
    slots[slot + 2] = c;
    return slot;
  }

  first(slot: number): number {
    return this.slots[slot + FIRST];
  }
  end(slot: number): number {
    return this.slots[slot + END];
  }

  /** Puts a slot's last entry in the place of another. */
  remove(slot: number, entry: number): void {
    const last = (this.slots[slot + END] -= ENTRY);
    for (let at = 0; at < ENTRY; at++) this.entries[entry + at] = this.entries[last + at];
  }

  add(slot: number, effort: number, mask: number, label: number): void {
    const { slots } = this;
    if (slots[slot + END] === 0) this.keys++;
    if (slots[slot + END] === slots[slot + ROOM]) this.move(slot);
    const at = slots[slot + END];
    this.entries[at] = effort;
    this.entries[at + 1] = mask;
    this.entries[at + 2] = label;
    slots[slot + END] += ENTRY;
    if (3 * this.keys * SLOT > 2 * slots.length) this.grow();
  }

  release(): void {
    this.memory.release(this.entries, this.slots);
  }

  private move(slot: number): void {
    const { slots, used } = this;
    const first = slots[slot + FIRST];
    const size = slots[slot + END] - first;
    this.used += Math.max(ENTRY, 2 * size);
    if (this.used > this.entries.length) this.entries = this.memory.grow(this.entries, this.used);
    for (let at = 0; at < size; at++) this.entries[used + at] = this.entries[first + at];
    slots[slot + FIRST] = used;
    slots[slot + END] = used + size;
    slots[slot + ROOM] = this.used;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = this.memory.ints(2 * old.length));
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + END] === 0) continue;
      const to = this.find(old[from], old[from + 1], old[from + 2]);
      for (let at = FIRST; at < SLOT; at++) slots[to + at] = old[from + at];
    }
    this.memory.release(old);
  }
}
