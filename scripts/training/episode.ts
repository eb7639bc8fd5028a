/**
 * One game for training. Where the exit happens to be is most of the noise in a game's length, so
 * that is averaged out (Rao-Blackwellisation). The game starts with no exit. A move that shows some
 * share of the unseen squares ends the search with that chance, which the learner uses as a
 * discount. With the same chance the exit is then put on one of them, and the walk to it is played.
 */
import { fraction, pick, type Random } from "../../src/base/random.js";
import { OPEN } from "../../src/maze/agent/chart.js";
import { EscapePlayer } from "../../src/maze/agent/escape.js";
import { type Cell, spanBetween } from "../../src/maze/agent/grid.js";
import type { Features } from "../../src/maze/agent/features.js";
import type { Networks } from "../../src/maze/agent/networks.js";
import type { Action } from "../../src/maze/agent/policy/actions.js";
import { STYLES } from "../../src/maze/protocol/style.js";
import { type Game, look, newGame, type Outcome, step } from "../../src/maze/rules/game.js";
import { CORRIDOR, EXIT, type Maze } from "../../src/maze/rules/maze.js";
import { SQUARE_BITS } from "../../src/maze/rules/monster-state.js";
import { assemble, openSquares } from "../../src/maze/rules/sight-tables.js";
import { cellOf, squareOf } from "./cells.js";

export const SECRETS = 20;
/** About this many of the unseen squares are measured, to say where they lie. */
const SAMPLES = 60;
/** The moves that it takes to reach an exit, for each square to it. */
const DETOUR = 1.3;
/** A gain is discounted by this even when nothing new is seen, which keeps every value finite. */
const KEEP = 0.999;

export interface Transition {
  /** The expected moves that it costs, and the chance that the search or the walk goes on. */
  readonly cost: number;
  readonly keep: number;
  readonly outcome: Outcome;
}

export class Episode {
  readonly player: EscapePlayer;
  game: Game;
  /** Where the exit is to be put before the next move. */
  found: Cell | undefined;
  private readonly unseen: Cell[];
  private readonly size: number;

  constructor(
    private readonly original: Maze,
    networks: Networks,
    private readonly random: Random,
  ) {
    const tiles = original.tiles.slice();
    tiles[original.exit] = CORRIDOR;
    this.game = newGame(assemble({ ...original, tiles, exit: 0 }));
    this.player = new EscapePlayer(original, networks);
    this.unseen = openSquares(original).map((square) => cellOf(original, square));
    this.size = this.unseen.length;
    this.look();
  }

  advance(action: Action): Transition {
    this.game = step(this.game, this.player.take(action));
    const { outcome } = this.game;
    if (outcome !== "playing") return { cost: 1, keep: 0, outcome };
    const before = this.unseen.length;
    const shown = this.look();
    const { you, exit } = this.player.knowledge.chart;
    if (exit !== undefined) return { cost: 1, keep: KEEP, outcome };
    let walk = 0;
    for (const cell of shown) walk += (DETOUR * spanBetween(cell, you)) / before;
    if (fraction(this.random) < shown.length / before) this.found = pick(this.random, shown);
    return { cost: 1 + walk, keep: KEEP * (1 - shown.length / before), outcome };
  }

  /** Puts the exit where it was found. Returns false if a jug stands there. */
  placeExit(cell: Cell): boolean {
    const exit = squareOf(this.original, cell);
    const tiles = this.game.maze.tiles.slice();
    if (tiles[exit] !== CORRIDOR) return false;
    tiles[exit] = EXIT;
    this.game = { ...this.game, maze: assemble({ ...this.original, tiles, exit }) };
    this.player.knowledge.chart.exit = cell;
    this.found = undefined;
    return true;
  }

  /** What the agent cannot know. Only the critic is told, which makes its estimates less noisy. */
  describeSecrets(features: Features): void {
    const { unseen, size, game } = this;
    const { you, exit } = this.player.knowledge.chart;
    const { values, at } = features;
    features.skip(9);
    if (exit === undefined) {
      const stride = Math.ceil(unseen.length / SAMPLES);
      for (let index = 0; index < unseen.length; index += stride) {
        values[at + Math.min(4, spanBetween(unseen[index], you) >> 3)] +=
          (2 * stride) / unseen.length;
      }
    }
    for (const walker of game.walkers) {
      const span = spanBetween(cellOf(game.maze, walker & SQUARE_BITS), you);
      if (span <= 12) values[at + 5 + (span & 1) + (span > 5 ? 2 : 0)] += 0.5;
    }
    const left = exit === undefined ? unseen.length : 0;
    features.put(left / size);
    features.count(left, 100);
    features.count(left, 10);
    features.put(size / 700);
    features.count(exit === undefined ? 0 : spanBetween(exit, you), 12);
    features.count(game.walkers.length / size, 0.015);
    features.count(game.maze.jugs.length / size, 0.01);
    for (const style of STYLES) features.flag(game.maze.style === style);
  }

  /** Lets the agent look, and returns the cells that it saw for the first time. */
  private look(): Cell[] {
    const { knowledge } = this.player;
    knowledge.see(look(this.game));
    const { tiles, fresh } = knowledge.chart;
    const shown = fresh.filter((cell) => tiles[cell] === OPEN);
    for (const cell of shown) this.unseen.splice(this.unseen.indexOf(cell), 1);
    return shown;
  }
}
