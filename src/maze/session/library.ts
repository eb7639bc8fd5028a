/** The rules as callers outside the package meet them: with their arguments checked. */
import { InputError } from "../../base/errors.js";
import type { Agent } from "../protocol/agent.js";
import { DIRECTIONS } from "../protocol/direction.js";
import { parseReply, type Reply } from "../protocol/reply.js";
import type { Style } from "../protocol/style.js";
import { type Game, newGame, step as stepUnchecked } from "../rules/game.js";
import { type Parameters, parseStyle } from "../rules/parameters.js";
import { inProcess } from "./channel.js";
import { DEFAULT_RUN } from "./judge.js";
import { type Played, playGame } from "./match.js";
import { mazeOf, type Setup } from "./setup.js";

function setupFrom(maze: Parameters | string, style?: Style): Setup {
  const source = typeof maze === "string" ? { maze } : { parameters: maze };
  return { ...source, style: style === undefined ? undefined : parseStyle(style) };
}

/** The start of a game, from `M J F R S` or from the text of a maze file. */
export function reset(maze: Parameters | string, style?: Style): Game {
  return newGame(mazeOf(setupFrom(maze, style)));
}

/** The game after one reply, such as `"2EW"` or `{ step: 3 }`. The game passed in is not changed. */
export function step(game: Game, reply: Reply | string): Game {
  return stepUnchecked(game, typeof reply === "string" ? parseReply(reply) : checked(reply));
}

function checked(reply: Reply): Reply {
  const { hurl } = reply;
  if (!DIRECTIONS.includes(reply.step) || (hurl && !DIRECTIONS.includes(hurl.direction))) {
    throw new InputError("reply", "a direction is 0 (north), 1 (east), 2 (south) or 3 (west)");
  }
  if (hurl && !(Number.isInteger(hurl.units) && hurl.units >= 0)) {
    throw new InputError("reply", `cannot hurl ${hurl.units} units: expected a whole number`);
  }
  return reply;
}

/** Plays one game with an agent in this process. An agent that throws makes the game `broken`. */
export async function play(
  agent: Agent,
  maze: Parameters | string,
  options: { readonly style?: Style; readonly maxMoves?: number } = {},
): Promise<Played> {
  const { style, maxMoves = DEFAULT_RUN.maxMoves } = options;
  const channel = inProcess(() => agent);
  return playGame(setupFrom(maze, style), channel, { maxMoves, keepReplies: true });
}
