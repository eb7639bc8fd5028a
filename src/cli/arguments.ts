/** Parsers for the values of options. */
import { InvalidArgumentError } from "commander";

export function wholeNumber(
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): (text: string) => number {
  const range =
    most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}

/** Timers hold 31 bits of milliseconds, and fire at once beyond that. */
const MOST_SECONDS = 2_000_000;

export function seconds(text: string): number {
  const value = /^(\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : NaN;
  if (value > 0 && value <= MOST_SECONDS) return value;
  throw new InvalidArgumentError(
    `Expected seconds above 0 and up to ${MOST_SECONDS}, such as 2.5.`,
  );
}
