/** An office as JSON: what the browser saves, and what a link carries. */
import * as v from "valibot";
import { makeVersioned, parseVersioned } from "../../base/versioned.js";

const Texts = v.object({
  /** A case file. */
  case: v.string(),
  /** A rules file, unless the rules are the built-in ones. */
  rules: v.optional(v.string()),
});

const Stored = v.object({
  ...Texts.entries,
  /** The user's own office, kept aside when opening a link replaced it. */
  displaced: v.optional(Texts),
  /** Text that is being typed and does not parse yet. */
  caseDraft: v.optional(v.string()),
  rulesDraft: v.optional(v.string()),
});

export type Work = v.InferOutput<typeof Stored>;

const WORK = { name: "saved office", version: 1, schema: Stored };

export function makeWork(work: Work): string {
  return makeVersioned(WORK, work);
}

export function parseWork(text: string): Work {
  return parseVersioned(WORK, text);
}
