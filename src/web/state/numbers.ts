export interface Size {
  readonly width: number;
  readonly height: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function mix(from: number, to: number, part: number): number {
  return from + (to - from) * part;
}

/** Eases 0 to 1 in and out. */
export function smooth(part: number): number {
  const t = clamp(part, 0, 1);
  return t * t * (3 - 2 * t);
}

/** Looks random from 0 to 1, but is fixed by its arguments, so scenery and debris hold still. */
export function scatter(a: number, b: number): number {
  let hash = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 7, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}
