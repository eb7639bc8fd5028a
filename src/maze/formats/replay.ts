import * as v from "valibot";
import { fromSource, InputError } from "../../base/errors.js";
import { STYLES } from "../protocol/style.js";
import { newGame } from "../rules/game.js";
import { History } from "../referee/history.js";
import { mazeOf, type Setup } from "./setup.js";
import { Count, parseStored, VERSION } from "./stored.js";

/** A saved game. The rules are deterministic, so its setup and the replies are all there is. */
export type Replay = Setup & {
  readonly replies: readonly string[];
  /** Why the game ended as broken, if it did. */
  readonly fault?: string;
};

const Stored = v.object({
  parameters: v.optional(
    v.object({ monsters: Count, jugs: Count, flask: Count, refill: Count, seed: Count }),
  ),
  maze: v.optional(v.string()),
  style: v.picklist(STYLES),
  replies: v.array(v.string()),
  fault: v.optional(v.string()),
});

export function makeReplay(replay: Replay): string {
  const source = "parameters" in replay ? { parameters: replay.parameters } : { maze: replay.maze };
  const { style = mazeOf(replay).style, fault, replies } = replay;
  return `${JSON.stringify({ version: VERSION, ...source, style, fault, replies }, null, 1)}\n`;
}

/** Checks the form of a replay; `historyOf` checks its maze and its replies. */
export function parseReplay(text: string): Replay {
  const { parameters, maze, ...rest } = parseStored("replay", Stored, text);
  if (parameters && maze === undefined) return { parameters, ...rest };
  if (!parameters && maze !== undefined) return { maze, ...rest };
  throw new InputError("replay", 'not a replay: it needs either "parameters" or "maze"');
}

/** Plays a replay through. */
export function historyOf(replay: Replay): History {
  const history = new History(newGame(fromSource("its maze", () => mazeOf(replay))));
  replay.replies.forEach((reply, index) => {
    if (history.latest.outcome !== "playing") {
      const message = `the game is over after move ${index}, but more replies follow`;
      throw new InputError("replay", message);
    }
    fromSource(`move ${index + 1}`, () => history.record(reply));
  });
  return history;
}
