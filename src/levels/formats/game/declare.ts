/** Changes to the header of a rules file, which keep all else that it says. */
import { printable, splitLines } from "../../../base/text.js";
import { type Game, type Mark, nameOfMeaning } from "../../rules/game.js";
import type { Side } from "../../rules/map.js";
import { BUILTIN_RULES, partsOf } from "./game-file.js";
import { linesOfRules } from "../rules-file.js";
import type { Trait } from "../things/thing.js";
import { writeWord } from "./conditions.js";
import { entryOf, withoutComment } from "./entry.js";

const MARK_SYMBOLS = { start: "@", goal: "G", coin: "*" };
const SPARE_SYMBOLS = "$&+~:;ABCDEFHIJKLMNPQRSTUVWXYZabcdefghijklmnpqrstuvwxyz";
const FIRST_OTHER_SYMBOL = 0xc0;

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
export function matchHead({ key, value }: Trait): string | undefined {
  const written = writeWord(key);
  return written && `match ${written}=${(value !== "" && writeWord(value)) || "*"}`;
}

/** Gives each meaning a character that the game does not use yet. */
export function withTilesFor(
  text: string,
  game: Game,
  meanings: readonly (number | Mark)[],
): string {
  const taken = new Set([...game.tiles.keys(), ..." #!=o|%"]);
  const lines = meanings.map((meaning) => {
    const usual = typeof meaning === "number" ? game.kinds[meaning].symbol : MARK_SYMBOLS[meaning];
    let symbol = [usual, ...SPARE_SYMBOLS].find((it) => !taken.has(it));
    for (let code = FIRST_OTHER_SYMBOL; symbol === undefined; code++) {
      if (!taken.has(String.fromCodePoint(code))) symbol = String.fromCodePoint(code);
    }
    taken.add(symbol);
    return `tile ${symbol}: ${nameOfMeaning(game, meaning)}`;
  });
  return withHeaderLines(text, game, { last: lines });
}

/** Closes each exit edge: the top becomes open, the sides walls, and the bottom deadly. */
export function withClosedEdges(text: string, game: Game): string {
  const closed = { top: "open", right: "wall", bottom: "deadly", left: "wall" };
  const last = (Object.keys(closed) as Side[]).map((side) => {
    const edge = game.edges[side] ?? "exit";
    return `edge ${side}: ${edge === "exit" ? closed[side] : edge}`;
  });
  return withHeaderLines(withoutHeaderLines(text, /^edge\b/i), game, { last });
}
