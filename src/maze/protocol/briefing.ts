import { InputError } from "../../base/errors.js";
import { quote } from "../../base/text.js";

/** The slowest refill. */
export const MAX_REFILL = 5;

/** All that an agent is told about a maze: the `m F R` line. */
export interface Briefing {
  readonly flask: number;
  readonly refill: number;
}

export function makeBriefing({ flask, refill }: Briefing): string {
  return `m ${flask} ${refill}`;
}

export function parseBriefing(line: string): Briefing {
  const match = /^m\s*(\d+)\s+(\d+)\s*$/.exec(line);
  const [flask, refill] = [Number(match?.[1]), Number(match?.[2])];
  if (Number.isSafeInteger(flask) && refill >= 1 && refill <= MAX_REFILL) return { flask, refill };
  const expected = `expected "m F R", with F units of juice and R from 1 to ${MAX_REFILL}`;
  throw new InputError("briefing", `${quote(line)}: ${expected}`);
}
