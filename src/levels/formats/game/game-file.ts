/** A rules file, as a game. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Action } from "../../rules/action.js";
import { actionsToUse, SIDES_OF_A_CELL } from "../../rules/fixtures.js";
import type { Game } from "../../rules/game.js";
import builtin from "../builtin.txt?raw";
import { linesOfRules, rulesIn } from "../rules-file.js";
import { isFiller, type SourceLine, startOf } from "../symbols.js";
import { type Entry, entryOf, faultIn, withoutComment } from "./entry.js";
import { actionsOfRule } from "./game-rule.js";
import { type Header, HEADER_KEYS, parseHeader } from "./header.js";
import { resolveNeeds } from "./needs.js";

/** The puzzle's own rules file. */
export const BUILTIN_RULES: string = builtin;

/** Of all rules together, with each side and each way of a jump as one. */
const MOST_PICTURES = 20_000;

const HEADER_START = new RegExp(`^\\s*(version|${HEADER_KEYS.join("|")})(?![^\\s:])`, "i");

/** The actions of `moves: top-down`. */
const WALKS = Object.entries(SIDES_OF_A_CELL).map(([side, move]): Action => ({
  name: `Walk ${side}`,
  effort: 1,
  chance: 100,
  from: "crouching",
  to: "crouching",
  move,
  conditions: [{ ...move, need: "open" }],
  smashes: [],
}));

let puzzle: Game | undefined;

/** The puzzle's own game. It is the same object on every call. */
export function puzzleGame(): Game {
  return (puzzle ??= parseGame(BUILTIN_RULES));
}

export function parseGame(text: string): Game {
  const { version, header, rules } = partsOf(linesOfRules(text));
  const late = rules.find(
    (line, at) => /^\s*version\s*:/i.test(line.text) && isHeaderLine(rules, at),
  );
  if (version ?? late) checkVersion(version ?? rules[0]);
  const drawsStanding = rules.some(({ text }) => text.includes("|"));
  const { hasOfficeActions, isTopDown, skills, legend, ...declared } = parseHeader(
    header.map(headerEntry),
    drawsStanding,
  );
  const actions = parseActions(rules, { ...declared, hasOfficeActions, isTopDown, skills, legend });
  const game = { ...declared, ...resolveNeeds(declared.kinds, actions), isPuzzle: !version };
  return version ? game : { ...game, softlocks: "allowed" };
}

interface Parts {
  /** The first line of the header, if the file has one. */
  readonly version?: SourceLine;
  /** Its other lines. */
  readonly header: readonly SourceLine[];
  readonly rules: readonly SourceLine[];
}

/** All without comments. */
export function partsOf(all: readonly SourceLine[]): Parts {
  const lines = all
    .filter((line) => !isComment(line))
    .map(({ text, line }) => ({ text: withoutComment(text), line }));
  const firstRule = lines.findIndex((line, at) => !isFiller(line.text) && !isHeaderLine(lines, at));
  const split = firstRule < 0 ? lines.length : firstRule;
  const [version, ...header] = lines.slice(0, split).filter((line) => !isFiller(line.text));
  return { version, header, rules: lines.slice(split) };
}

function isComment({ text }: SourceLine): boolean {
  return text.trimStart().startsWith("//");
}

/** A rule may have any name, so a line above a line of costs is never a header's. */
function isHeaderLine(lines: readonly SourceLine[], at: number): boolean {
  const { text } = lines[at];
  if (/^\s*[-+.\d]+\s*stp\b/i.test(lines.at(at + 1)?.text ?? "")) return false;
  return text.includes(":") || HEADER_START.test(text);
}

function checkVersion(line: SourceLine): void {
  const entry = entryOf(line);
  if (entry?.key !== "version") {
    const message =
      'a file with a header must begin with "version: 2", with only lines of "//" above it';
    throw new InputError("no-version", message, startOf(line));
  }
  if (entry.value === "2") return;
  const message = `this release reads "version: 2", and files with no version, but not version ${quote(entry.value)}`;
  throw new InputError("bad-version", message, startOf(line));
}

function headerEntry(source: SourceLine): Entry {
  const entry = entryOf(source);
  if (entry) return entry;
  throw faultIn({ source }, 'a header line needs a colon, as in "tile X: solid"');
}

function parseActions(lines: readonly SourceLine[], header: Header): Action[] {
  for (const [at, line] of lines.entries()) {
    const isLate = at > 0 && isFiller(lines[at - 1].text) && isHeaderLine(lines, at);
    const entry = isLate && HEADER_START.test(line.text) ? entryOf(line) : undefined;
    if (entry) throw faultIn(entry, "the header must stand above the first rule");
  }
  const sorts = [...header.tiles.values(), ...header.matches].flatMap(({ meaning }) =>
    typeof meaning === "object" ? meaning.sort : [],
  );
  const uses = actionsToUse(new Set(sorts));
  const all = [
    ...(header.hasOfficeActions ? puzzleGame().actions : []),
    ...(header.isTopDown ? WALKS : []),
  ];
  const definedBy = new Map([...all, ...uses].map(({ name }) => [name, "the header"]));
  for (const rule of rulesIn(lines)) {
    const actions = actionsOfRule(rule, header);
    if (all.push(...actions) > MOST_PICTURES) {
      const message = `the rules make more than the limit of ${MOST_PICTURES} pictures; use fewer or smaller jumps`;
      throw new InputError("too-large", message, { line: rule.bodyLine });
    }
    const twice = actions.find(({ name }) => definedBy.has(name))?.name;
    if (twice !== undefined) {
      const message = `duplicate name ${quote(twice)}: ${definedBy.get(twice)} defines it too`;
      throw new InputError("duplicate-name", message, startOf(rule.head));
    }
    for (const { name } of actions) definedBy.set(name, `line ${rule.head.line}`);
  }
  if (all.length + header.skills.length > 0) return [...header.skills, ...all, ...uses];
  const message = `there are no rules; draw some, or say "moves: platformer", "moves: top-down" or "actions: office"`;
  throw new InputError("no-rules", message);
}
