/** Writes a drawn map in the characters of a game, and reads it back as a solver would get it. */
import { InputError, orElse } from "../../base/errors.js";
import { parseTextLevel } from "../formats/level/text-level.js";
import { declaredSymbols } from "../formats/things/meaning.js";
import { EMPTY, PUZZLE_SYMBOLS } from "../rules/cell-kinds.js";
import { type Game, type Meaning, settingFor } from "../rules/game.js";
import { hasExit, type LevelMap, type Point } from "../rules/map.js";

export class Tiles {
  /** The kinds of cell that a text level can hold. */
  readonly kinds: readonly number[];
  /** Set if levels do not mark the start, because the rules give it. */
  readonly fixedStart?: Point;
  /** The character that ends a level, in a game with no exit. */
  readonly finish?: string;
  private readonly symbols = new Map<Meaning, string>();

  constructor(readonly game: Game) {
    const { kinds, start } = game;
    const tiles = declaredSymbols(game);
    const hero = game.posture === "standing" ? "|" : "%";
    const inherited = [...PUZZLE_SYMBOLS].map((symbol, kind) => [symbol, kind] as const);
    // A game that has tiles of its own gets only the puzzle's two plainest cells added to them.
    const spare = [
      ...inherited.slice(0, game.tiles.size > 0 ? 2 : undefined),
      ...(start ? [] : [[hero, "start"] as const]),
    ];
    for (const [symbol, meaning] of [...tiles, ...spare.filter(([it]) => !tiles.has(it))]) {
      if (!this.symbols.has(meaning)) this.symbols.set(meaning, symbol);
    }
    this.kinds = [...kinds.keys()].filter((kind) => this.symbols.has(kind));
    this.fixedStart = this.symbols.has("start") ? undefined : start;
    const canLeave = hasExit(settingFor(game));
    this.finish = canLeave ? undefined : (this.symbols.get("goal") ?? this.symbols.get("coin"));
    if (!this.symbols.has(EMPTY)) throw lacking("an empty cell");
    if (!this.symbols.has("start") && !start) throw lacking("the start");
    if (!canLeave && !this.finish) throw lacking("a goal or a coin");
  }

  /** The characters of the kinds, from the plainest. */
  terrain(): string[] {
    return this.kinds.map((kind) => this.symbolOf(kind));
  }

  /** `end` is where the plan ends, which matters in a game with no exit. */
  write({ width, height, cells, start }: LevelMap, end: Point): string[] {
    const rows = Array.from({ length: height }, (_, y) =>
      Array.from(cells.subarray(y * width, (y + 1) * width), (kind) => this.symbolOf(kind)),
    );
    if (this.finish) rows[end.y][end.x] = this.finish;
    if (!this.fixedStart) rows[start.y][start.x] = this.symbolOf("start");
    const isFigure = this.symbolOf("start") === "|" && !this.game.tiles.has("|");
    if (isFigure && !this.game.tiles.has("o")) rows[start.y - 1][start.x] = "o";
    return rows.map((row) => row.join(""));
  }

  /** Undefined if the rows are no level. */
  read(rows: readonly string[]): LevelMap | undefined {
    return orElse(undefined, () => parseTextLevel(rows, { game: this.game, chance: 0 }).map);
  }

  private symbolOf(meaning: Meaning): string {
    return this.symbols.get(meaning) ?? "";
  }
}

function lacking(what: string): InputError {
  const message = `cannot draw levels for these rules: no tile of one character stands for ${what}`;
  return new InputError("no-tile", message);
}
