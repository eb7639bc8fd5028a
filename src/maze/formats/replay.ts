/** Replay files: one game as JSON. */
import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { Count, makeVersioned, parseVersioned } from "../../base/versioned.js";
import { STYLES } from "../protocol/style.js";
import { LAYOUT_VERSION, StoredLayout, storedFor } from "./layout-version.js";
import { mazeOf, type Setup } from "./setup.js";

/** A saved game. The rules are deterministic, so its setup and replies determine it. */
export type Replay = Setup & {
  readonly replies: readonly string[];
  /** Why the game ended as broken, if it did. */
  readonly fault?: string;
  /** The agent's standard error, by move. The game does not depend on it. */
  readonly stderr?: Readonly<Record<string, readonly string[]>>;
};

const Stored = v.object({
  parameters: v.optional(
    v.object({ monsters: Count, jugs: Count, flask: Count, refill: Count, seed: Count }),
  ),
  maze: v.optional(v.string()),
  layout: v.undefinedable(StoredLayout),
  style: v.picklist(STYLES),
  replies: v.array(v.string()),
  fault: v.optional(v.string()),
  stderr: v.optional(v.record(v.string(), v.pipe(v.array(v.string()), v.readonly()))),
});

const REPLAY = {
  name: "replay",
  version: LAYOUT_VERSION,
  schema: Stored,
  migrations: { 1: (old: object) => ({ ...old, layout: undefined }) },
};

export function makeReplay(replay: Replay): string {
  const source = "parameters" in replay ? { parameters: replay.parameters } : { maze: replay.maze };
  const { style = mazeOf(replay).style, fault, replies, stderr } = replay;
  const { version, layout } = storedFor("parameters" in replay ? replay.layout : undefined);
  const fields = { ...source, layout, style, fault, replies: [...replies], stderr };
  return `${makeVersioned({ ...REPLAY, version }, fields, 1)}\n`;
}

/** Checks the form of a replay; `historyOf` checks its maze and its replies. */
export function parseReplay(text: string): Replay {
  const { parameters, maze, layout, ...rest } = parseVersioned(REPLAY, text);
  if (parameters && maze === undefined) return { parameters, ...(layout && { layout }), ...rest };
  if (!parameters && maze !== undefined) return { maze, ...rest };
  throw new InputError("replay", 'not a replay: it needs either "parameters" or "maze"');
}
