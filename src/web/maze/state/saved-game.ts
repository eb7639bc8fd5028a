/** A game as the library keeps it. */
import * as v from "valibot";
import { makeVersioned, parseVersioned } from "../../../base/versioned.js";
import { makeReplay, parseReplay, type Replay } from "../../../maze/formats/replay.js";
import type { Setup } from "../../../maze/formats/setup.js";
import { historyOf } from "../../../maze/referee/history.js";
import type { EntryKind } from "../../library/entry.js";

export interface SavedGame {
  /** Whether the user plays it. An opened maze is such a game, with no moves yet. */
  readonly own: boolean;
  readonly replay: Replay;
}

/** `replay` is a replay file's JSON, which has a version of its own. */
const STORED = {
  name: "saved game",
  version: 1,
  schema: v.object({ own: v.boolean(), replay: v.unknown() }),
};

/** Plays the game through, so that every entry of the library is known to open. */
function playable(text: string): Replay {
  const replay = parseReplay(text);
  historyOf(replay);
  return replay;
}

export const GAMES: EntryKind<SavedGame> = {
  name: "game",
  make: ({ own, replay }) => makeVersioned(STORED, { own, replay: JSON.parse(makeReplay(replay)) }),
  parse(text) {
    const { own, replay } = parseVersioned(STORED, text);
    return { own, replay: playable(JSON.stringify(replay)) };
  },
  legacy: {
    key: "getaway.maze",
    parse: (text) => [{ name: "My game", content: { own: true, replay: playable(text) } }],
  },
};

/** A game's maze, without its moves. */
export function setupOf(game: Setup): Setup {
  if (!("parameters" in game)) return { maze: game.maze, style: game.style };
  return { parameters: game.parameters, style: game.style, layout: game.layout };
}

export function unplayed(setup: Setup): Replay {
  return { ...setupOf(setup), replies: [] };
}

/** Text that is equal for equal mazes, and that `parseReplay` reads. */
export function mazeKey(setup: Setup): string {
  return makeReplay(unplayed(setup));
}
