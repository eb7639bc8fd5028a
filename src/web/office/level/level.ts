/** The level on the page, and how it is read from its texts and written to them. */
import { fromSource, InputError } from "../../../base/errors.js";
import { BUILTIN_RULES, parseGame, puzzleGame } from "../../../levels/formats/game/game-file.js";
import { type Case, caseTextOf, makeCase } from "../../../levels/formats/case.js";
import { withTilesFor } from "../../../levels/formats/game/declare.js";
import { mapOf } from "../../../levels/formats/level/layout.js";
import { makeLevel, type Overlay, undeclared } from "../../../levels/formats/level/make-level.js";
import { parseTextLayout } from "../../../levels/formats/level/text-level.js";
import { type Game, type Mark, settingFor } from "../../../levels/rules/game.js";
import { type LevelMap, settingOf } from "../../../levels/rules/map.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import { makeWork, parseWork, type Work } from "../../formats/work.js";
import type { EntryKind } from "../../library/entry.js";

/** A rules file, and what it says. */
export interface Rules extends Pick<Puzzle, "actions"> {
  readonly rules: string;
  readonly game: Game;
}

/** The game has a character for all that is on the map, so a level can always be written. */
export interface Level extends Puzzle, Rules {
  /** The rows that the map was read from, if they are in a game's own tiles. */
  readonly rows?: readonly string[];
}

export const LEVELS: EntryKind<Work> = {
  name: "level",
  make: makeWork,
  parse: parseWork,
  legacy: {
    key: "getaway.office",
    parse(text) {
      const { displaced, ...work } = parseWork(text);
      if (!displaced) return [{ name: "My office", content: work }];
      return [
        { name: "My office, before a link", content: displaced },
        { name: "My office", content: work },
      ];
    },
  },
};

/** Many levels share one game, and a game with jumps is slow to parse. The latest few are kept. */
const parsed = new Map<string, Game>();
const MOST_PARSED = 8;

export function rulesOf(rules: string): Rules {
  const game = parsed.get(rules) ?? (rules === BUILTIN_RULES ? puzzleGame() : parseGame(rules));
  const meanings = [...game.tiles.values(), ...game.matches];
  if (game.isJoined || meanings.some(({ meaning }) => typeof meaning === "object"))
    throw new InputError(
      "not-in-app",
      "items, doors, switches, links and joined rooms need the commands, such as getaway check",
    );
  parsed.delete(rules);
  parsed.set(rules, game);
  if (parsed.size > MOST_PARSED) parsed.delete([...parsed.keys()][0]);
  return { rules, game, actions: game.actions };
}

export const OFFICE = rulesOf(BUILTIN_RULES);

export interface Reading {
  readonly pad?: boolean;
  /** P for a map of the puzzle that has none. Without it, that is an error. */
  readonly chance?: number;
  readonly overlay?: Overlay;
}

export function readCase(text: string, game: Game, { pad, chance, overlay }: Reading): Case {
  const hasChance = (): boolean => caseTextOf(text, { pad }).chance !== undefined;
  const options = { game, pad, chance: game.isPuzzle && !hasChance() ? chance : undefined };
  const { layout, ...rest } = parseTextLayout(text, options);
  for (const mark of ["goal", "coin"] satisfies Mark[]) {
    for (const { x, y } of overlay?.[mark] ?? []) {
      if (x < layout.width && y < layout.height) layout.marks[mark].add(y * layout.width + x);
    }
  }
  // Like the game's own start, the overlay's gives way to one in the text.
  const start = overlay?.start[0] ?? game.start;
  return { ...rest, map: mapOf(layout, { game: { ...game, start } }, { unfinished: true }) };
}

export function levelOf(work: Work): Level {
  const rules = fromSource("its rules", () => rulesOf(work.rules ?? BUILTIN_RULES));
  const { map, chance, rows } = fromSource("its map", () => readCase(work.case, rules.game, work));
  return writable({ ...rules, map, chance, rows });
}

export function workOf(level: Level): Work {
  const { rules, game, rows } = level;
  const { text, overlay } = game.isPuzzle
    ? { text: makeCase(level) }
    : makeLevel(level, game, rows);
  return { case: text, rules: rules === BUILTIN_RULES ? undefined : rules, overlay };
}

/** The same level, with a tile declared in its rules for each thing on the map that had none. */
export function writable(level: Level): Level {
  const missing = undeclared(level.map, level.game);
  if (missing.length === 0) return level;
  const rules = rulesOf(withTilesFor(level.rules, level.game, missing));
  return { ...level, ...rules, map: inGame(level.map, rules.game) };
}

/** A map with a game's edges and hero. Its cells must be kinds of that game. */
export function inGame(map: LevelMap, game: Game): LevelMap {
  return { ...map, setting: settingFor(game, settingOf(map)) };
}
