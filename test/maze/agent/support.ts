import { EscapePlayer } from "../../../src/maze/agent/escape.js";
import { HOME, WIDTH } from "../../../src/maze/agent/grid.js";
import { parseReply } from "../../../src/maze/protocol/reply.js";
import { makeSight } from "../../../src/maze/protocol/sight.js";
import { look, newGame, step } from "../../../src/maze/rules/game.js";
import { pointOf } from "../../../src/maze/rules/maze.js";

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

/** Plays `escape2`, and lets `watch` look into its parts after each decision. */
export function inspect(maze, mostMoves, watch) {
  const player = new EscapePlayer(maze);
  let game = newGame(maze);
  while (game.outcome === "playing" && game.moves < mostMoves) {
    const reply = player.move(look(game));
    watch(player, game);
    game = step(game, reply);
  }
  return player;
}

/** The agent's cell for one of a maze's squares. */
export function cellOf(maze, square) {
  const [at, start] = [pointOf(square), pointOf(maze.start)];
  return HOME + (at.row - start.row) * WIDTH + at.column - start.column;
}

export const seeds = (count, first = 1) => Array.from({ length: count }, (_, n) => first + n);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
