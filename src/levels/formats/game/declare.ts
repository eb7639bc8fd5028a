/** Changes to the header of a rules file, which keep all else that it says. */
import { printable, splitLines } from "../../../base/text.js";
import type { Game } from "../../rules/game.js";
import { BUILTIN_RULES, partsOf } from "./game-file.js";
import { linesOfRules } from "../rules-file.js";
import type { Trait } from "../things/thing.js";
import { writeWord } from "./conditions.js";
import { entryOf, withoutComment } from "./entry.js";

export interface HeaderLines {
  /** Only for a file that has no header yet. */
  readonly opening?: readonly string[];
  /** Above the header's own lines, which so win over them. */
  readonly first?: readonly string[];
  readonly last?: readonly string[];
}

/** Adds lines to the header. `game` is what `text` says, and a file with no header gets one. */
export function withHeaderLines(text: string, game: Game, added: HeaderLines): string {
  const { opening = [], first = [], last = [] } = added;
  if (opening.length + first.length + last.length === 0) return text;
  const own = splitLines(text);
  const { version, header } = partsOf(linesOfRules(text));
  const top = version?.line ?? 0;
  const lines = !game.isPuzzle
    ? own.toSpliced(header.at(-1)?.line ?? top, 0, ...last).toSpliced(top, 0, ...first)
    : text === BUILTIN_RULES
      ? ["version: 2", "actions: office", ...opening, ...first, ...last]
      : ["version: 2", ...opening, ...first, ...last, "", ...own];
  return `${lines.join("\n")}\n`;
}

/** The file without the header lines that begin with one of these words. */
export function withoutHeaderLines(text: string, keys: RegExp): string {
  const { header } = partsOf(linesOfRules(text));
  const dropped = new Set(header.filter((it) => keys.test(it.text.trim())).map((it) => it.line));
  if (dropped.size === 0) return text;
  return splitLines(text)
    .filter((_, at) => !dropped.has(at + 1))
    .map((line) => `${line}\n`)
    .join("");
}

/** What stands before the colon of a line for the things of a name. Undefined if no line can name it. */
export function tileHead(name: string): string | undefined {
  if (name === "") return 'match class="" name="" layer=""';
  const written = name === " " ? "space" : [...name].length === 1 ? name : `"${name}"`;
  const text = withoutComment(`tile ${written}: empty`);
  const isPlain = printable(name) === name && !name.includes("\uFFFD");
  return isPlain && entryOf({ text, line: 1 })?.names[0] === written
    ? `tile ${written}`
    : undefined;
}

/** The same for the tiles that have a trait. */
export function matchHead({ key, value }: Pick<Trait, "key" | "value">): string | undefined {
  const written = writeWord(key);
  return written && `match ${written}=${(value !== "" && writeWord(value)) || "*"}`;
}

/** The file without one name in its `tile` lines. `head` is `tile` and that name. */
export function withoutTile(text: string, head: string): string {
  const lines = splitLines(text).map((line) => [line]);
  let isChanged = false;
  for (const source of partsOf(linesOfRules(text)).header) {
    const { key, names = [], value } = entryOf(source) ?? {};
    const rest = names.filter((it) => `tile ${it}` !== head);
    if (key !== "tile" || rest.length === names.length) continue;
    lines[source.line - 1] = rest.length > 0 ? [`tile ${rest.join(" ")}: ${value}`] : [];
    isChanged = true;
  }
  return isChanged ? `${lines.flat().join("\n")}\n` : text;
}
