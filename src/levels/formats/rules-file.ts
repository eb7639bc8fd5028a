/** The rules of a file: each a name, a line of costs, and what it needs and does. */
import { InputError } from "../../base/errors.js";
import { printable, quote, splitLines } from "../../base/text.js";
import type { Action, Offset } from "../rules/action.js";
import { describeSymbol, isFiller, plainSpaces, type SourceLine, startOf } from "./symbols.js";

/** A rule whose first two lines have been read. */
export interface Rule extends Pick<Action, "name" | "effort" | "chance"> {
  readonly head: SourceLine;
  readonly mirror: boolean;
  /** The lines below the costs. */
  readonly body: readonly SourceLine[];
  /** The line on which the body begins, or would. */
  readonly bodyLine: number;
}

const MOST_EFFORT = 10_000;
const MOST_CHARACTERS = 1 << 20;

export function linesOfRules(text: string): SourceLine[] {
  if (text.length > MOST_CHARACTERS) {
    throw new InputError("too-large", "the rules are over the limit of 1 MB");
  }
  return splitLines(plainSpaces(text)).map((it, index) => ({
    text: it.trimEnd(),
    line: index + 1,
  }));
}

export function rulesIn(lines: readonly SourceLine[]): Rule[] {
  return blocksOf(lines).map(parseRule);
}

function blocksOf(lines: readonly SourceLine[]): SourceLine[][] {
  const blocks: SourceLine[][] = [];
  let open: SourceLine[] | undefined;
  for (const line of lines) {
    if (isFiller(line.text)) open = undefined;
    else if (open) open.push(line);
    else blocks.push((open = [line]));
  }
  return blocks;
}

function parseRule([head, ...rest]: readonly SourceLine[]): Rule {
  const [costs = { text: "", line: head.line + 1 }, ...body] = rest;
  const name = parseName(head);
  return {
    name,
    head,
    ...parseCosts(costs, name),
    body,
    bodyLine: body.at(0)?.line ?? costs.line + 1,
  };
}

function parseName(head: SourceLine): string {
  const name = head.text.trim();
  // Emoji and several scripts need the two joiners.
  const visible = name.replace(/(?<=[^ -~])[\u200c\u200d](?=[^ -~])/g, "");
  if (printable(visible) !== visible) {
    const message = `the name ${quote(name)} holds a control or invisible character`;
    throw new InputError("bad-name", message, startOf(head));
  }
  const damaged = head.text.indexOf("\uFFFD");
  if (damaged >= 0) {
    const place = { line: head.line, column: damaged + 1 };
    throw new InputError("bad-name", describeSymbol(head.text, damaged), place);
  }
  return name;
}

function parseCosts(costs: SourceLine, name: string): Pick<Rule, "effort" | "chance" | "mirror"> {
  const parts = /^\s*([-+.\d]+)\s*stp\s*,\s*([-+.\d]+)\s*%(\s*,\s*mirror)?$/di.exec(costs.text);
  if (!parts) {
    const message = `expected a line like "10 stp, 95%" or "10 stp, 95%, mirror" below the name ${quote(name)}`;
    throw new InputError("bad-costs", message, startOf(costs));
  }
  const whole = (group: number, what: string, least: number, most: number): number => {
    const value = /^\d+$/.test(parts[group]) ? Number(parts[group]) : NaN;
    if (value >= least && value <= most) return value;
    throw new InputError(
      `bad-${what}`,
      `the ${what} must be a whole number from ${least} to ${most}, not ${quote(parts[group])}`,
      { line: costs.line, column: (parts.indices?.[group]?.[0] ?? 0) + 1 },
    );
  };
  return {
    effort: whole(1, "effort", 0, MOST_EFFORT),
    chance: whole(2, "chance", 1, 100),
    mirror: parts[3] !== undefined,
  };
}

/** The pictures of `NAME Right` as they are given, then those of `NAME Left`. */
export function bothSides(pictures: readonly Action[]): Action[] {
  return [
    ...pictures.map((action) => ({ ...action, name: `${action.name} Right` })),
    ...pictures.map((action) => ({ ...mirrored(action), name: `${action.name} Left` })),
  ];
}

function mirrored(action: Action): Action {
  // Subtracting from 0 keeps -0 out of the offsets.
  const flip = ({ dx, dy }: Offset): Offset => ({ dx: 0 - dx, dy });
  return {
    ...action,
    move: flip(action.move),
    conditions: action.conditions.map(({ dx, dy, need }) => ({ dx: 0 - dx, dy, need })),
    smashes: action.smashes.map(flip),
  };
}
