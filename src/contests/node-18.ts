/**
 * Runs first in every program for a contest's machines, which may have Debian 12's Node 18. It adds
 * the copying methods of arrays, which came with Node 20, and refuses any older Node at once. A crash
 * half-way through a test would make DOMjudge disable the problem during the contest.
 */
if (parseInt(process.versions.node) < 18) {
  console.error(`this program needs Node.js 18 or later, not ${process.versions.node}`);
  process.exit(1);
}

type Change = (copy: unknown[], ...args: never[]) => unknown;

const CHANGES: Readonly<Record<string, Change>> = {
  with: (copy, index: number, value: unknown) =>
    (copy[index < 0 ? copy.length + index : index] = value),
  toSorted: (copy, order?: (a: unknown, b: unknown) => number) => copy.sort(order),
  toReversed: (copy) => copy.reverse(),
  toSpliced: (copy, ...args: [number, number]) => copy.splice(...args),
};

const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype) as object;

for (const prototype of [Array.prototype, TYPED_ARRAY]) {
  for (const [name, change] of Object.entries(CHANGES)) {
    if (name in prototype) continue;
    Object.defineProperty(prototype, name, {
      value(this: unknown[], ...args: never[]): unknown[] {
        const copy = this.slice();
        change(copy, ...args);
        return copy;
      },
    });
  }
}
