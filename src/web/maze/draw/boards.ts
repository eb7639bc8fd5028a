/** The two pictures of a game: the maze as it is, and as the player knows it. */
import type { AgentView } from "../../../maze/protocol/agent.js";
import type { Direction, Point } from "../../../maze/protocol/direction.js";
import { jugContent, newGame } from "../../../maze/rules/game.js";
import { type Maze, pointOf } from "../../../maze/rules/maze.js";
import { type Monster, monstersOf } from "../../../maze/rules/monster-state.js";
import { picture } from "../../../maze/rules/picture.js";
import { clamp, type Size } from "../../state/numbers.js";
import { glow, type Pen, placed, type XY } from "../../ui/pen.js";
import {
  drawAim,
  drawMonsters,
  drawPlayer,
  drawRescue,
  drawSight,
  type DrawState,
  type ScaledState,
  yourGlide,
} from "./action.js";
import {
  corridorsOf,
  drawBushes,
  drawFog,
  drawFoliage,
  drawPaving,
  drawGrid,
  squaresOf,
  strokeCorridors,
  xyOf,
} from "./ground.js";
import { MONSTER } from "./palette.js";
import { drawExit, drawJug, drawMonster } from "./sprites.js";

/** A belief at least this strong is drawn as a monster, and a weaker one only as a haze. */
const CERTAIN = 0.9;
const SMALLEST_SPRITE_PIXELS = 19;

const corridors = new WeakMap<Maze, Path2D>();

/** Draws at `scale` pixels a square, with the square at `[x, y]` in the middle of the screen. */
function framed(
  pen: Pen,
  size: Size,
  [x, y]: XY,
  scale: number,
  state: DrawState,
  draw: (scaled: ScaledState) => void,
): void {
  const sprite = clamp(SMALLEST_SPRITE_PIXELS / scale, 1.1, 2.8);
  placed(pen, [size.width / 2 - x * scale, size.height / 2 - y * scale], scale, () =>
    draw({ ...state, sprite }),
  );
}

function whole(pen: Pen, size: Size, state: DrawState, draw: (scaled: ScaledState) => void): void {
  const { rows, columns } = state.moment.game.maze;
  const scale = Math.min(size.width / (columns + 3), size.height / (rows + 3), 44);
  framed(pen, size, [(columns - 1) / 2, (rows - 1) / 2], scale, state, draw);
}

export function drawTruth(pen: Pen, size: Size, state: DrawState): void {
  const { moment, palette } = state;
  const { game } = moment;
  const { maze } = game;
  const paths =
    corridors.get(maze) ?? corridorsOf(picture(newGame(maze)), { row: 0, column: 0 }, /\S+/g);
  corridors.set(maze, paths);
  drawFoliage(pen, size, palette);
  whole(pen, size, state, (scaled) => {
    strokeCorridors(pen, paths, palette.rim, 1.45);
    strokeCorridors(pen, paths, palette.path, 1.05);
    drawSight(pen, scaled);
    placed(pen, xyOf(pointOf(maze.exit)), scaled.sprite, () => drawExit(pen));
    maze.jugs.forEach(({ square }, index) => {
      placed(pen, xyOf(pointOf(square)), scaled.sprite, () =>
        drawJug(pen, jugContent(game, index)),
      );
    });
    drawMonsters(pen, scaled, () => true);
    drawRescue(pen, scaled);
    drawPlayer(pen, scaled);
  });
}

/** What the player knows, at the same place and scale as `drawTruth`. */
export function drawMind(pen: Pen, size: Size, state: DrawState): void {
  drawFog(pen, size, state.palette);
  whole(pen, size, state, (scaled) => drawKnown(pen, scaled));
}

/** Centred on you, so that it gives away neither the maze's size nor your place in it. */
export function drawOwnView(
  pen: Pen,
  size: Size,
  state: DrawState,
  zoom: number,
  aim?: Direction,
): void {
  const scale = zoom * clamp(Math.min(size.width, size.height) / 28, 15, 30);
  const you = yourGlide(state.moment, state.part).at;
  drawFog(pen, size, state.palette);
  framed(pen, size, you, scale, state, (scaled) => {
    drawGrid(pen, you, [size.width / scale, size.height / scale], state.palette.fogLine);
    drawKnown(pen, scaled, aim);
  });
}

function drawKnown(pen: Pen, scaled: ScaledState, aim?: Direction): void {
  const { moment, palette, sprite } = scaled;
  const { mind, game } = moment;
  const start = pointOf(game.maze.start);
  const onMaze = ({ row, column }: Point): Point => ({
    row: row + start.row,
    column: column + start.column,
  });
  const origin = onMaze(mind.origin);
  const seen = corridorsOf(mind.map, origin, /[*JX]+/g);
  strokeCorridors(pen, corridorsOf(mind.map, origin, /[*JX+]+/g), palette.guess, 0.45);
  strokeCorridors(pen, seen, palette.path, 1.05);
  drawSight(pen, scaled);
  drawPaving(pen, squaresOf(mind.map, origin, /[*JX]/g));
  drawBushes(pen, squaresOf(mind.map, origin, /#/g), palette);
  if (aim !== undefined) drawAim(pen, scaled, aim);
  for (const at of squaresOf(mind.map, origin, /J/g)) placed(pen, at, sprite, () => drawJug(pen));
  for (const at of squaresOf(mind.map, origin, /X/g)) placed(pen, at, sprite, () => drawExit(pen));
  // No sight line shows these, but a player knows which monsters it has hit or stepped onto.
  const isKnown = ({ square, held }: Monster): boolean => held > 0 || square === game.you;
  const known = monstersOf(game)
    .filter(isKnown)
    .map(({ square }) => xyOf(pointOf(square)).join());
  for (const [place, chance] of beliefs(mind)) {
    const at = xyOf(onMaze(place));
    if (known.includes(at.join())) continue;
    glow(pen, MONSTER, at, sprite * (0.6 + 0.6 * chance), 0.25 + 0.75 * Math.sqrt(chance));
    if (chance >= CERTAIN) placed(pen, at, sprite, () => drawMonster(pen, [0, 0], 0));
  }
  drawMonsters(pen, scaled, isKnown);
  drawPlayer(pen, scaled);
}

/** An agent may hold several guesses about one square. */
function beliefs({ monsters }: AgentView): Iterable<readonly [Point, number]> {
  const bySquare = new Map<string, readonly [Point, number]>();
  for (const guess of monsters) {
    const key = `${guess.row},${guess.column}`;
    bySquare.set(key, [guess, Math.min(1, guess.chance + (bySquare.get(key)?.[1] ?? 0))]);
  }
  return bySquare.values();
}
