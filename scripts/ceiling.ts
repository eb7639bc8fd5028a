/**
 * `escape2`, told the map and where every monster is, but not the monsters' next draws. It tries each of
 * the policy's choices in closed-loop rollouts of the real game, and avoids those that more often end in
 * death. Its escapes show how many deaths are down to what the agent cannot see.
 */
import { below, type Random, randomStream } from "../src/base/random.js";
import { EscapePlayer } from "../src/maze/agent/escape.js";
import { NOWHERE, straightWays, WAY_COUNT } from "../src/maze/agent/grid.js";
import type { Action } from "../src/maze/agent/policy/actions.js";
import { type Direction, DIRECTIONS } from "../src/maze/protocol/direction.js";
import type { Reply } from "../src/maze/protocol/reply.js";
import { type Game, look, newGame, step } from "../src/maze/rules/game.js";
import { type Maze, OFFSETS, WALL, WAY_BITS } from "../src/maze/rules/maze.js";

const ROLLOUTS = 24;
const HORIZON = 24;
/** What a sure death takes from a choice's logit. */
const DREAD = 60;
/** With this much juice it is safe for as long as a rollout lasts. */
const PLENTY = 4;

export function toldPlayer(maze: Maze): EscapePlayer {
  const player = new EscapePlayer(maze);
  const [choices, take] = [player.policy.choices.bind(player.policy), player.take.bind(player)];
  const random = randomStream(0);
  let game = newGame(maze);
  player.take = (action) => {
    const reply = take(action);
    game = step(game, reply);
    return reply;
  };
  player.policy.choices = () => {
    const all = choices();
    if (game.flask >= PLENTY) return all;
    // Every choice meets the same draws, which makes their differences less noisy.
    const draws = Array.from({ length: ROLLOUTS }, () => DIRECTIONS.map(() => random.next()));
    return all.map((choice) => {
      const first = replyFor(game, choice);
      const deaths = draws.filter((it) => dies({ ...game, random: it }, first, random)).length;
      // One death is put down to chance.
      return { ...choice, logit: choice.logit - (DREAD * Math.max(0, deaths - 1)) / ROLLOUTS };
    });
  };
  return player;
}

function replyFor({ maze, you }: Game, { step, units, aim }: Action): Reply {
  const wall = DIRECTIONS.find((way) => maze.squares[you + OFFSETS[way]] === WALL) ?? 0;
  const hurl = units > 0 ? { units, direction: aim as Direction } : undefined;
  return { hurl, step: step === NOWHERE ? wall : (step as Direction) };
}

function dies(start: Game, first: Reply, random: Random): boolean {
  let [game, reply] = [step(start, first), first];
  for (let left = HORIZON; left > 0 && game.outcome === "playing"; left--)
    game = step(game, (reply = reflex(game, reply.step, random)));
  return game.outcome === "eaten";
}

/** Goes on at random, by sight alone. It meets a monster only if it cannot turn off first, or turn back. */
function reflex(game: Game, heading: Direction, random: Random): Reply {
  const { maze, you, flask } = game;
  const gaps = look(game).rays.map(({ end, length }) => (end === "monster" ? length + 1 : 0));
  const isSeen = gaps.some((gap) => gap > 0);
  const costs = DIRECTIONS.map((way) => {
    const waysAt = (steps: number): number => maze.squares[you + steps * OFFSETS[way]] & WAY_BITS;
    if (waysAt(1) === 0) return Infinity;
    let run = 1;
    while (waysAt(run) === straightWays(way)) run++;
    const flight = isSeen ? 0.15 * run + Number(WAY_COUNT[waysAt(run)] < 3) : 0;
    const meeting = gaps[way] === 0 ? 0 : 2 * run < gaps[way] ? 3 : 20 - gaps[way] / 10;
    return below(random, 16) / 16 + (way === (heading ^ 2) ? 2 : 0) + flight + meeting;
  });
  const way = costs.indexOf(Math.min(...costs)) as Direction;
  const units = gaps[way] > 0 ? Math.min(flask, 3 - gaps[way]) : 0;
  return { hurl: units > 0 ? { units, direction: way } : undefined, step: way };
}
