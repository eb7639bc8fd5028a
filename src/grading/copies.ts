/** Finds copies and near copies of this package's agents, and lets improvements on them pass. */
import { setImmediate as afterEvents } from "node:timers/promises";
import { MAX_SEED } from "../base/random.js";
import type { Judging } from "../maze/judging/judge.js";
import type { Run } from "../maze/judging/run.js";
import { comparePairs, type Difference } from "../maze/judging/statistics.js";
import type { Result } from "../maze/rules/result.js";
import { hasStarterCode } from "../agents/launch/recipe/starters.js";
import type { WorkFile } from "../agents/launch/work/work.js";
import { hasEarlierEscape2 } from "./earlier-agents.js";
import { playsJustAs, playsMuchAs, transcriptOf } from "./likeness.js";
import type { Performance } from "./performance.js";
import { playReference, REFERENCES, STARTER, STRONGEST } from "./references.js";

/** A small improvement shows only over many games, so a suspect plays this many however short the run. */
const GAMES_PAIRED = 500;
/** No more are needed once it has ended this many games, and all, just as the original does. */
const GAMES_ALIKE = 30;
/** A gain must be this many 95% margins, about three standard errors, so that luck seldom clears a copy. */
const MARGINS = 1.5;

export class Copies {
  private readonly results = new Map<string, Promise<Result[]>>();
  private readonly seeds: readonly number[];

  constructor(private readonly run: Run) {
    const length = Math.min(Math.max(run.mazes, GAMES_PAIRED), 4 * GAMES_PAIRED);
    this.seeds = Array.from({ length }, (_, offset) => (run.seed + offset) % (MAX_SEED + 1));
  }

  /** The reference that an agent is a copy of, if any. `play` has the agent play more games. */
  async originalOf(
    { firstGames, results }: Performance,
    practice: Performance,
    sources: readonly WorkFile[],
    play: (judging: Judging) => Promise<unknown>,
  ): Promise<string | undefined> {
    if (hasEarlierEscape2(sources)) return STRONGEST;
    const { run, seeds } = this;
    const transcripts = [...firstGames, ...practice.firstGames].map(transcriptOf);
    for (const [name, newAgent] of REFERENCES) {
      await afterEvents();
      if (name === STRONGEST && playsMuchAs(newAgent, transcripts)) return name;
      const isSameCode = name === STARTER && hasStarterCode(sources);
      if (name === STRONGEST || !(isSameCode || playsJustAs(newAgent, transcripts))) continue;
      const games = this.results.get(name) ?? playReference(newAgent, { run, seeds });
      this.results.set(name, games);
      const original = await games;
      // The last game may have been cut short by the limit on moves.
      const own = results.slice(0, -1);
      const isSame = own.every((game, at) => game.moves === (original[at] ?? game).moves);
      if (isSame && (isSameCode || own.length >= GAMES_ALIKE)) return name;
      const rest = seeds.slice(own.length, GAMES_PAIRED);
      await play({ run, seeds: rest, onGame: (_, game) => own.push(game) });
      return isBetter(own, original) ? undefined : name;
    }
    return undefined;
  }
}

/** Whether, on the same mazes, an agent clearly escapes more often, or else as often in fewer moves. */
function isBetter(own: readonly Result[], original: readonly Result[]): boolean {
  const pairs = own.slice(0, original.length).map((game, at) => [game, original[at]] as const);
  const { escapes, moves } = comparePairs(pairs);
  const isClear = ({ mean, low }: Difference, sign: number): boolean =>
    sign * mean > MARGINS * (mean - low);
  return isClear(escapes, 1) || (moves !== null && isClear(moves, -1) && escapes.high >= 0);
}
