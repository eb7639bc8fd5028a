import { between, randomStream } from "../../../src/base/random.js";
import { EscapePlayer } from "../../../src/maze/agent/escape.js";
import { parseReply } from "../../../src/maze/protocol/reply.js";
import { makeSight } from "../../../src/maze/protocol/sight.js";
import { look, newGame, step } from "../../../src/maze/rules/game.js";
import { generateMaze, populate } from "../../../src/maze/rules/generate.js";
import { framedGrid } from "../../../src/maze/rules/layouts/grid.js";
import { CORRIDOR, squareAt } from "../../../src/maze/rules/maze.js";

const EMPTY = { monsters: 0, jugs: 0, flask: 0, refill: 1 };

export const emptyMaze = (seed, layout?) => generateMaze({ ...EMPTY, seed }, "classic", layout);

/** A legal maze of a kind that no generator makes: full rows, joined like the courses of a wall. */
export function brickwork(seed) {
  const random = randomStream(seed);
  const grid = framedGrid(31, 63);
  for (let top = 0, bottom; top < 30; top = bottom) {
    bottom = top + between(random, 3, 7);
    if (bottom > 28) bottom = 30;
    grid.tiles.fill(CORRIDOR, squareAt(bottom, 0), squareAt(bottom, 62));
    for (let column = between(random, 2, 14); column < 61; column += between(random, 5, 18)) {
      for (let row = top; row < bottom; row++) grid.tiles[squareAt(row, column)] = CORRIDOR;
    }
  }
  return populate(grid, { ...EMPTY, seed }, "classic", random);
}

/** Plays an agent through the protocol's lines. `watch` sees each game before its step. */
export function play(agent, maze, mostMoves = 20_000, watch = (game, reply) => [game, reply]) {
  agent.hear("-");
  agent.hear(`m ${maze.flask} ${maze.refill}`);
  let game = newGame(maze);
  while (game.outcome === "playing" && game.moves < mostMoves) {
    const reply = parseReply(agent.hear(makeSight(look(game))));
    watch(game, reply);
    game = step(game, reply);
  }
  return game;
}

/** Plays `escape2`, and lets `watch` look at what it knows after each decision. */
export function inspect(maze, mostMoves, watch) {
  const player = new EscapePlayer(maze);
  let game = newGame(maze);
  while (game.outcome === "playing" && game.moves < mostMoves) {
    const reply = player.move(look(game));
    watch(player.knowledge, game, player);
    game = step(game, reply);
  }
  return player.knowledge;
}

export { cellOf } from "../../../scripts/training/cells.js";

export const seeds = (count, first = 1) => Array.from({ length: count }, (_, n) => first + n);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
