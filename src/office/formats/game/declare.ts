/** Changes to the header of a rules file, which keep all else that it says. */
import { splitLines } from "../../../base/text.js";
import { type Game, type Meaning, settingFor } from "../../rules/game.js";
import type { Side } from "../../rules/map.js";
import { BUILTIN_RULES } from "../builtin.js";
import { isFiller } from "../symbols.js";

const MARK_SYMBOLS = { start: "@", goal: "G", coin: "*" };
const SPARE_SYMBOLS = "$&+~:;ABCDEFHIJKLMNPQRSTUVWXYZabcdefghijklmnpqrstuvwxyz";
const FIRST_OTHER_SYMBOL = 0xc0;

/** Adds lines to the header. `game` is what `text` says, and a file of version 1 becomes version 2. */
export function withHeaderLines(text: string, game: Game, added: readonly string[]): string {
  if (added.length === 0) return text;
  const own = splitLines(text);
  const lines =
    game.version === 2
      ? own.toSpliced(headerEnd(own), 0, ...added)
      : text === BUILTIN_RULES
        ? ["version: 2", "actions: office", ...added]
        : ["version: 2", ...added, "", ...own];
  return `${lines.join("\n")}\n`;
}

/** The index after the last declaration of the header's first paragraph. */
function headerEnd(lines: readonly string[]): number {
  let end = lines.findIndex((line) => !isFiller(line)) + 1;
  for (
    let at = end;
    /^\s*(\/\/|(actions|hero|start|softlocks|edge|tile|kind)\b.*:)/.test(lines[at]);
    at++
  ) {
    if (/^\s*[-+.\d]+\s*stp\b/i.test(lines[at + 1] ?? "")) break;
    if (!lines[at].trimStart().startsWith("//")) end = at + 1;
  }
  return end;
}

export function nameOfMeaning({ kinds }: Pick<Game, "kinds">, meaning: Meaning): string {
  return typeof meaning === "number" ? kinds[meaning].name : meaning;
}

/** Gives each meaning a character that the game does not use yet. */
export function withTilesFor(text: string, game: Game, meanings: readonly Meaning[]): string {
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
  return withHeaderLines(text, game, lines);
}

/** Closes each exit edge: the top becomes open, the sides walls, and the bottom deadly. */
export function withClosedEdges(text: string, game: Game): string {
  const closed = { top: "open", right: "wall", bottom: "deadly", left: "wall" };
  const { edges } = settingFor(game);
  const lines = (Object.keys(closed) as Side[]).map(
    (side) => `edge ${side}: ${edges[side] === "exit" ? closed[side] : edges[side]}`,
  );
  const isEdge = (line: string): boolean => /^\s*edge(\s+(top|right|bottom|left))+\s*:/i.test(line);
  const others =
    game.version === 1
      ? text
      : splitLines(text)
          .filter((it) => !isEdge(it))
          .join("\n");
  return withHeaderLines(others, game, lines);
}
