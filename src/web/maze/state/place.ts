/** What the maze page shows, as text for the tab's history. */
import * as v from "valibot";

export const MODES = ["play", "watch", "replay"] as const;

export type Mode = (typeof MODES)[number];

/** Named here, so that the agents' code stays in the worker. */
export const AGENTS = ["escape2", "escape2 --plain", "sample_escape2"] as const;

/** `key` is from `mazeKey`. A maze that nobody has moved in is in no library, so it is spelled out. */
const NamedMaze = v.object({ key: v.string(), name: v.string() });

const Fields = v.object({
  mode: v.picklist(MODES),
  own: v.object({ id: v.string(), ...NamedMaze.entries }),
  /** The id of the entry that Replay shows. */
  opened: v.optional(v.string()),
  agent: v.picklist(AGENTS),
  watched: v.optional(NamedMaze),
});

export type Place = v.InferOutput<typeof Fields>;

/** Undefined for text that another release left in the history. */
export function parsePlace(text: string): Place | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Fields), text);
  return parsed.success ? parsed.output : undefined;
}
