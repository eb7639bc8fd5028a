/** A test case of the maze as a contest problem: a line `COUNT ESCAPES MOVES`, then the mazes. */
import { fromSource, InputError } from "../../base/errors.js";
import { counted, splitLines } from "../../base/text.js";
import { generateMaze } from "../rules/generate.js";
import { makeParameters, type Parameters, parseParameters } from "../rules/parameters.js";
import type { Channel } from "../referee/channel.js";
import { playGame } from "../referee/match.js";
import { mazeCommand } from "../formats/setup.js";
import { NO_GAMES, withGame } from "./statistics.js";

export interface ContestCase {
  /** Accepted is at least `escapes` escapes within `moves` moves in all. */
  readonly escapes: number;
  readonly moves: number;
  readonly mazes: readonly Parameters[];
}

export function makeContestCase({ escapes, moves, mazes }: ContestCase): string {
  return `${[`${mazes.length} ${escapes} ${moves}`, ...mazes.map(makeParameters)].join("\n")}\n`;
}

export function parseContestCase(text: string): ContestCase {
  const [head = "", ...lines] = splitLines(text);
  const [, count, escapes, moves] = (/^(\d+) (\d+) (\d+)$/.exec(head) ?? []).map(Number);
  if (!(count >= 1 && count === lines.length && escapes <= count)) {
    const message = "expected the number of mazes that follow, the escapes required, and the moves";
    throw new InputError("contest-case", message, { line: 1 });
  }
  const mazes = lines.map((line, index) =>
    fromSource(`line ${index + 2}`, () => {
      const parameters = parseParameters(line);
      generateMaze(parameters);
      return parameters;
    }),
  );
  return { escapes, moves, mazes };
}

/** Judges as `j` does, except that a broken game fails at once: a submission cannot be restarted. */
export async function judgeContestCase(
  { escapes, moves, mazes }: ContestCase,
  channel: Channel,
): Promise<{ accepted: boolean; message: string }> {
  let totals = NO_GAMES;
  for (const parameters of mazes) {
    const game = await playGame({ parameters }, channel, { maxMoves: moves - totals.moves + 1 });
    totals = withGame(totals, game);
    const fault = totals.moves > moves ? `the limit of ${moves} moves was passed` : game.fault;
    if (fault === undefined) continue;
    const message = `Maze ${totals.mazes} (${mazeCommand(parameters)}), ${fault}`;
    return { accepted: false, message };
  }
  const reached = `Escaped ${totals.escaped} of ${totals.mazes} in ${counted(totals.moves, "move")}`;
  const message = `${reached}; required: at least ${escapes} within ${moves}`;
  return { accepted: totals.escaped >= escapes, message };
}
