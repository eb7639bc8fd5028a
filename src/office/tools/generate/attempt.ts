import type { Search } from "../../search/search.js";

/** Work that pauses now and then, so that its caller can stop it. */
export type Attempt<Result> = Generator<undefined, Result>;

const WORK_PER_PAUSE = 4000;

/**
 * Advances a search until it ends, `enough` holds, or `work` is spent. Counting work and not time
 * makes a seed give the same map on every machine.
 */
export function* pursue<Result extends { readonly status: string }>(
  search: Search<Result>,
  work: number,
  enough: (result: Result) => boolean = () => false,
): Attempt<Result> {
  for (let spent = WORK_PER_PAUSE; ; spent += WORK_PER_PAUSE) {
    const result = search.advance(WORK_PER_PAUSE);
    yield;
    if (result.status !== "searching" || enough(result) || spent >= work) return result;
  }
}
