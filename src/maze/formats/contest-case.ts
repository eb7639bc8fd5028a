/** A test case of the maze as a contest problem: a line `COUNT ESCAPES MOVES [LAYOUT]`, then the mazes. */
import { fromSource, InputError } from "../../base/errors.js";
import { splitLines } from "../../base/text.js";
import { generateMaze } from "../rules/generate.js";
import { DEFAULT_LAYOUT, type Layout, parseLayout } from "../rules/layouts/layout.js";
import { makeParameters, type Parameters, parseParameters } from "../rules/parameters.js";

export interface ContestCase {
  /** To be accepted takes at least `escapes` escapes within `moves` moves in all. */
  readonly escapes: number;
  readonly moves: number;
  readonly layout: Layout;
  readonly mazes: readonly Parameters[];
}

export function makeContestCase({ escapes, moves, layout, mazes }: ContestCase): string {
  const head = [mazes.length, escapes, moves, ...(layout === DEFAULT_LAYOUT ? [] : [layout])];
  return `${[head.join(" "), ...mazes.map(makeParameters)].join("\n")}\n`;
}

export function parseContestCase(text: string): ContestCase {
  const [head = "", ...lines] = splitLines(text);
  const fields = /^(\d+) (\d+) (\d+)(?: ([a-z]+))?$/.exec(head) ?? [];
  const [, count, escapes, moves] = fields.map(Number);
  if (!(count >= 1 && count === lines.length && escapes <= count)) {
    const message = "expected the number of mazes that follow, the escapes required, and the moves";
    throw new InputError("contest-case", message, { line: 1 });
  }
  const layout = fromSource("line 1", () => parseLayout(fields.at(4) ?? DEFAULT_LAYOUT));
  const mazes = lines.map((line, index) =>
    fromSource(`line ${index + 2}`, () => {
      const parameters = parseParameters(line);
      generateMaze(parameters, "classic", layout);
      return parameters;
    }),
  );
  return { escapes, moves, layout, mazes };
}
