import type { Memory } from "../../stores/memory.js";

export const NO_HOLES = 0;
/** They fill a set's first word. */
export const MOST_LANDMARKS = 32;

/** The marks on a cell: that its smash has been paid for, and that an action has smashed it. */
export const paid = (cell: number): number => 2 * cell;
export const smashed = (cell: number): number => 2 * cell + 1;

/**
 * Sets of marks, as bit sets that never change. A set is the index of its length, after which come its
 * words. The first bits say, for each landmark and each group of marks, whether the set has any of them. A mark gets
 * its own bit when it is first used, so a search that stays in one part of a large level has short sets.
 */
export class Holes {
  private words: Int32Array;
  private used = 1;
  /** For each mark, its bit plus 1, or 0. */
  private readonly bits: Int32Array;
  private bitCount: number;
  /** For each mark, the bit of its landmark, or 0. */
  private readonly landmarkBits: Int32Array;
  /** The bits of the groups, and those together with the bits of `smashed`, for which no saving makes up. */
  private readonly grouped: Int32Array;
  private readonly vital: Int32Array;
  private readonly groupsOf = new Map<number, number[]>();

  constructor(
    facts: number,
    groups: readonly (readonly number[])[],
    landmarks: readonly (readonly number[])[],
    private readonly memory: Memory,
  ) {
    this.words = memory.ints(256);
    this.bits = memory.ints(2 * facts);
    this.bitCount = MOST_LANDMARKS + groups.length;
    this.landmarkBits = memory.ints(2 * facts);
    for (const [bit, cells] of landmarks.entries())
      for (const cell of cells) this.landmarkBits[paid(cell)] = 1 << bit;
    this.grouped = memory.ints((this.bitCount + 31) >> 5);
    this.vital = memory.ints((this.bitCount + 2 * facts + 31) >> 5);
    for (const [index, marks] of groups.entries()) {
      const bit = MOST_LANDMARKS + index;
      this.grouped[bit >> 5] = this.vital[bit >> 5] |= 1 << bit;
      for (const mark of marks) this.groupsOf.set(mark, [...(this.groupsOf.get(mark) ?? []), bit]);
    }
  }

  has(set: number, mark: number): boolean {
    const bit = this.bits[mark] - 1;
    return bit >= 0 && (this.word(set, bit >> 5) & (1 << bit)) !== 0;
  }

  with(set: number, mark: number): number {
    const bit = (this.bits[mark] ||= ++this.bitCount) - 1;
    if (mark % 2 === 1) this.vital[bit >> 5] |= 1 << bit;
    const made = this.copy(set, (bit >> 5) + 1);
    this.words[made + 1] |= this.landmarkBits[mark];
    this.words[made + 1 + (bit >> 5)] |= 1 << bit;
    for (const group of this.groupsOf.get(mark) ?? [])
      this.words[made + 1 + (group >> 5)] |= 1 << group;
    return made;
  }

  union(a: number, b: number): number {
    if (this.lack(a, b, 0) === 0) return a;
    const made = this.copy(a, this.words[b]);
    const { words } = this;
    for (let at = words[b]; at > 0; at--) words[made + at] |= words[b + at];
    return made;
  }

  /** How many of another's marks a set lacks. Infinity if that is more than `most`, or if one is vital. */
  lack(set: number, other: number, most: number): number {
    if (set === other) return 0;
    const { words, vital } = this;
    let count = 0;
    for (let at = words[other] - 1; at > 0; at--) {
      let lacking = words[other + 1 + at] & ~this.word(set, at);
      if ((lacking & vital[at]) !== 0) return Infinity;
      for (; lacking !== 0; lacking &= lacking - 1) if (++count > most) return Infinity;
    }
    return count;
  }

  /** A Bloom filter of the vital bits. */
  maskOf(set: number): number {
    const { words, vital } = this;
    let mask = 0;
    for (let at = words[set] - 1; at >= 0; at--) mask |= words[set + 1 + at] & vital[at];
    return mask;
  }

  landmarkOf(cell: number): number {
    return this.landmarkBits[paid(cell)];
  }

  /** A bit for each landmark of which a cell has been paid for. */
  landmarksOf(set: number): number {
    return this.word(set, 0);
  }

  haveSameGroups(a: number, b: number): boolean {
    for (let at = 0; at < this.grouped.length; at++)
      if (((this.word(a, at) ^ this.word(b, at)) & this.grouped[at]) !== 0) return false;
    return true;
  }

  private word(set: number, at: number): number {
    return at < this.words[set] ? this.words[set + 1 + at] : 0;
  }

  private copy(set: number, leastLength: number): number {
    const made = this.used;
    const length = Math.max(leastLength, this.words[set]);
    this.used += 1 + length;
    if (this.used > this.words.length) this.words = this.memory.grow(this.words, this.used);
    const { words } = this;
    for (let at = words[set]; at > 0; at--) words[made + at] = words[set + at];
    words[made] = length;
    return made;
  }
}
