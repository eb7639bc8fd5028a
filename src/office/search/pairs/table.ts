/** What the table of mutexes and the table of pair costs share. */
import type { Memory } from "../stores/memory.js";

/** Each cell has two bits in a row, one for whole and the next for open. This sets the whole ones. */
export const ALL_WHOLE = 0x55555555;

/** A table grows with the square of the map, so it is made only up to this size. */
const MOST_TABLE_BYTES = 2 ** 26;

export function tableFits(bytes: number, memory: Memory): boolean {
  return bytes <= Math.min(MOST_TABLE_BYTES, memory.spare / 4);
}
