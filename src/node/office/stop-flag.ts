/** An abort signal that reaches threads, as a number in shared memory. */

export function stopFlagOf(signal: AbortSignal): Int32Array {
  const flag = new Int32Array(new SharedArrayBuffer(4));
  signal.addEventListener("abort", () => Atomics.store(flag, 0, 1));
  return flag;
}

export function signalOf(flag: Int32Array): { readonly aborted: boolean } {
  return {
    get aborted() {
      return Atomics.load(flag, 0) === 1;
    },
  };
}
