/** Games for tuning, played in process. */
import { EscapePlayer } from "../../src/maze/agent/escape.js";
import type { Weights } from "../../src/maze/agent/weights.js";
import { type Game, look, newGame, step } from "../../src/maze/rules/game.js";
import { CORRIDOR, type Maze } from "../../src/maze/rules/maze.js";
import { assemble, openSquares } from "../../src/maze/rules/sight-tables.js";

/** What a game would come to on average, over every place that the exit could be. */
export interface Trial {
  readonly moves: number;
  /** The chance of being eaten before the exit is seen. */
  readonly eaten: number;
}

/** Play stops with this share of the maze unseen. */
const UNSEEN = 0.25;
/** Finding an exit in the unseen part is taken to cost this times the moves so far. */
const REST = 0.65;
/** The usual walk to the exit once it is seen. */
const LAST_WALK = 13;
const MOST_MOVES = 800;
const JUDGED_MOVES = 10_000;

/**
 * Plays the maze without its exit. Each move is weighted by the share of the maze still unseen,
 * which is the chance that a randomly placed exit would not yet have been found.
 */
export function trial(original: Maze, weights: Weights): Trial {
  const tiles = original.tiles.slice();
  tiles[original.exit] = CORRIDOR;
  const maze = assemble({ ...original, tiles, exit: 0 });
  const player = new EscapePlayer(maze, weights);
  const squares = openSquares(maze).length;
  let game = newGame(maze);
  let hiddenAtFirst = 0;
  let unseen = 1;
  let moves = 0;
  while (game.outcome === "playing" && unseen > UNSEEN && game.moves < MOST_MOVES) {
    game = step(game, player.move(look(game)));
    const hidden = squares - player.chart.open.length;
    hiddenAtFirst ||= hidden;
    unseen = hidden / hiddenAtFirst;
    moves += unseen;
  }
  // A death must not look like a saving of moves, so it too is charged for the rest.
  const rest = unseen * Math.max(REST * game.moves, game.outcome === "eaten" ? 100 : 0);
  return { moves: moves + LAST_WALK + rest, eaten: game.outcome === "eaten" ? unseen : 0 };
}

/** The game as the judge would play it. */
export function wholeGame(maze: Maze, weights: Weights): Game {
  const player = new EscapePlayer(maze, weights);
  let game = newGame(maze);
  while (game.outcome === "playing" && game.moves < JUDGED_MOVES) {
    game = step(game, player.move(look(game)));
  }
  return game;
}
