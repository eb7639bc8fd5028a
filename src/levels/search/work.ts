/** Work that can pause, and the one way in which several pieces of it share the time. */

/** It yields how many units it has done since it last did. A unit is about a microsecond. */
export type Work<Result = void> = Generator<number, Result, undefined>;

/** About how many units are done between pauses. */
export const SLICE = 500;

/** Runs work until it ends, or until `isOver` holds after a slice. Then the result is undefined. */
export function* until<Result>(
  isOver: (unitsDone: number) => boolean,
  work: Work<Result | undefined>,
): Work<Result | undefined> {
  try {
    for (let done = 0; !isOver(done);) {
      const slice = work.next();
      if (slice.done) return slice.value;
      done += slice.value;
      yield slice.value;
    }
    return undefined;
  } finally {
    work.return(undefined);
  }
}

export function within<Result>(units: number, work: Work<Result>): Work<Result | undefined> {
  return until((done) => done >= units, work);
}

export interface Turn {
  readonly work: Work<unknown>;
  /** Its share of the time, against the others' shares. With 0 it waits. */
  readonly share: () => number;
  /** How far ahead of the others it may get when it stops waiting. If negative, it waits that much longer. */
  readonly lead?: number;
}

/**
 * Stride scheduling. Each piece of work has a clock that runs more slowly the greater its share, and
 * the one whose clock is furthest behind gets the next slice. It ends when all have ended or wait.
 */
export function* inTurns(turns: readonly Turn[]): Work {
  const entries = turns.map((turn) => ({ turn, clock: -(turn.lead ?? 0), share: 0 }));
  for (let now = 0; ;) {
    let next: (typeof entries)[number] | undefined;
    for (const entry of entries) {
      entry.share = entry.turn.share();
      if (entry.share === 0) entry.clock = now - (entry.turn.lead ?? 0);
      else if (!next || entry.clock < next.clock) next = entry;
    }
    if (!next) return;
    now = Math.max(now, next.clock);
    const slice = next.turn.work.next();
    if (slice.done) entries.splice(entries.indexOf(next), 1);
    else next.clock += slice.value / next.share;
    yield slice.done ? 0 : slice.value;
  }
}
