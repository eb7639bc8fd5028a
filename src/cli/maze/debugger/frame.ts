/** Draws one frame of a game. */
import { counted, printable } from "../../../base/text.js";
import { makeSight } from "../../../maze/protocol/sight.js";
import type { Frame } from "../../../maze/referee/history.js";
import { look } from "../../../maze/rules/game.js";
import { type Square, squareAt } from "../../../maze/rules/maze.js";
import { picture } from "../../../maze/rules/picture.js";
import { type Colors, colorsFor } from "../../terminal.js";
import { fold } from "./screen.js";

/** The end of the trail stands out for this many moves. */
const RECENT_MOVES = 12;

/** The maze. Corridor squares on `path`, the squares stood on so far, are drawn as `trailMark`. */
export function drawPicture({ game }: Frame, path: readonly Square[], trailMark = "*"): string[] {
  const colors = colorsFor(process.stdout);
  if (path.length === 0) return picture(game);
  const [visited, recent] = [new Set(path), new Set(path.slice(-RECENT_MOVES - 1))];
  const paint = (mark: string, square: Square): string => {
    if (mark !== "*") {
      // A monster or a jug hides the Y, so your square is marked in another way too.
      const painted = paintMark(mark, colors);
      return square === game.you ? colors.inverse(painted) : painted;
    }
    if (recent.has(square)) return colors.bold(colors.yellow(trailMark));
    return visited.has(square) ? colors.yellow(trailMark) : colors.dim("*");
  };
  return picture(game).map((line, row) =>
    line.replace(/\S/g, (mark, column: number) => paint(mark, squareAt(row, column))),
  );
}

function paintMark(mark: string, { bold, red, blue, green, cyan, yellow }: Colors): string {
  const color = { Y: yellow, X: green, M: red, I: blue }[mark] ?? cyan;
  return bold(color(mark));
}

/** The lines under the picture. The reply is cut after `replyLines` lines. */
export function drawCaption({ game, sight, reply }: Frame, replyLines: number): string[] {
  const lines = [colorsFor(process.stdout).bold(`Move ${game.moves}, flask ${game.flask}`)];
  if (sight !== undefined && reply !== undefined) {
    lines.push(`Sight: ${sight}`, ...fold(`Reply: ${printable(reply)}`).slice(0, replyLines));
  }
  if (game.outcome === "playing") lines.push(`Next sight: ${makeSight(look(game))}`);
  return lines;
}

/** A move's standard error. If it needs more than `room` lines, its end. */
export function drawErrors(errors: readonly string[], room = Infinity): string[] {
  const lines = errors.flatMap((line) => fold(`agent: ${printable(line)}`));
  if (lines.length <= room) return lines;
  const shown = lines.slice(lines.length - Math.max(0, room - 1));
  const left = `(${counted(lines.length - shown.length, "earlier line")}; e shows them)`;
  return room > 0 ? [`agent: ${left}`, ...shown] : [];
}
