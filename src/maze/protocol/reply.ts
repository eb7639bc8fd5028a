import { InputError } from "../../base/errors.js";
import { quote } from "../../base/text.js";
import { type Direction, LETTERS } from "./direction.js";

/** Only this many characters of a reply are kept. */
export const REPLY_LIMIT = 80;

export interface Hurl {
  readonly units: number;
  readonly direction: Direction;
}

export interface Reply {
  readonly hurl?: Hurl;
  readonly step: Direction;
  /** Debugging text, without the space around it. */
  readonly note?: string;
}

const REPLY = /^(?:(\d+)([NESW]))?([NESW])(.*)$/s;

export function makeReply({ hurl, step, note }: Reply): string {
  const hurled = hurl ? `${hurl.units}${LETTERS[hurl.direction]}` : "";
  return `${hurled}${LETTERS[step]}${note ? ` ${note}` : ""}`.slice(0, REPLY_LIMIT);
}

export function parseReply(line: string): Reply {
  // A fast path: most replies are a bare step, and the regex costs as much as a whole move.
  const bare = line.length === 1 ? LETTERS.indexOf(line) : -1;
  if (bare >= 0) return { hurl: undefined, step: bare as Direction, note: undefined };
  const match = REPLY.exec(line.slice(0, REPLY_LIMIT));
  if (!match) {
    const expected = "expected a step (N, E, S or W), or a hurl and a step (as in 2EW)";
    throw new InputError("reply", `${quote(line)} is not a reply: ${expected}`);
  }
  const [, units, toward, step, text] = match;
  // No flask holds more than this cap, which keeps `makeReply` from writing an exponent.
  const asked = Math.min(Number(units), Number.MAX_SAFE_INTEGER);
  return {
    hurl: units ? { units: asked, direction: LETTERS.indexOf(toward) as Direction } : undefined,
    step: LETTERS.indexOf(step) as Direction,
    note: text.trim() || undefined,
  };
}
