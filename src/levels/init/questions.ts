/** A rules file that is being drafted: each `?` after a colon is a question. */
import { splitLines } from "../../base/text.js";
import { type Entry, entryOf, withoutComment } from "../formats/game/entry.js";
import { parseGame, partsOf } from "../formats/game/game-file.js";
import { PHYSICS_LINES } from "../formats/game/physics.js";
import { linesOfRules } from "../formats/rules-file.js";
import type { Game } from "../rules/game.js";

export interface Question {
  /** From 1. */
  readonly line: number;
  /** The line up to its `?`, such as `tile "Water":`. */
  readonly text: string;
  readonly remark: string;
}

/** The kind of cell that `parseDraft` gives to what has no meaning yet. */
export const UNKNOWN_KIND = "unknown";

export function entriesIn(text: string): Entry[] {
  return partsOf(linesOfRules(text)).header.flatMap((line) => entryOf(line) ?? []);
}

export function questionsIn(text: string): Question[] {
  const lines = splitLines(text);
  return entriesIn(text)
    .filter(({ value }) => /(^|\s)\?$/.test(value))
    .map(({ source }) => ({
      line: source.line,
      text: source.text.slice(0, -1).trim(),
      remark: lines[source.line - 1].slice(source.text.length).replace(/^\s*\/\/\s*/, ""),
    }));
}

/** The file with another value on one line of its header. The line keeps its comment. */
export function withValue(text: string, line: number, value: string): string {
  const lines = splitLines(text);
  const own = withoutComment(lines[line - 1]);
  const key = /^\s*match ("[^"]+"|[^\s=]+)=(\S+|".*")\s*:/.exec(own);
  const ignored =
    value === "ignore" &&
    key &&
    `ignore: ${key[1] === "tag" ? key[2] : key[1].replace(/^property\./, "")}`;
  lines[line - 1] =
    ignored ||
    `${own.slice(0, own.lastIndexOf(":"))}: ${value}${lines[line - 1].slice(own.length)}`;
  return `${lines.join("\n")}\n`;
}

/** The game so far. An open number has some likely value, and an open meaning is a kind that is drawn as `?`. */
export function parseDraft(text: string): Game {
  const questions = questionsIn(text);
  let filled = text;
  for (const { line, text: asked } of questions) {
    const key = asked.slice(0, asked.lastIndexOf(":")).trim().toLowerCase();
    const likely: Partial<Record<string, string>> = {
      ...PHYSICS_LINES,
      body: "1 x 1",
      moves: "top-down",
    };
    filled = withValue(filled, line, likely[key] ?? UNKNOWN_KIND);
  }
  if (questions.length === 0) return parseGame(text);
  // Every other line keeps its number.
  const last = entriesIn(text).at(-1)?.source.line ?? 1;
  const game = parseGame(
    splitLines(filled).toSpliced(last, 0, `kind ${UNKNOWN_KIND}: empty`).join("\n"),
  );
  return {
    ...game,
    kinds: game.kinds.map((it) => (it.name === UNKNOWN_KIND ? { ...it, symbol: "?" } : it)),
  };
}

/** The line of the header that has this key, and its value. */
export function lineWith(text: string, key: string): { line: number; value: string } | undefined {
  const entry = entriesIn(text).find((it) => [it.key, ...it.names].join(" ").toLowerCase() === key);
  return entry && { line: entry.source.line, value: entry.value };
}
