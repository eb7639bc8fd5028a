/** The inputs of a network, written one after another. */
export class Features {
  readonly values: Float32Array;
  /** The index of the next to be written. */
  at = 0;

  constructor(count: number) {
    this.values = new Float32Array(count);
  }

  put(value: number): void {
    this.values[this.at++] = value;
  }

  flag(holds: boolean): void {
    this.values[this.at++] = holds ? 1 : 0;
  }

  /** Squashes a count from 0 up into 0 to 1. It gives a half at `scale`. */
  count(count: number, scale: number): void {
    this.values[this.at++] = count / (count + scale);
  }

  /** Turns a distance into a nearness: 1 at 1, and a half at `scale` beyond. 0 means none, and gives 0. */
  near(distance: number, scale: number): void {
    this.values[this.at++] = distance > 0 ? scale / (distance - 1 + scale) : 0;
  }

  /** Writes so many zeros. */
  skip(count: number): void {
    for (const end = this.at + count; this.at < end; this.at++) this.values[this.at] = 0;
  }

  /** Two values that a mirror would swap, the greater first. */
  pair(left: number, right: number): void {
    this.put(Math.max(left, right));
    this.put(Math.min(left, right));
  }
}
