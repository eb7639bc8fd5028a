/** The puzzle's answer format. */
import { InputError } from "../../base/errors.js";
import { lineNumberAt, quote } from "../../base/text.js";
import { isFence, plainSpaces } from "./symbols.js";

/** An effort and the names of a plan's actions. Both are null for "no hope". */
export interface Answer {
  readonly effort: number | null;
  readonly plan: readonly string[] | null;
}

interface Line {
  readonly words: string;
  /** Where they begin in the whole text. */
  readonly index: number;
}

const NO_HOPE = "There is no hope!";
const EFFORT = "Required Effort:";

export function makeAnswer({ effort, plan }: Answer): string {
  return plan === null ? `${NO_HOPE}\n` : `${[`${EFFORT} ${effort}`, ...plan].join("\n")}\n`;
}

/** An answer whose names are read from the text as they are asked for, and so only once. */
export interface ReadAnswer extends Pick<Answer, "effort"> {
  readonly plan: Iterable<string> | null;
}

/** Reads an answer. Empty lines, a Markdown fence and spaces around a line do not count. */
export function parseAnswer(text: string): ReadAnswer {
  const lines = linesThatCount(text);
  const fault = (message: string, { index }: Line): InputError =>
    new InputError("bad-answer", message, { line: lineNumberAt(text, index) });
  const head = lines.next().value;
  if (!head) throw new InputError("bad-answer", "the answer is empty");
  if (head.words === NO_HOPE) {
    const next = lines.next().value;
    if (next) throw fault(`nothing may follow "${NO_HOPE}"`, next);
    return { effort: null, plan: null };
  }
  const digits = head.words.startsWith(EFFORT) ? head.words.slice(EFFORT.length).trim() : "";
  if (!/^\d+$/.test(digits)) {
    throw fault(`expected "${EFFORT} N" or "${NO_HOPE}", not ${quote(head.words)}`, head);
  }
  return { effort: Number(digits), plan: wordsOf(lines) };
}

function* wordsOf(lines: Iterable<Line>): Generator<string> {
  for (const { words } of lines) yield words;
}

/** One at a time, for a runaway solver may print millions of empty lines. */
function* linesThatCount(text: string): Generator<Line, undefined> {
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    if (!isFence(line)) yield { words: plainSpaces(line).trimEnd(), index };
  }
}
