import type { Sets } from "../../states/sets.js";
import { FALSE, literalOf, raises, TRUE, variableOf } from "../../task/literal.js";
import type { Work } from "../../work.js";
import type { Passage } from "../regions/regions.js";
import { type Case, caseWithNoWay } from "./cases.js";
import type { CoinMasks } from "./coin-masks.js";
import type { DeadEnds, Risk } from "./dead-ends.js";
import type { Oracle } from "./safety.js";
import { type Cells, listOf, type Way } from "./ways.js";

/**
 * Proves a state safe whatever the cells that are not tracked. It needs one way through the goals that
 * are at risk, since the hero is known to reach the others from any state that may follow.
 */
export class SureSafety implements Oracle {
  readonly cells = new Set<number>();
  /** By the tracked cells that are smashed, and the coins at risk that are left. */
  private readonly safeRegions = new Map<string, Set<number>>();
  private readonly coinsAtRisk: bigint;
  /** What the last proof to fail did not cover. */
  private doubt?: Case;

  constructor(
    private readonly deadEnds: DeadEnds,
    private readonly sets: Sets,
    private readonly coins: CoinMasks,
  ) {
    this.coinsAtRisk = coins.of(deadEnds.risks.flatMap(({ coin }) => coin ?? []));
  }

  *isSafe(place: number, set: number, coinsLeft: bigint): Work<boolean> {
    const { deadEnds, sets, coins, safeRegions } = this;
    const { regions } = deadEnds;
    const [region, left] = [regions.of[place], coinsLeft & this.coinsAtRisk];
    const key = `${set} ${left.toString(32)}`;
    const safe = safeRegions.get(key) ?? new Set<number>();
    if (safe.has(region)) return true;
    const isLeft = ({ coin }: Risk): boolean => !coin || (left & coins.of([coin])) !== 0n;
    const risks = deadEnds.risks.filter(isLeft);
    let cells: Cells | undefined;
    for (const cell of this.cells)
      cells = { literal: literalOf(cell, sets.has(set, cell) ? TRUE : FALSE), older: cells };
    const doubt = yield* caseWithNoWay(regions, { region, cells }, (first) =>
      this.wayThrough(first, risks, safe),
    );
    if (doubt) this.doubt = doubt;
    else {
      regions.memory.charge(safe.size === 0 ? 300 + coins.bytes : 30);
      safeRegions.set(key, safe.add(region));
    }
    return !doubt;
  }

  coinsThatMatter(_place: number, _set: number, coins: bigint): bigint {
    return coins & this.coinsAtRisk;
  }

  /** Tracks some more cells, by default those of the last doubt. Returns whether any is new. */
  refine(cells = Array.from(listOf(this.doubt?.cells), (it) => variableOf(it.literal))): boolean {
    const { size } = this.cells;
    for (const cell of cells) this.cells.add(cell);
    this.safeRegions.clear();
    return this.cells.size > size;
  }

  /** A way to a safe region that changes no tracked cell, or else one through each risk in turn. */
  private *wayThrough(
    first: Way,
    risks: readonly Risk[],
    safe: ReadonlySet<number>,
  ): Work<Way | undefined> {
    const { deadEnds, cells } = this;
    const allows = ({ literals }: Passage): boolean =>
      !literals.some((it) => raises(it) && cells.has(variableOf(it)));
    const isLast = ({ to }: Passage): boolean => safe.has(to) || deadEnds.safe.has(to);
    if (risks.length === 0) return first;
    const short = safe.size > 0 && (yield* deadEnds.ways.find(first, { isLast, allows }));
    if (short) return short;
    let way: Way | undefined = first;
    for (const { passages } of risks) {
      if (!way || deadEnds.safe.has(way.region)) break;
      way = yield* deadEnds.ways.find(way, {
        isLast: (it) => passages.has(it) || deadEnds.safe.has(it.to),
      });
    }
    return way;
  }
}
