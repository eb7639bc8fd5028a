/** A rules file of any version, as a game. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Action } from "../../rules/action.js";
import type { Game } from "../../rules/game.js";
import { builtinActions, puzzleGame } from "../builtin.js";
import { actionsIn, linesOfRules, parseRules } from "../rules-file.js";
import { isFiller, type SourceLine, startOf } from "../symbols.js";
import { type Entry, entryOf, faultIn } from "./entry.js";
import { actionsOfRule } from "./game-rule.js";
import { type Header, HEADER_KEYS, parseHeader } from "./header.js";
import { resolveNeeds } from "./needs.js";

/** Of all rules together, with each side and each way of a jump as one. */
const MOST_PICTURES = 20_000;

const HEADER_START = new RegExp(`^\\s*(version|${HEADER_KEYS.join("|")})(?![^\\s:])`, "i");

export function parseGame(text: string): Game {
  const all = linesOfRules(text);
  const first = all.findIndex((line) => !isFiller(line.text));
  if (first < 0 || !isHeaderLine(all, first) || !isVersion2(all[first])) {
    return parseVersion1(text, all);
  }
  const lines = all.slice(first + 1).filter((line) => !isComment(line));
  const firstRule = lines.findIndex((line, at) => !isFiller(line.text) && !isHeaderLine(lines, at));
  const split = firstRule < 0 ? lines.length : firstRule;
  const header = parseHeader(lines.slice(0, split).flatMap(headerEntry));
  const { edges, posture, softlocks, start, tiles } = header;
  const resolved = resolveNeeds(header.kinds, parseActions(lines.slice(split), header));
  return { version: 2, ...resolved, edges, posture, softlocks, start, tiles, notes: [] };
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

function isVersion2(line: SourceLine): boolean {
  const entry = entryOf(line);
  if (entry?.key !== "version") return false;
  if (entry.value === "2") return true;
  const message = `this release reads "version: 2", and files with no version, but not version ${quote(entry.value)}`;
  throw new InputError("bad-version", message, startOf(line));
}

function parseVersion1(text: string, lines: readonly SourceLine[]): Game {
  const notes: string[] = [];
  try {
    return puzzleGame(
      parseRules(text, (message) => notes.push(`warning: ${message}`)),
      notes,
    );
  } catch (error) {
    const head = lines.find((line) => !isFiller(line.text));
    const isGame = head && (isComment(head) || isHeaderLine(lines, head.line - 1));
    if (!(error instanceof InputError) || !isGame) throw error;
    const message = 'a file with a header or comments must have "version: 2" as its first line';
    throw new InputError("no-version", message, startOf(head));
  }
}

function headerEntry(line: SourceLine): Entry[] {
  if (isFiller(line.text)) return [];
  const entry = entryOf(line);
  if (entry) return [entry];
  const message = 'a header line needs a colon, as in "tile X: solid"';
  throw new InputError("bad-header", message, startOf(line));
}

function parseActions(lines: readonly SourceLine[], header: Header): Action[] {
  for (const [at, line] of lines.entries()) {
    const isLate = at > 0 && isFiller(lines[at - 1].text) && isHeaderLine(lines, at);
    const entry = isLate && HEADER_START.test(line.text) ? entryOf(line) : undefined;
    if (entry) throw faultIn(entry, "the header must stand above the first rule");
  }
  if (lines.length === 0 && !header.hasOfficeActions) {
    const message = `there are no rules; draw some, or take the puzzle's with "actions: office"`;
    throw new InputError("no-rules", message);
  }
  let pictures = 0;
  return actionsIn(lines, header.hasOfficeActions ? builtinActions() : [], (rule) => {
    const actions = actionsOfRule(rule, header);
    pictures += actions.length;
    if (pictures <= MOST_PICTURES) return actions;
    const message = `the rules make more than the limit of ${MOST_PICTURES} pictures; use fewer or smaller jumps`;
    throw new InputError("too-large", message, { line: rule.bodyLine });
  });
}
