/** The public functions of `getaway/maze`: the rules and the referee, with arguments checked. */
import { InputError } from "../../base/errors.js";
import { BUNDLED_AGENTS, type BundledName } from "../agent/bundled.js";
import { mazeOf } from "../formats/setup.js";
import { DEFAULT_RUN } from "../judging/run.js";
import * as agents from "../protocol/agent.js";
import type { Briefing } from "../protocol/briefing.js";
import * as replies from "../protocol/reply.js";
import * as sights from "../protocol/sight.js";
import type { Style } from "../protocol/style.js";
import { inProcess } from "../referee/channel.js";
import * as matches from "../referee/match.js";
import * as rules from "../rules/game.js";
import type { Layout } from "../rules/layouts/layout.js";
import type { Parameters } from "../rules/parameters.js";
import { picture as pictureOf } from "../rules/picture.js";
import * as sets from "../rules/sets.js";
import {
  checked,
  checkedGame,
  checkedReply,
  checkedSetup,
  checkedSight,
  SHAPES,
} from "./arguments.js";

/** A game, which is never changed. Its other fields are the engine's own. */
export type Game = Pick<rules.Game, "outcome" | "moves" | "flask">;

/** Plays one maze. A move is a line such as `"2EW"`, or data such as `{ step: 3 }`. */
export interface Player extends Omit<agents.Player, "move"> {
  move(sight: sights.Sight): replies.Reply | string;
}

/** How a game ended, and its replies. */
export type Played = Omit<matches.Played, "cause" | "stderr">;

export interface PlayOptions {
  readonly style?: Style;
  /** For a generated maze: `lattice` unless this is given. */
  readonly layout?: Layout;
  /** Where the game is stopped: after 10,000 moves unless this is given. */
  readonly maxMoves?: number;
}

/** The start of a game, from parameters, from `"M J F R S"`, or from the text of a maze file. */
export function reset(maze: Parameters | string, style?: Style, layout?: Layout): Game {
  return rules.newGame(mazeOf(checkedSetup(maze, style, layout)));
}

/** The game after one reply, such as `"2EW"` or `{ step: 3 }`. The game passed in is not changed. */
export function step(game: Game, reply: replies.Reply | string): Game {
  return rules.step(checkedGame(game), checkedReply(reply));
}

/** What the agent sees before its next move. */
export function look(game: Game): sights.Sight {
  return rules.look(checkedGame(game));
}

/** The true maze, a string a row. */
export function picture(game: Game): string[] {
  return pictureOf(checkedGame(game));
}

/** The maze that `judge` plays for a seed. */
export function parametersFor(set: sets.SetName, seed: number): Parameters {
  return sets.parametersFor(checked("set", SHAPES.set, set), checked("seed", SHAPES.seed, seed));
}

/** Plays one game with an agent in this process. An agent that throws makes the game `broken`. */
export async function play(
  agent: agents.Agent,
  maze: Parameters | string,
  options: PlayOptions = {},
): Promise<Played> {
  checked("agent", SHAPES.agent, agent);
  const {
    style,
    layout,
    maxMoves = DEFAULT_RUN.maxMoves,
  } = checked("options", SHAPES.options, options);
  const channel = inProcess(() => agent);
  return matches.playGame(checkedSetup(maze, style, layout), channel, {
    maxMoves,
    keepReplies: true,
  });
}

/** The agent that makes a fresh player for each maze. */
export function agentOf(newPlayer: (briefing: Briefing) => Player): agents.Agent {
  checked("newPlayer", SHAPES.function, newPlayer);
  return agents.agentOf((briefing) => {
    const player = newPlayer(briefing);
    if (typeof player?.move !== "function") {
      throw new InputError("argument", "newPlayer must return an object with a method move(sight)");
    }
    return { move: (sight) => checkedReply(player.move(sight)), view: player.view?.bind(player) };
  });
}

/** A new one of this package's agents, by the command that runs it. */
export function bundledAgent(name: BundledName): agents.Agent {
  const names = Object.keys(BUNDLED_AGENTS) as BundledName[];
  return BUNDLED_AGENTS[checked("name", SHAPES.oneOf(names), name)]();
}

export function makeSight(sight: sights.Sight): string {
  return sights.makeSight(checkedSight(sight));
}

export function parseSight(line: string): sights.Sight {
  return sights.parseSight(checked("line", SHAPES.text, line));
}

export function makeReply(reply: replies.Reply): string {
  return replies.makeReply(checkedReply(reply));
}

export function parseReply(line: string): replies.Reply {
  return replies.parseReply(checked("line", SHAPES.text, line));
}
