/** Replay files: one game as JSON. */
import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { Count, makeVersioned, parseVersioned } from "../../base/versioned.js";
import { STYLES } from "../protocol/style.js";
import { DEFAULT_LAYOUT, LAYOUTS } from "../rules/layouts/layout.js";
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
  layout: v.optional(v.picklist(LAYOUTS)),
  style: v.picklist(STYLES),
  replies: v.array(v.string()),
  fault: v.optional(v.string()),
  stderr: v.optional(v.record(v.string(), v.pipe(v.array(v.string()), v.readonly()))),
});

const REPLAY = {
  name: "replay",
  version: 2,
  schema: Stored,
  migrations: { 1: (old: object) => ({ ...old, layout: DEFAULT_LAYOUT }) },
};

export function makeReplay(replay: Replay): string {
  const source =
    "parameters" in replay
      ? { parameters: replay.parameters, layout: replay.layout ?? DEFAULT_LAYOUT }
      : { maze: replay.maze };
  const { style = mazeOf(replay).style, fault, replies, stderr } = replay;
  return `${makeVersioned(REPLAY, { ...source, style, fault, replies: [...replies], stderr }, 1)}\n`;
}

/** Checks the form of a replay; `historyOf` checks its maze and its replies. */
export function parseReplay(text: string): Replay {
  const { parameters, maze, layout, ...rest } = parseVersioned(REPLAY, text);
  if (parameters && layout && maze === undefined) return { parameters, layout, ...rest };
  if (!parameters && maze !== undefined) return { maze, ...rest };
  throw new InputError(
    "replay",
    'not a replay: it needs either "parameters" and "layout", or "maze"',
  );
}
