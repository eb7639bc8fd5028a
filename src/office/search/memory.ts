/** Thrown inside a search when a store may not grow. The search then ends as `unknown`. */
export class OutOfMemory extends Error {}

const USUAL_LIMIT = 2 ** 31;

/** Stores hold indices into each other as 32-bit numbers. */
const MOST_STORE_BYTES = 2 ** 32;

type Store = Int32Array | Float64Array;

/** The one byte budget that all the stores of a search are charged to before they grow. */
export class Memory {
  private used = 0;

  constructor(private readonly limit = USUAL_LIMIT) {}

  ints(length: number): Int32Array {
    return this.allocate(length * 4, () => new Int32Array(length));
  }

  floats(length: number): Float64Array {
    return this.allocate(length * 8, () => new Float64Array(length));
  }

  /** A copy of `store` with room for at least `length` numbers. The new ones are 0. */
  grow<S extends Store>(store: S, length: number): S {
    const size = Math.max(length, store.length * 2);
    const grown = store instanceof Int32Array ? this.ints(size) : this.floats(size);
    grown.set(store);
    this.release(store);
    return grown as S;
  }

  release(...stores: Store[]): void {
    for (const store of stores) this.used -= store.byteLength;
  }

  private allocate<S extends Store>(bytes: number, make: () => S): S {
    if (this.used + bytes > this.limit || bytes > MOST_STORE_BYTES) throw new OutOfMemory();
    try {
      const store = make();
      this.used += bytes;
      return store;
    } catch {
      throw new OutOfMemory();
    }
  }
}
