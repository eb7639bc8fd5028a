/** A rules file to fill in, for the names in some levels that have no meaning yet. */
import { quote, splitLines } from "../../../base/text.js";
import { type Game, meaningNames } from "../../rules/game.js";
import { BUILTIN_RULES } from "../builtin.js";
import type { UnknownNames } from "../level/levels.js";
import { isFiller } from "../symbols.js";
import { writeTileName } from "./header.js";

const BASICS = [
  "// The hero is standing, two cells tall, or crouching, in one.",
  "hero: standing",
  "// Beyond each side lies one of: exit, open, wall, deadly.",
  "edge top: open",
  "edge left right: wall",
  "edge bottom: deadly",
];

/** `text` is the file that `game` was read from, and all that it says is kept. */
export function headerFor(levels: readonly UnknownNames[], game: Game, text: string): string {
  const tiles = new Set(levels.flatMap((level) => level.tiles));
  const objects = new Set(levels.flatMap((level) => level.objects).filter((it) => !tiles.has(it)));
  const meanings = [...new Set([...meaningNames(game.kinds), "one-way"])].join(", ");
  const section = (comment: string, lines: string[]): string[] =>
    lines.length > 0 ? [`// ${comment}`, ...lines] : [];
  const blanks = [
    ...section(`Replace each ? with one of: ${meanings}.`, [...tiles].map(blankFor)),
    ...section(
      "These objects are scenery. To give one a meaning, such as start, remove its // too.",
      [...objects].map((name) => `// ${blankFor(name)}`),
    ),
  ];
  const own = splitLines(text);
  const below = own.findIndex((line) => !isFiller(line)) + 1;
  const lines =
    game.version === 2
      ? own.toSpliced(below, 0, ...blanks)
      : text === BUILTIN_RULES
        ? ["version: 2", "actions: office", ...BASICS, ...blanks]
        : ["version: 2", ...BASICS, ...blanks, "", ...own];
  return `${lines.join("\n")}\n`;
}

function blankFor(name: string): string {
  const written = writeTileName(name);
  return written === undefined
    ? `// A header cannot name ${quote(name)}: rename it in the level.`
    : `tile ${written}: ?`;
}
