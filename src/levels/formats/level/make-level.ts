/** Writes a level of any game as rows of its tiles. */
import { EMPTY } from "../../rules/cell-kinds.js";
import type { Game, Mark, Meaning } from "../../rules/game.js";
import { type LevelMap, type Point, settingOf } from "../../rules/map.js";
import { indexOf, pointOf } from "../../rules/state.js";
import { declaredSymbols, puzzleSymbols } from "../things/meaning.js";
import { asNoRow, charactersIn, isDeclared, symbolsOf } from "./text-level.js";

/** A character says one thing, so a mark on a ladder or on another mark cannot be written. These are such. */
export type Overlay = Readonly<Record<Mark, Point[]>>;

export interface LevelText {
  readonly text: string;
  readonly overlay?: Overlay;
}

/** The character to write for each meaning. A game's own tiles come first, unless they are digits. */
function charactersOf(game: Game): Map<Meaning, string> {
  const [own, symbols] = [[...declaredSymbols(game)], symbolsOf(game)];
  const inherited = [...puzzleSymbols(game)].filter(
    ([name, meaning]) => !"o|".includes(name) && !game.tiles.has(name) && symbols(name) === meaning,
  );
  const ranked = [...own.filter(([name]) => !/\d/.test(name)), ...inherited, ...own];
  return new Map(ranked.toReversed().map(([name, meaning]) => [meaning, name]));
}

/** Whether the start can be drawn as the puzzle draws it, `o` above `|`. */
function fitsFigure(map: LevelMap, game: Game): boolean {
  const { goals, coins } = settingOf(map);
  const feet = indexOf(map, map.start);
  const isBare = (cell: number): boolean =>
    map.cells[cell] === EMPTY && !goals.has(cell) && !coins.has(cell);
  return (
    !isDeclared(game, "o") && !isDeclared(game, "|") && isBare(feet) && isBare(feet - map.width)
  );
}

/** What is on a map, and has no character in the game. `makeLevel` needs there to be none. */
export function undeclared(map: LevelMap, game: Game): (number | Mark)[] {
  const { kinds, goals, coins } = settingOf(map);
  const characters = charactersOf(game);
  const isUsed = (meaning: number | Mark): boolean => {
    if (typeof meaning === "number") return map.cells.includes(meaning);
    if (meaning === "start") return !fitsFigure(map, game);
    return (meaning === "goal" ? goals : coins).size > 0;
  };
  const meanings: (number | Mark)[] = [...kinds.keys(), "start", "goal", "coin"];
  return meanings.filter((meaning) => !characters.has(meaning) && isUsed(meaning));
}

/**
 * `spelling` is the rows that the level was read from, aligned at the bottom left. A cell keeps its
 * character from there while its meaning is the same, so tiles that are only scenery survive an edit.
 */
export function makeLevel(
  { map, chance }: { readonly map: LevelMap; readonly chance: number },
  game: Game,
  spelling: readonly string[] = [],
): LevelText {
  const { width, height, cells } = map;
  const { goals, coins } = settingOf(map);
  const characters = charactersOf(game);
  const start = indexOf(map, map.start);
  const symbols = symbolsOf(game);
  const kept = new Map(
    charactersIn(spelling)
      .filter((it) => isDeclared(game, it))
      .map((it) => [it, symbols(it)]),
  );
  const drawsFigure = !characters.has("start");
  // A game's `start:` line needs no tile, and a level that came without one is written without.
  const isStartImplied =
    game.start?.x === map.start.x &&
    game.start.y === map.start.y &&
    spelling.some((row) => row.trim() !== "") &&
    cells.some((kind) => kind !== EMPTY);

  const written = new Map<number, Mark>();
  const overlay: Overlay = { start: [], goal: [], coin: [] };
  const marks = { start: isStartImplied ? [] : [start], goal: goals, coin: coins };
  for (const [mark, marked] of Object.entries(marks) as [Mark, Iterable<number>][]) {
    for (const cell of marked) {
      if (cells[cell] === EMPTY && !written.has(cell)) written.set(cell, mark);
      else overlay[mark].push(pointOf(map, cell));
    }
  }

  const rows = Array.from({ length: height }, (_, y) => {
    const old = [...(spelling[y + spelling.length - height] ?? "")];
    return Array.from({ length: width }, (_, x) => {
      const cell = y * width + x;
      if (drawsFigure && !isStartImplied && cell === start) return "|";
      if (drawsFigure && !isStartImplied && cell === start - width) return "o";
      const meaning = written.get(cell) ?? cells[cell];
      return kept.get(old[x]) === meaning ? old[x] : characters.get(meaning);
    }).join("");
  });
  const hasOverlay = Object.values(overlay).some((points) => points.length > 0);
  return {
    text: `${asNoRow(String(chance), game)}\n${rows.join("\n")}\n`,
    ...(hasOverlay && { overlay }),
  };
}
