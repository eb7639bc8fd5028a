/** The puzzle's answer format. */
import { InputError } from "../../base/errors.js";
import { quote, splitLines } from "../../base/text.js";
import { isFiller, plainSpaces } from "./symbols.js";

/** An effort and the names of a plan's actions. Both are null for "no hope". */
export interface Answer {
  readonly effort: number | null;
  readonly plan: readonly string[] | null;
}

const NO_HOPE = "There is no hope!";
const EFFORT = "Required Effort:";

export function makeAnswer({ effort, plan }: Answer): string {
  return plan === null ? `${NO_HOPE}\n` : `${[`${EFFORT} ${effort}`, ...plan].join("\n")}\n`;
}

/** Reads an answer. Empty lines, a Markdown fence and spaces around a line do not count. */
export function parseAnswer(text: string): Answer {
  const lines = splitLines(plainSpaces(text)).map((line) => line.trim());
  const counts = (line: string): boolean => !isFiller(line);
  const first = lines.findIndex(counts);
  if (first < 0) throw new InputError("bad-answer", "the answer is empty");
  const [head, ...plan] = lines.filter(counts);
  if (head === NO_HOPE) {
    if (plan.length === 0) return { effort: null, plan: null };
    const line = lines.findIndex((text, index) => index > first && counts(text)) + 1;
    throw new InputError("bad-answer", `nothing may follow "${NO_HOPE}"`, { line });
  }
  const digits = head.startsWith(EFFORT) ? head.slice(EFFORT.length).trim() : "";
  if (/^\d+$/.test(digits)) return { effort: Number(digits), plan };
  const message = `expected "${EFFORT} N" or "${NO_HOPE}", not ${quote(head)}`;
  throw new InputError("bad-answer", message, { line: first + 1 });
}
