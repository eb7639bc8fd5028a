/** Sets of positions across, as intervals that remember how they were reached. */
import { dominates, type Trail } from "./trail.js";

/** All the positions of the body's left side from `lo` to `hi`, in one frame and with one trail. */
export interface Strand {
  readonly lo: number;
  readonly hi: number;
  readonly trail: Trail;
  /** The height of the feet as the frame began. */
  readonly y: number;
  readonly frame: number;
  /** Each position can be reached from some position of this, a frame earlier. */
  readonly parent: Strand | undefined;
}

export function part(strand: Strand, lo: number, hi: number, trail = strand.trail): Strand {
  if (lo === strand.lo && hi === strand.hi && trail === strand.trail) return strand;
  return { lo, hi, trail, y: strand.y, frame: strand.frame, parent: strand.parent };
}

/** Replaces what lies from `lo` to `hi` by the same with another trail, or by nothing. */
export function split(
  strands: readonly Strand[],
  lo: number,
  hi: number,
  change: (inside: Strand) => Trail | undefined,
): Strand[] {
  const pieces: Strand[] = [];
  for (const strand of strands) {
    if (strand.hi < lo || hi < strand.lo) {
      pieces.push(strand);
      continue;
    }
    const inside = part(strand, Math.max(lo, strand.lo), Math.min(hi, strand.hi));
    const trail = change(inside);
    if (trail === strand.trail) {
      pieces.push(strand);
      continue;
    }
    if (strand.lo < lo) pieces.push(part(strand, strand.lo, lo - 1));
    if (trail) pieces.push(part(inside, inside.lo, inside.hi, trail));
    if (hi < strand.hi) pieces.push(part(strand, hi + 1, strand.hi));
  }
  return pieces;
}

/** Adds a strand to others of the same height and speed. Where two overlap, one that is dominated gives way. */
export function admit(kept: Strand[], strand: Strand, wantsCoins: boolean): void {
  let rest: Strand | undefined = strand;
  for (let at = 0; rest && at < kept.length; at++) {
    const other = kept[at];
    if (other.hi < rest.lo || rest.hi < other.lo) continue;
    const isWider =
      rest.lo <= other.lo && other.hi <= rest.hi && rest.hi - rest.lo > other.hi - other.lo;
    if (
      dominates(other.trail, rest.trail, wantsCoins) &&
      !(isWider && dominates(rest.trail, other.trail, wantsCoins))
    )
      rest = beside(rest, other);
    else if (dominates(rest.trail, other.trail, wantsCoins)) {
      const left = beside(other, rest);
      if (left) kept[at] = left;
      else kept.splice(at--, 1);
    }
  }
  if (rest) kept.push(rest);
}

/** What is left of a strand without another that overlaps it. It is never cut in two. */
function beside(strand: Strand, other: Strand): Strand | undefined {
  const lo = other.lo <= strand.lo ? other.hi + 1 : strand.lo;
  const hi = other.hi >= strand.hi ? other.lo - 1 : strand.hi;
  return lo > hi ? undefined : part(strand, lo, hi);
}

export function clamp(value: number, lo: number, hi: number): number {
  return Math.max(lo, Math.min(hi, value));
}

const [lows, highs]: number[][] = [[], []];

/** For each frame, the positions from which the last frame can end at `x`. The next call overwrites them. */
export function corridorTo(
  last: Strand,
  x: number,
  step: number,
): { lows: number[]; highs: number[]; first: Strand } {
  while (lows.length <= last.frame) highs[lows.push(0) - 1] = 0;
  for (let strand = last, lo = x, hi = x; ; strand = strand.parent) {
    lo = (lows[strand.frame] = Math.max(lo, strand.lo)) - step;
    hi = (highs[strand.frame] = Math.min(hi, strand.hi)) + step;
    if (!strand.parent) return { lows, highs, first: strand };
  }
}
