/** A test case of the maze as a contest problem: a line `COUNT ESCAPES MOVES`, then the mazes. */
import { fromSource, InputError } from "../../base/errors.js";
import { splitLines } from "../../base/text.js";
import { generateMaze } from "../rules/generate.js";
import { makeParameters, type Parameters, parseParameters } from "../rules/parameters.js";

export interface ContestCase {
  /** To be accepted takes at least `escapes` escapes within `moves` moves in all. */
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
