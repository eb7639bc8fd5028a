/** Drafts a game's rules file from its levels, or adds to one what they have that is new. */
import { counted, printable, quote } from "../../base/text.js";
import { withHeaderLines } from "../formats/game/declare.js";
import { BUILTIN_RULES } from "../formats/game/game-file.js";
import { NEEDED_NUMBERS } from "../formats/game/physics.js";
import { meaningOf } from "../formats/things/meaning.js";
import type { Thing } from "../formats/things/thing.js";
import { FIXTURE_SORTS } from "../rules/fixtures.js";
import { meaningWords } from "../rules/game.js";
import { DEADLY_LIFT } from "../rules/platformer/physics.js";
import { countOf, type Moves, type Proposal, proposalsFor } from "./proposals.js";
import { lineWith, parseDraft, UNKNOWN_KIND, withValue } from "./questions.js";

export const NEW_RULES = "version: 2\nmoves: ?  // platformer or top-down\n";

export const MOVES: readonly Moves[] = ["platformer", "top-down"];

const NUMBER_REMARKS = {
  cell: "a cell's size in pixels, as in 16",
  body: "the hitbox in pixels, wide by tall, as in 12 x 14",
  gravity: "in pixels a second, each second",
  run: "the greatest speed across, in pixels a second",
  jump: "the speed at take-off, in pixels a second",
};

const MORE_PHYSICS =
  '// Add what else the game has: "fall: 600", "short hops: yes", "air jumps: 1", "wall jump: 300", "drop through: yes".';

/** For a file with no header, whose moves are the puzzle's or its own pictures. */
const BASICS = [
  "// The hero is standing, two cells tall, or crouching, in one.",
  "hero: standing",
  "// Beyond each side lies one of: open, wall, deadly, or an exit, which wins the level.",
  "edge top: open",
  "edge left right: wall",
  "edge bottom: deadly",
];

/** Undefined while the file does not say. */
export function movesIn(text: string): Moves | undefined {
  return MOVES.find((it) => it === lineWith(text, "moves")?.value.toLowerCase());
}

/** Answers the question of `moves:`, and asks for the numbers that those need. `hasText` says whether some level is text. */
export function withMoves(text: string, moves: Moves | undefined, hasText: boolean): string {
  const own = lineWith(text, "moves");
  if (!own) return text;
  const chosen =
    own.value === "?" && moves
      ? withValue(text, own.line, moves).replace(/ +\/\/ platformer or top-down/, "")
      : text;
  if (movesIn(chosen) !== "platformer") return chosen;
  const missing = [...(hasText ? (["cell"] as const) : []), ...NEEDED_NUMBERS].filter(
    (key) => !lineWith(chosen, key),
  );
  const lines = missing.map((key) => `${key}: ?  // ${NUMBER_REMARKS[key]}`);
  return chosen
    .split("\n")
    .toSpliced(own.line, 0, ...(missing.includes("jump") ? [MORE_PHYSICS] : []), ...lines)
    .join("\n");
}

/** `levels` has the things of each level. All that `text` says is kept. `isNew` says that no check has used it yet. */
export function withLinesFor(
  text: string,
  levels: readonly (readonly Thing[])[],
  isNew = false,
): string {
  const game = parseDraft(text);
  const { names, marks, decor } = proposalsFor(levels, game, { moves: movesIn(text), isNew });
  const isFirst = game.tiles.size + game.matches.length === 0;
  const words = meaningWords(game.kinds).filter((it) => it !== UNKNOWN_KIND && it !== DEADLY_LIFT);
  const advice = [
    "",
    `// A meaning is one of: ${[...words, ...(game.physics ? ["spring SPEED"] : [])].join(", ")};`,
    `// or one of these with a name: ${FIXTURE_SORTS.join(", ")}.`,
    "// Of the lines that fit a tile or an object, the last decides.",
  ];
  const all = [...names, ...marks, ...decor].filter(
    (it) => (it.head !== undefined && !it.isCovered) || !text.includes(lineOf(it).split("  //")[0]),
  );
  if (all.length === 0) return text;
  const opening = text === BUILTIN_RULES || game.isPuzzle ? BASICS : [];
  if (isFirst)
    return withHeaderLines(text, game, { opening, last: [...advice, ...all.map(lineOf)] });
  // A new line stands above the file's own, and so decides only what those leave open, unless it is for a mark that they overlook.
  const [first, last] = [false, true].map((late) =>
    all.filter(({ isOverlooked = false }) => isOverlooked === late).map(lineOf),
  );
  return withHeaderLines(text, game, { first, last });
}

function lineOf({ head, name, meaning, remark, things, isCovered }: Proposal): string {
  if (head === undefined)
    return `// A header cannot name ${quote(name)}: rename it, or write a match line with * for the odd part.`;
  const [objects, tiles] = [true, false].map((isObject) =>
    countOf(things.filter(({ sort }) => (sort === "object") === isObject)),
  );
  const counts = [
    ...(tiles > 0 ? [counted(tiles, "tile")] : []),
    ...(objects > 0 ? [counted(objects, "object")] : []),
  ];
  return `${isCovered ? "// " : ""}${head}: ${meaning}  // ${printable([counts.join(" and "), remark].filter(Boolean).join("; "))}`;
}

/** Several levels in one file that have one start between them are the rooms of a world. */
export function withJoinedRooms(text: string, levels: readonly (readonly Thing[])[]): string {
  const game = parseDraft(text);
  const starts = countOf(levels.flat().filter((it) => meaningOf(game, it) === "start"));
  if (levels.length === 1 || starts !== 1) return text;
  return withHeaderLines(text, game, {
    first: [`rooms: joined  // the ${levels.length} levels have one start`],
  });
}
