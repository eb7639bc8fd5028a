/**
 * `Math.exp`, `Math.log` and `**` round differently from one engine and processor to the next. These use
 * only operations that IEEE 754 defines to the last bit, so a maze gives the same game everywhere.
 */

/** The argument is reduced by so many halvings, or square roots, before a short series is summed. */
const HALVINGS = 8;
const SHRINK = 1 << HALVINGS;

export function exp(power: number): number {
  const small = power / SHRINK;
  let result = 1 + small * (1 + small / 2);
  for (let left = HALVINGS; left > 0; left--) result *= result;
  return result;
}

export function log(value: number): number {
  let root = value;
  for (let left = HALVINGS; left > 0; left--) root = Math.sqrt(root);
  return (2 * SHRINK * (root - 1)) / (root + 1);
}
