/** The inputs of a network, written one after another. */
export class Features {
  readonly values: Float64Array;
  /** The index of the next to be written. */
  at = 0;

  constructor(count: number) {
    this.values = new Float64Array(count);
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

  /** Two values that a mirror would swap, the greater first. */
  pair(left: number, right: number): void {
    this.put(Math.max(left, right));
    this.put(Math.min(left, right));
  }
}
