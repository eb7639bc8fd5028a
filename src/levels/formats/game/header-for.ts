/** A rules file to fill in, for all in some levels that needs a line. */
import { quote } from "../../../base/text.js";
import { FIXTURE_SORTS } from "../../rules/fixtures.js";
import { type Game, meaningWords } from "../../rules/game.js";
import type { Blanks } from "../things/blanks.js";
import { matchHead, tileHead, withHeaderLines } from "./declare.js";

const BASICS = [
  "// The hero is standing, two cells tall, or crouching, in one.",
  "hero: standing",
  "// Beyond each side lies one of: open, wall, deadly, or an exit, which wins the level.",
  "edge top: open",
  "edge left right: wall",
  "edge bottom: deadly",
];

/** `text` is the file that `game` was read from, and all that it says is kept. */
export function headerFor({ tiles, objects, traits }: Blanks, game: Game, text: string): string {
  const section = (comment: string, lines: string[]): string[] =>
    lines.length > 0 ? [`// ${comment}`, ...lines] : [];
  const forName = (name: string): string => blank(name, tileHead(name));
  const forTraits = section(
    'What the tiles are marked with. If one does not matter, write "ignore: NAME" in its place.',
    traits.map((trait) => blank(trait.name, matchHead(trait))),
  );
  const forNames = [
    ...section("Tiles.", tiles.map(forName)),
    ...section("Objects.", objects.map(forName)),
  ];
  const advice =
    forNames.length + forTraits.length > 0
      ? [
          `// Replace each ? with one of: ${meaningWords(game.kinds).join(", ")};`,
          `// or one of these with a name: ${FIXTURE_SORTS.join(", ")}.`,
          "// Of the lines that fit a tile or an object, the last decides.",
        ]
      : [];
  return withHeaderLines(text, game, {
    opening: BASICS,
    first: [...advice, ...forNames],
    last: forTraits,
  });
}

function blank(name: string, head: string | undefined): string {
  return head === undefined
    ? `// A header cannot name ${quote(name)}: rename it, or write a match line with * for the odd part.`
    : `${head}: ?`;
}
