import { settingOf } from "../../../rules/map.js";
import { raises, takes, variableOf } from "../../task/literal.js";
import { DEAD, END, START } from "../../task/task.js";
import type { Work } from "../../work.js";
import type { Passage, Regions } from "../regions/regions.js";
import { type Case, caseWithNoWay, historyOf } from "./cases.js";
import { listOf, passagesOf, type Way, Ways } from "./ways.js";

/** Which states can be softlocks: those at a place where the hero may stand, or else all. */
export interface Footing {
  readonly mayStand: (place: number) => boolean;
  /** Whichever cells are smashed. */
  readonly surelyStands: (place: number) => boolean;
}

/** Is given the edges of a way from the start, and says whether it is proven to end in a softlock. */
export type Confirms = (edges: readonly number[]) => Work<boolean>;

/** A goal that the hero is not proven to reach from every state. */
export type Risk = Pick<Goal, "passages" | "coin">;

/** Something that the hero must be able to do, unless the hero can die. */
class Goal {
  /** The regions from which the hero is proven able to, in every state in which it is still to be done. */
  readonly won = new Set<number>();
  /** The regions for which that proof has failed, each with the case that it failed on. */
  readonly doubts = new Map<number, Case>();
  isWonEverywhere = false;

  /** With no passages, the goal is to get to a region that is won. */
  constructor(
    readonly passages: ReadonlySet<Passage> = new Set(),
    readonly coin?: number,
  ) {}
}

/** For each goal, at how many regions to try for a softlock. */
const MOST_ATTEMPTS = 20;

/** The task has no keys, so all that a passage only takes is coins. */
function isFree({ literals }: Passage): boolean {
  return literals.every(takes);
}

/**
 * Rules out softlocks, or finds one, without a visit to each state.
 *
 * **One coin at a time.** There is no softlock if, in every state that can be reached, the hero can die
 * or else take any one coin that is left, and can get to the end. For that leads to another such state
 * with fewer coins. So no order of coins needs to be found, and no set of coins to be stored.
 *
 * **One region at a time,** backward from the goal. A region is won if it has a way to a won one whichever
 * cells are smashed. A case with no way tells which cells to smash for a softlock.
 */
export class DeadEnds {
  /** Whether a proof has failed. If none has when the search ends, there is no softlock. */
  isInDoubt = false;
  /** The coins at risk, the nearest first, and then the end if it is at risk. A hero who gets through those can finish. */
  readonly risks: Risk[] = [];
  readonly ways: Ways;
  /** The regions that are won whatever the goal. */
  safe: ReadonlySet<number> = new Set();
  /** Once it is known: the regions that lead to one in which the hero may be stuck. */
  private atRisk?: ReadonlySet<number>;
  /** Regions to which the hero can always get. A goal that is won from one is won everywhere. */
  private homes: ReadonlyMap<number, unknown> = new Map();

  constructor(
    readonly regions: Regions,
    readonly footing: Footing,
  ) {
    this.ways = new Ways(regions);
  }

  /** False proves that no softlock lies at a place or beyond it. */
  isAtRisk(place: number): boolean {
    return this.atRisk?.has(this.regions.of[place]) ?? true;
  }

  /** Lists the risks, and tries to bring about a softlock from each. */
  *search(confirms: Confirms): Work {
    const { task, places, of, into } = this.regions;
    const hasCoins = task.goals.length > 0;
    const anyEnd = new Goal(new Set([...into[DEAD], ...(hasCoins ? [] : into[END])]));
    yield* this.spread(anyEnd, anyEnd.passages);
    this.safe = anyEnd.won.add(DEAD);
    const unsafe = [...places.keys()].filter((it) => it >= START && !this.safe.has(it));
    this.atRisk = this.regions.leadingTo(unsafe);
    if (!this.atRisk.has(of[START])) return;
    const goals = hasCoins ? this.goals(yield* this.findLandings()) : [anyEnd];
    if (hasCoins) yield* this.findHomes(unsafe);
    let end: Risk | undefined;
    for (const goal of goals) {
      const risk = { passages: goal.passages, coin: goal.coin };
      let attempts = 0;
      yield* this.spread(goal, goal.passages);
      for (const region of this.regionsBefore(goal)) {
        const doubt = yield* this.doubtAt(goal, region);
        if (!doubt) continue;
        this.isInDoubt = true;
        if (++attempts > MOST_ATTEMPTS || (yield* this.bringAbout(doubt, confirms))) break;
      }
      // The end comes after every coin, so if it is at risk a way to it must take them all.
      if (attempts > 0 && !goal.coin) end = risk;
      else if (attempts > 0 || end) this.risks.push(risk);
    }
    if (end) this.risks.push(end);
  }

  /** Tries the largest region, and with it all that it freely leads to. */
  private *findHomes(unsafe: readonly number[]): Work {
    const { regions } = this;
    const { places, into } = regions;
    const home = unsafe.reduce((a, b) => (places[b].length > places[a].length ? b : a));
    const goal = new Goal();
    goal.won.add(home);
    yield* this.spread(goal, into[home]);
    for (const region of this.regionsBefore(goal)) if (yield* this.doubtAt(goal, region)) return;
    this.homes = regions.flood(home, isFree);
  }

  /** The regions from which the hero can always come to stand. */
  private *findLandings(): Work<ReadonlySet<number>> {
    const { places, into } = this.regions;
    const goal = new Goal();
    for (const [region, members] of places.entries())
      if (members.some(this.footing.surelyStands)) goal.won.add(region);
    yield* this.spread(
      goal,
      [...goal.won].flatMap((it) => into[it]),
    );
    return goal.won;
  }

  /**
   * The end, and then each coin, the nearest first. To take a coin counts only if the hero can land
   * afterwards, since nothing is proven of a state in the air.
   */
  private *goals(lands: ReadonlySet<number>): Generator<Goal> {
    const { regions } = this;
    const { task, into, out } = regions;
    if (!settingOf(task.map).endsWithLastCoin) yield new Goal(new Set(into[END]));
    const taking = new Map<number, Set<Passage>>();
    for (const region of regions.flood(regions.of[START], () => true).keys()) {
      for (const passage of out[region].filter(({ to }) => lands.has(to) || this.safe.has(to)))
        for (const coin of passage.literals.filter(takes).map(variableOf))
          taking.set(coin, (taking.get(coin) ?? new Set<Passage>()).add(passage));
    }
    for (const coin of new Set([...taking.keys(), ...task.goals]))
      yield new Goal(taking.get(coin), coin);
  }

  /** Where the hero may stand before reaching a goal, the nearest first, for as long as that matters. */
  private *regionsBefore(goal: Goal): Generator<number> {
    const { regions, footing } = this;
    if (goal.isWonEverywhere) return;
    for (const region of regions.flood(regions.of[START], (it) => !goal.passages.has(it)).keys())
      if (!goal.isWonEverywhere && regions.places[region].some(footing.mayStand)) yield region;
  }

  private isWon(goal: Goal, region: number): boolean {
    return goal.won.has(region) || this.safe.has(region);
  }

  private *doubtAt(goal: Goal, region: number): Work<Case | undefined> {
    yield 0.2;
    if (this.isWon(goal, region)) return undefined;
    const doubt = goal.doubts.get(region) ?? (yield* this.caseWithNoWay(goal, region));
    if (doubt) return doubt;
    goal.won.add(region);
    yield* this.spread(goal, this.regions.into[region]);
    return undefined;
  }

  /** Wins regions backward from passages that win. It splits into cases only when no free passage is left. */
  private *spread(goal: Goal, winning: Iterable<Passage>): Work {
    const { into } = this.regions;
    const [fresh, unsure] = [[winning], new Set<number>()];
    const win = (region: number): void => {
      goal.won.add(region);
      goal.isWonEverywhere ||= this.homes.has(region);
      fresh.push(into[region]);
    };
    for (const nearest = unsure.values(); !goal.isWonEverywhere;) {
      for (const passages of fresh) {
        let count = 0;
        for (const passage of goal.isWonEverywhere ? [] : passages) {
          count++;
          if (this.isWon(goal, passage.from)) continue;
          if (isFree(passage)) win(passage.from);
          else unsure.add(passage.from);
        }
        yield count / 8;
      }
      fresh.length = 0;
      const { done, value: region } = nearest.next();
      if (done || goal.isWonEverywhere) return;
      if (this.isWon(goal, region) || goal.doubts.has(region)) continue;
      const doubt = yield* this.caseWithNoWay(goal, region);
      if (doubt) goal.doubts.set(region, doubt);
      else win(region);
    }
  }

  /** Undefined proves that the region is won. */
  private caseWithNoWay(goal: Goal, region: number): Work<Case | undefined> {
    const isLast = (it: Passage): boolean => goal.passages.has(it) || this.isWon(goal, it.to);
    return caseWithNoWay(this.regions, { region, untaken: goal.passages }, (first) =>
      this.ways.find(first, { isLast }),
    );
  }

  /** Smashes what is open in a case, the nearest first, and then goes to the region. Either may end in a softlock. */
  private *bringAbout(doubt: Case, confirms: Confirms): Work<boolean> {
    const { regions, ways, footing } = this;
    const { allows, toSmash } = historyOf(doubt);
    const { region } = doubt;
    const errand = { allows, isFresh: true };
    function* isStuck(way: Way): Work<boolean> {
      const edges = yield* regions.edgesAlong(passagesOf(way));
      const last = edges.length > 0 ? regions.task.target(edges[edges.length - 1]) : START;
      if (footing.mayStand(last)) return yield* confirms(edges);
      const floor = regions.places[way.region].find(footing.mayStand);
      return yield* confirms(yield* regions.edgesAlong(passagesOf(way), floor));
    }
    const isLast = ({ literals }: Passage): boolean =>
      literals.some((it) => raises(it) && toSmash.has(variableOf(it)));
    let way: Way = { region: regions.of[START], guesses: 0 };
    for (let next; toSmash.size > 0 && (next = yield* ways.find(way, { ...errand, isLast }));) {
      way = next;
      for (const { literal } of listOf(way.cells)) toSmash.delete(variableOf(literal));
    }
    if (yield* isStuck(way)) return true;
    if (way.region === region) return false;
    const there = yield* ways.find(way, { ...errand, isLast: ({ to }) => to === region });
    return there !== undefined && (yield* isStuck(there));
  }
}
