import { LINE_BREAK } from "../../../base/text.js";
import { caseTextOf } from "../../../levels/formats/case.js";
import { asNoRow, symbolsOf } from "../../../levels/formats/level/text-level.js";
import type { Game } from "../../../levels/rules/game.js";
import type { Point } from "../../../levels/rules/map.js";

/** A level's text, to be changed a cell at a time. Its title and all else in it stay as they are. */
export class Sheet {
  readonly chance: number | undefined;
  rows: string[];
  private readonly above: string[];
  private readonly below: string[];
  private readonly indent: string;

  /** Throws `InputError` if the text has no rows. */
  constructor(
    text: string,
    private readonly game: Game,
  ) {
    const symbols = symbolsOf(game);
    const areTiles = (line: string): boolean => [...line].every((it) => symbols(it) !== undefined);
    const found = caseTextOf(text, {}, game.isPuzzle ? undefined : areTiles);
    const lines = text.split(LINE_BREAK);
    this.chance = found.chance;
    this.rows = [...found.rows];
    this.above = lines.slice(0, found.firstLine - 1);
    this.below = lines.slice(found.firstLine - 1 + found.rows.length);
    this.indent = " ".repeat(found.indent);
  }

  get text(): string {
    return [...this.above, ...this.rows.map((row) => this.indent + row), ...this.below].join("\n");
  }

  at({ x, y }: Point): string | undefined {
    return [...this.rows[y]].at(x);
  }

  put({ x, y }: Point, symbol: string): void {
    const row = [...this.rows[y]];
    while (row.length < x) row.push(" ");
    row[x] = symbol;
    this.rows[y] = row.join("");
  }

  setChance(chance: number): void {
    const at = this.chance === undefined ? -1 : this.above.findLastIndex((it) => /^\W*\d/.test(it));
    const line = asNoRow(this.indent + String(chance), this.game);
    if (at < 0) this.above.unshift(line);
    else this.above[at] = line;
  }
}
