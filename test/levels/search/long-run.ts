/** Holds the solver against another search on many quarries: `npm run script -- test/levels/search/long-run.ts COUNT FIRST_SEED`. */
import { tryQuarry } from "./quarries.js";

const [count = 100_000, first = 0] = process.argv.slice(2).map(Number);
const counts = new Map<string, number>();
for (let seed = first; seed < first + count; seed++) {
  const { status, isExact, fault } = tryQuarry(seed);
  const key = fault ? "disagreements" : `${status}, ${isExact ? "by plain search" : "by beam"}`;
  counts.set(key, (counts.get(key) ?? 0) + 1);
  if (fault) console.log(fault);
}
console.log(Object.fromEntries([...counts].sort()));
process.exitCode = counts.has("disagreements") ? 1 : 0;
