/** An office as JSON: what the browser saves, and what a link carries. */
import * as v from "valibot";
import { parseStored, VERSION } from "../../maze/formats/stored.js";

const Texts = v.object({
  /** A case file. */
  case: v.string(),
  /** A rules file, unless the rules are the built-in ones. */
  rules: v.optional(v.string()),
});

const Stored = v.object({
  ...Texts.entries,
  /** The user's own office, which a link took the place of. */
  displaced: v.optional(Texts),
  /** Text that is being typed and does not parse yet. */
  caseDraft: v.optional(v.string()),
  rulesDraft: v.optional(v.string()),
});

export type Work = v.InferOutput<typeof Stored>;

export function makeWork(work: Work): string {
  return JSON.stringify({ version: VERSION, ...work });
}

export function parseWork(text: string): Work {
  return parseStored("saved office", Stored, text);
}
