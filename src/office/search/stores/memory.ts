/** Thrown inside a search when a store may not grow. The search then ends as `unknown`. */
export class OutOfMemory extends Error {}

const USUAL_LIMIT = 2 ** 31;

/** Stores hold indices into each other as 32-bit numbers. */
const MOST_STORE_BYTES = 2 ** 32;

/** Small stores are cut from slabs: on a small map, a buffer for each costs more than the search. */
const SLAB_BYTES = 2 ** 15;

type Store = Int32Array | Float64Array;

/** The one byte budget that all the stores of a search are charged to before they grow. */
export class Memory {
  private used = 0;
  private slab = new ArrayBuffer(0);
  private slabUsed = 0;

  constructor(private readonly limit = USUAL_LIMIT) {}

  /** How many more bytes may be allocated. */
  get spare(): number {
    return this.limit - this.used;
  }

  ints(length: number): Int32Array {
    const { buffer, offset } = this.allocate(length * 4);
    return new Int32Array(buffer, offset, length);
  }

  floats(length: number): Float64Array {
    const { buffer, offset } = this.allocate(length * 8);
    return new Float64Array(buffer, offset, length);
  }

  /** A copy of `store`, twice as long or `length` long if that is more. The new numbers are 0. */
  grow<S extends Store>(store: S, length = 0): S {
    const size = Math.max(length, store.length * 2);
    const grown = store instanceof Int32Array ? this.ints(size) : this.floats(size);
    grown.set(store);
    this.release(store);
    return grown as S;
  }

  /** Charges for objects on the heap, which stay until the search ends. */
  charge(bytes: number): void {
    if (this.used + bytes > this.limit) throw new OutOfMemory();
    this.used += bytes;
  }

  release(...stores: Store[]): void {
    for (const store of stores) this.used -= store.byteLength;
  }

  private allocate(bytes: number): { buffer: ArrayBuffer; offset: number } {
    if (bytes > MOST_STORE_BYTES) throw new OutOfMemory();
    this.charge(bytes);
    if (bytes > SLAB_BYTES / 4) return { buffer: newBuffer(bytes), offset: 0 };
    if (this.slabUsed + bytes > this.slab.byteLength) {
      this.slab = newBuffer(SLAB_BYTES);
      this.slabUsed = 0;
    }
    const offset = this.slabUsed;
    this.slabUsed += Math.ceil(bytes / 8) * 8;
    return { buffer: this.slab, offset };
  }
}

function newBuffer(bytes: number): ArrayBuffer {
  try {
    return new ArrayBuffer(bytes);
  } catch {
    throw new OutOfMemory();
  }
}
