/** A level as JSON: what the library keeps, and what a link carries. */
import * as v from "valibot";
import { Count, makeVersioned, parseVersioned } from "../../base/versioned.js";

const Point = v.object({ x: Count, y: Count });

const Texts = v.object({
  /** A case file. */
  case: v.string(),
  /** A rules file, unless the rules are the built-in ones. */
  rules: v.optional(v.string()),
  /** Marks that share a cell with something else, so that the case's text cannot hold them. */
  overlay: v.optional(
    v.object({ start: v.array(Point), goal: v.array(Point), coin: v.array(Point) }),
  ),
});

const Stored = v.object({
  ...Texts.entries,
  /** Only the first release wrote this: the user's own office, which a link had replaced. */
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
