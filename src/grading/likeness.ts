/** Whether an agent plays as one of this package's does. */
import type { Replay } from "../maze/formats/replay.js";
import { mazeOf } from "../maze/formats/setup.js";
import type { Agent } from "../maze/protocol/agent.js";
import { parseReply } from "../maze/protocol/reply.js";
import { makeSight } from "../maze/protocol/sight.js";
import { openingLines } from "../maze/referee/match.js";
import { look, newGame, step } from "../maze/rules/game.js";

const MOVES_COMPARED = 200;
/** Fewer moves than this, in all games together, could agree by chance. */
const FEWEST_MOVES = 40;
/** A copy may open a game in its own way, and take this many moves to fall into step. */
const OPENING = 20;
/** With more of its later steps changed than this share, a game is not the original's. */
const CHANGED_SHARE = 0.1;
/** Changes come by the clock if there are this many gaps between them, all multiples of this or more. */
const LEAST_GAPS = 4;
const LEAST_PERIOD = 5;

interface Move {
  readonly number: number;
  readonly sight: string;
  readonly step: number;
  readonly hasMoved: boolean;
}

/** The start of a game, as the agent saw and played it. */
export interface Transcript {
  readonly opening: readonly string[];
  readonly moves: readonly Move[];
}

export function transcriptOf(replay: Replay): Transcript {
  const maze = mazeOf(replay);
  let game = newGame(maze);
  const moves = replay.replies.slice(0, MOVES_COMPARED).map((line) => {
    const [before, reply] = [game, parseReply(line)];
    game = step(game, reply);
    const [sight, hasMoved] = [makeSight(look(before)), game.you !== before.you];
    return { number: game.moves, sight, step: reply.step, hasMoved };
  });
  return { opening: openingLines(maze), moves };
}

/** Whether most of the moves are in games that differ little from what a reference would have played. */
export function playsMuchAs(newAgent: () => Agent, games: readonly Transcript[]): boolean {
  const alike = games.filter((game) => changesIn(newAgent, game));
  return laterMoves(alike) >= Math.max(FEWEST_MOVES, laterMoves(games) / 2);
}

/**
 * Whether nine games in ten are a reference's, but for changes that take no notice of the maze: in
 * the opening, or at every so-manyth move. Any other change may be a student's own idea.
 */
export function playsJustAs(newAgent: () => Agent, games: readonly Transcript[]): boolean {
  const long = games.filter(({ moves }) => moves.length > OPENING);
  const changes = long.map((game) => changesIn(newAgent, game));
  const gaps = changes.flatMap((moves = []) => moves.slice(1).map((move, at) => move - moves[at]));
  const spread = changes.flatMap((moves = []) => moves).map((move, _, all) => move - all[0]);
  const isByClock = isPeriodic(gaps) || isPeriodic(spread.slice(1).map(Math.abs));
  const alike = changes.filter((moves) => moves && (isByClock || moves.length === 0));
  return laterMoves(long) >= FEWEST_MOVES && alike.length >= 0.9 * long.length;
}

function isPeriodic(gaps: readonly number[]): boolean {
  const period = gaps.reduce(greatestDivisor, 0);
  return gaps.length >= LEAST_GAPS && (period === 0 || period >= LEAST_PERIOD);
}

function laterMoves(games: readonly Transcript[]): number {
  return games.reduce((sum, { moves }) => sum + Math.max(0, moves.length - OPENING), 0);
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/**
 * The moves after the opening at which a reference would step otherwise, unless they are many. It is
 * shown the agent's own sight lines, since one changed reply makes the rest of a game another game.
 */
function changesIn(newAgent: () => Agent, { opening, moves }: Transcript): number[] | undefined {
  // A copy may answer a line itself and hide it from the original: the first, or any by standing still.
  return [moves, moves.slice(1), moves.filter(({ hasMoved }) => hasMoved)]
    .filter((shown) => 2 * shown.length >= moves.length)
    .map((shown) => differences(newAgent(), { opening, moves: shown }))
    .filter((changes) => changes !== undefined)
    .sort((a, b) => a.length - b.length)[0];
}

function differences(agent: Agent, { opening, moves }: Transcript): number[] | undefined {
  const changes: number[] = [];
  opening.forEach((line) => agent.hear(line));
  try {
    for (const { number, sight, step } of moves) {
      if (parseReply(agent.hear(sight) ?? "").step === step || number <= OPENING) continue;
      if (changes.push(number) > 1 + CHANGED_SHARE * (moves.length - OPENING)) return undefined;
    }
  } catch {
    // The sight lines contradict the map that it drew from its own replies.
    return undefined;
  }
  return changes;
}
