import { type Briefing, parseBriefing } from "./briefing.js";
import type { Point } from "./direction.js";
import { makeReply, type Reply } from "./reply.js";
import { parseSight, type Sight } from "./sight.js";

/** An agent that runs in process. It hears the same lines that a subprocess would read. */
export interface Agent {
  /** Takes one line without its line break. Answers a sight line, and no other. */
  hear(line: string): string | undefined;
  /** What it knew when it last answered, for a viewer. */
  view?(): AgentView | undefined;
}

/** What an agent knows, as plain data. Every position is relative to the square where it started. */
export interface AgentView {
  readonly you: Point;
  /** The position of the first character of `map`. */
  readonly origin: Point;
  /** Rows of equal length: `*` seen corridor, `+` inferred corridor, `J` jug, `X` exit, `#` wall, space unknown. */
  readonly map: readonly string[];
  /** Where monsters may be, each with a chance above 0 and up to 1. */
  readonly monsters: readonly (Point & { readonly chance: number })[];
  /** The chance of each monster style, if the agent infers it. */
  readonly styles?: Readonly<Record<string, number>>;
}

/** Plays one maze. */
export interface Player {
  move(sight: Sight): Reply;
  view?(): AgentView;
}

/** The agent that makes a fresh player for each maze. A malformed line throws `InputError`. */
export function agentOf(newPlayer: (briefing: Briefing) => Player): Agent {
  const unbriefed: Briefing = { flask: 0, refill: 1 };
  let player: Player | undefined;
  return {
    hear(line) {
      if (line.startsWith("-")) player = undefined;
      else if (line.startsWith("m")) player = newPlayer(parseBriefing(line));
      else if (!line.startsWith("p")) {
        const sight = parseSight(line);
        player ??= newPlayer(unbriefed);
        return makeReply(player.move(sight));
      }
      return undefined;
    },
    view: () => player?.view?.(),
  };
}
