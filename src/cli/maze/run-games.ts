import { describeSetup } from "../../maze/formats/setup.js";
import { isOutOfTime, type Judging } from "../../maze/judging/judge.js";
import { seedsOf, setupOf, sizeOf } from "../../maze/judging/run.js";
import { judgeAgent, type PoolOptions } from "../../agents/judging/pool.js";
import type { AgentCommand } from "../../agents/agent-lookup.js";
import { Progress } from "./output/progress.js";
import { noteAbove } from "./output/status-line.js";
import { describeFault, GIVEN_UP } from "./output/summary.js";

/** An agent that breaks in every other game would bury the totals under its messages. */
const FAULTS_SHOWN = 10;

export interface Games extends Omit<Judging, "seeds"> {
  /** Names the agent when there are several. */
  readonly label?: string;
  /** Whether the caller reports broken games itself. */
  readonly quiet?: boolean;
  /** The seeds to play and their number, if not the whole run. */
  readonly part?: { readonly seeds: Iterable<number>; readonly size: number };
}

/** Judges an agent, showing a progress bar and a message for each broken game. */
export async function runGames(
  command: AgentCommand,
  options: PoolOptions,
  games: Games,
): Promise<boolean> {
  const { run, label, part = { seeds: seedsOf(run), size: sizeOf(run) } } = games;
  const progress = new Progress(label ?? "Judging", part.size);
  const say = (text: string): void => {
    if (!games.quiet) noteAbove(label ? `${label}: ${text}` : text);
  };
  let faults = 0;
  let whyEnded = GIVEN_UP;
  try {
    const finished = await judgeAgent(
      command,
      { keepErrors: games.keepReplies, ...options },
      {
        ...games,
        seeds: part.seeds,
        onGame(seed, game) {
          games.onGame(seed, game);
          progress.advance();
          if (isOutOfTime(game))
            whyEnded = "The total time is over (--total-time), which ends the run.";
          if (game.fault === undefined || ++faults > FAULTS_SHOWN + 1) return;
          const setup = games.setupFor?.(seed) ?? setupOf(run, seed);
          const message = describeFault(describeSetup(setup), game.fault);
          say(faults > FAULTS_SHOWN ? "Further broken games are only counted." : message);
        },
      },
    );
    if (!finished) say(whyEnded);
    return finished;
  } finally {
    progress.stop();
  }
}
