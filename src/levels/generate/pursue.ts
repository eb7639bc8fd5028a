import { OutOfMemory } from "../search/stores/memory.js";
import type { Search } from "../search/search.js";
import type { Work } from "../search/work.js";

const WORK_PER_PAUSE = 4000;

/**
 * Advances a search until it ends, `enough` holds, or `work` is spent. Counting work and not time
 * makes a seed give the same map on every machine. For the same reason, running out of memory
 * throws: skipping that map would make the result depend on the machine.
 */
export function* pursue<Result extends { readonly status: string }>(
  search: Search<Result>,
  work: number,
  enough: (result: Result) => boolean = () => false,
): Work<Result> {
  for (let spent = WORK_PER_PAUSE; ; spent += WORK_PER_PAUSE) {
    const result = search.advance(WORK_PER_PAUSE);
    yield WORK_PER_PAUSE;
    if (enough(result)) return result;
    if (result.status === "unknown") throw new OutOfMemory();
    if (result.status !== "searching" || spent >= work) return result;
  }
}
