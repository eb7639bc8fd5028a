import { InputError, type Place } from "../../base/errors.js";
import { printable, quote, splitLines } from "../../base/text.js";
import type { Action, Offset } from "../rules/action.js";
import { parseDiagram } from "./diagram.js";
import { describeSymbol, isFiller, plainSpaces } from "./symbols.js";

/** The lines of one rule. */
interface Block {
  readonly line: number;
  readonly lines: string[];
}

const MOST_EFFORT = 10_000;
const MOST_CHARACTERS = 1 << 20;

/** The actions of a rules file, in its order. A mirrored rule gives `NAME Right`, then `NAME Left`. */
export function parseRules(text: string): Action[] {
  if (text.length > MOST_CHARACTERS) {
    throw new InputError("too-large", "the rules are over the limit of 1 MB");
  }
  const definedAt = new Map<string, number>();
  const actions = blocksOf(text).flatMap((block) => {
    const sides = parseRule(block);
    for (const { name } of sides) {
      const earlier = definedAt.get(name);
      if (earlier !== undefined) {
        const message = `duplicate name ${quote(name)}: line ${earlier} defines it too`;
        throw new InputError("duplicate-name", message, startOf(block, 0));
      }
      definedAt.set(name, block.line);
    }
    return sides;
  });
  if (actions.length === 0) throw new InputError("no-rules", "there are no rules");
  return actions;
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  splitLines(plainSpaces(text)).forEach((line, index) => {
    if (isFiller(line)) open = undefined;
    else if (open) open.lines.push(line.trimEnd());
    else blocks.push((open = { line: index + 1, lines: [line.trimEnd()] }));
  });
  return blocks;
}

/** Where the text of one of a rule's lines begins. */
function startOf({ line, lines }: Block, index: number): Required<Place> {
  return { line: line + index, column: Math.max(0, (lines[index] ?? "").search(/\S/)) + 1 };
}

function parseRule(block: Block): Action[] {
  const name = parseName(block);
  const { effort, chance, mirror } = parseCosts(block);
  const action = { name, effort, chance, ...parseDiagram(block.lines.slice(2), block.line + 2) };
  if (!mirror) return [action];
  return [
    { ...action, name: `${name} Right` },
    { ...mirrored(action), name: `${name} Left` },
  ];
}

function parseName(block: Block): string {
  const name = block.lines[0].trim();
  // Emoji and several scripts need the two joiners.
  const visible = name.replace(/(?<=[^ -~])[\u200c\u200d](?=[^ -~])/g, "");
  if (printable(visible) !== visible) {
    const message = `the name ${quote(name)} holds a control or invisible character`;
    throw new InputError("bad-name", message, startOf(block, 0));
  }
  const damaged = block.lines[0].indexOf("\uFFFD");
  if (damaged >= 0) {
    const place = { line: block.line, column: damaged + 1 };
    throw new InputError("bad-name", describeSymbol(block.lines[0], damaged), place);
  }
  return name;
}

function parseCosts(block: Block): { effort: number; chance: number; mirror: boolean } {
  const text = block.lines[1] ?? "";
  const parts = /^\s*([-+.\d]+)\s*stp\s*,\s*([-+.\d]+)\s*%(\s*,\s*mirror)?$/di.exec(text);
  if (!parts) {
    const message = `expected a line like "10 stp, 95%" or "10 stp, 95%, mirror" below the name ${quote(block.lines[0].trim())}`;
    throw new InputError("bad-costs", message, startOf(block, 1));
  }
  const whole = (group: number, what: string, least: number, most: number): number => {
    const value = /^\d+$/.test(parts[group]) ? Number(parts[group]) : NaN;
    if (value >= least && value <= most) return value;
    throw new InputError(
      `bad-${what}`,
      `the ${what} must be a whole number from ${least} to ${most}, not ${quote(parts[group])}`,
      { line: block.line + 1, column: (parts.indices?.[group]?.[0] ?? 0) + 1 },
    );
  };
  return {
    effort: whole(1, "effort", 0, MOST_EFFORT),
    chance: whole(2, "chance", 1, 100),
    mirror: parts[3] !== undefined,
  };
}

function mirrored(action: Action): Action {
  // Subtracting from 0 keeps -0 out of the offsets.
  const flip = <T extends Offset>(offset: T): T => ({ ...offset, dx: 0 - offset.dx });
  return {
    ...action,
    move: flip(action.move),
    conditions: action.conditions.map(flip),
    smashes: action.smashes.map(flip),
  };
}
