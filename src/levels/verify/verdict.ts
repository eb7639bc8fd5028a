/** What `verify` finds. */
export type Finding =
  /** Proven: a plan of least effort, or truly no hope. */
  | "correct"
  /** Nothing is wrong with the plan itself, and the solver was not asked. */
  | "legal"
  /** Not in the answer format. */
  | "malformed"
  | "illegal"
  | "too-risky"
  | "misstated-effort"
  | "not-least"
  | "plan-exists"
  /** Nothing is wrong with the plan itself, but the solver's budget ran out. */
  | "unproven";

export interface Verdict {
  readonly version: 1;
  /** Whether the check passed: the finding is `correct` or `legal`. */
  readonly ok: boolean;
  readonly finding: Finding;
  /** One line for people. */
  readonly message: string;
  /** The first illegal step, counted from 1. */
  readonly step?: number;
  /** The cell that makes that step illegal, counted from 1 at the top left of the map or its room. */
  readonly cell?: { readonly row: number; readonly column: number; readonly room?: string };
  /** The map just before that step. */
  readonly picture?: string;
}

const HEADINGS: Partial<Record<Finding, string>> = {
  "not-least": "not the least",
  "plan-exists": "there is a plan",
};

export function verdict(
  finding: Finding,
  detail: string,
  where: Pick<Verdict, "step" | "cell" | "picture"> = {},
): Verdict {
  const ok = finding === "correct" || finding === "legal";
  const heading = HEADINGS[finding] ?? finding.replace("-", " ");
  return { version: 1, ok, finding, message: `${heading}: ${detail}`, ...where };
}
