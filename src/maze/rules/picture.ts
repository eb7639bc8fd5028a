import { type Game, jugContent } from "./game.js";
import { type Square, squareAt, WALL } from "./maze.js";
import { monstersOf } from "./monster-state.js";

/** The game as text, a string a row, without trailing spaces. */
export function picture(game: Game): string[] {
  const { maze } = game;
  // Later marks hide earlier ones.
  const marks = new Map<Square, string>([
    [game.you, "Y"],
    [maze.exit, "X"],
  ]);
  maze.jugs.forEach(({ square }, index) => marks.set(square, String(jugContent(game, index))));
  for (const { square, held } of monstersOf(game)) marks.set(square, held > 0 ? "I" : "M");
  return Array.from({ length: maze.rows }, (_, row) => {
    let line = "";
    for (let column = 0; column < maze.columns; column++) {
      const square = squareAt(row, column);
      line += marks.get(square) ?? (maze.tiles[square] === WALL ? " " : "*");
    }
    return line.trimEnd();
  });
}
