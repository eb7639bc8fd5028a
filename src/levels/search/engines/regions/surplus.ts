import { countOf, type Name } from "../../task/keys.js";
import { literalOf, raises, sets, takes, TRUE, variableOf } from "../../task/literal.js";
import { DEAD, END, START } from "../../task/task.js";
import type { Work } from "../../work.js";
import type { Harm } from "./harm.js";
import type { Passage, Regions } from "./regions.js";

/**
 * Whether the hero can fetch a key for one more lock whichever locks were opened, until a way out is
 * open. The task must have no switch, and every move in it must be one that can be undone.
 *
 * Each key is credited to the start, or to one lock whose opening surely brings it within reach. A lock
 * is opened only after the locks that dominate it. So the fewest keys that can be left is a closure of
 * least weight in the dominator tree, which one pass from the leaves finds.
 */
export function* hasSurplus(regions: Regions, harm: Harm): Work<boolean> {
  for (const name of regions.keys.names.values())
    if (name.locks.length > 0 && (yield* fewestLeft(regions, harm, name)) < 1) return false;
  return true;
}

function* fewestLeft(regions: Regions, { harmless, rivals }: Harm, name: Name): Work<number> {
  const { task, keys } = regions;
  if (!name.locks.every((lock) => rivals.has(lock))) return 0;
  const uncredited = new Set(name.items);
  /** The keys that are in reach from each of these regions while the literal holds. A way out is worth any number. */
  const credit = (starts: readonly number[], literal?: number): number => {
    const isSure = ({ literals }: Passage): boolean =>
      literals.every((it) => (sets(it) ? harmless.has(variableOf(it)) : it === literal));
    const floods = starts.map((start) => regions.flood(start, isSure));
    if (floods.every((it) => it.has(DEAD) || (it.has(END) && task.goals.length === 0)))
      return Infinity;
    const taken = floods.map((flood) =>
      [...flood.keys()]
        .flatMap((region) => regions.out[region].filter(isSure))
        .flatMap(({ literals }) => literals.filter(takes).map(variableOf)),
    );
    return taken[0].filter((key) => taken.every((it) => it.includes(key)) && uncredited.delete(key))
      .length;
  };
  const downward = name.locks
    .map((lock) => ({
      lock,
      above: name.locks.filter((it) => it !== lock && !rivals.get(it)?.includes(lock)),
    }))
    .sort((a, b) => a.above.length - b.above.length);
  let left = countOf(name, keys.initial) + credit([regions.of[START]]);
  const net = new Map<number, number>();
  for (const { lock } of downward) {
    const opening = regions.passages.filter(({ literals }) =>
      literals.some((it) => raises(it) && variableOf(it) === lock),
    );
    net.set(
      lock,
      credit(
        opening.map(({ to }) => to),
        literalOf(lock, TRUE),
      ) - 1,
    );
    yield regions.passages.length;
  }
  for (let last = downward.pop(); last; last = downward.pop()) {
    const { lock, above } = last;
    const parent = downward.findLast((it) => above.includes(it.lock))?.lock;
    const loss = Math.min(0, net.get(lock) as number);
    if (parent === undefined) left += loss;
    else net.set(parent, (net.get(parent) as number) + loss);
  }
  return left;
}
