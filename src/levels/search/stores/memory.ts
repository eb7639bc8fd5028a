import type { Work } from "../work.js";

/** Thrown inside a search when a store may not grow. */
export class OutOfMemory extends Error {}

const USUAL_LIMIT = 2 ** 31;

/** Stores hold indices into each other as 32-bit numbers. */
const MOST_STORE_BYTES = 2 ** 32;

/** Small stores are cut from slabs: on a small map, a buffer for each costs more than the search. */
const SLAB_BYTES = 2 ** 15;

type Store = Int32Array | Float64Array;

/** A byte budget that stores are charged to before they grow. A part of one is charged to it too. */
export class Memory {
  private used = 0;
  private readonly slab: { buffer: ArrayBuffer; used: number };

  constructor(
    private readonly limit = USUAL_LIMIT,
    private readonly whole?: Memory,
  ) {
    this.slab = whole?.slab ?? { buffer: new ArrayBuffer(0), used: 0 };
  }

  /** How many more bytes may be allocated. */
  get spare(): number {
    return Math.min(this.limit - this.used, this.whole?.spare ?? Infinity);
  }

  /** A budget for stores that are freed together. */
  part(limit = Infinity): Memory {
    return new Memory(limit, this);
  }

  /** Runs work in a part, which is freed when the work ends or is given up. */
  *lend<Result>(work: (part: Memory) => Work<Result>, limit?: number): Work<Result> {
    const part = this.part(limit);
    try {
      return yield* work(part);
    } finally {
      part.free();
    }
  }

  free(): void {
    this.count(-this.used);
  }

  ints(length: number): Int32Array {
    const { buffer, offset } = this.allocate(length * 4);
    return new Int32Array(buffer, offset, length);
  }

  floats(length: number): Float64Array {
    const { buffer, offset } = this.allocate(length * 8);
    return new Float64Array(buffer, offset, length);
  }

  /** A copy of `store`, `factor` times as long or `length` long if that is more. The new numbers are 0. */
  grow<S extends Store>(store: S, length = 0, factor = 2): S {
    const size = Math.max(length, store.length * factor);
    const grown = store instanceof Int32Array ? this.ints(size) : this.floats(size);
    grown.set(store);
    this.release(store);
    return grown as S;
  }

  /** Also for objects on the heap. */
  charge(bytes: number): void {
    if (bytes > this.spare) throw new OutOfMemory();
    this.count(bytes);
  }

  release(...stores: Store[]): void {
    for (const store of stores) this.count(-store.byteLength);
  }

  private count(bytes: number): void {
    this.used += bytes;
    this.whole?.count(bytes);
  }

  private allocate(bytes: number): { buffer: ArrayBuffer; offset: number } {
    const { slab } = this;
    if (bytes > MOST_STORE_BYTES) throw new OutOfMemory();
    this.charge(bytes);
    if (bytes > SLAB_BYTES / 4) return { buffer: newBuffer(bytes), offset: 0 };
    if (slab.used + bytes > slab.buffer.byteLength) {
      slab.buffer = newBuffer(SLAB_BYTES);
      slab.used = 0;
    }
    const offset = slab.used;
    slab.used += Math.ceil(bytes / 8) * 8;
    return { buffer: slab.buffer, offset };
  }
}

function newBuffer(bytes: number): ArrayBuffer {
  try {
    return new ArrayBuffer(bytes);
  } catch {
    throw new OutOfMemory();
  }
}
