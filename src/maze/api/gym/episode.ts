import { type Game, newGame, step } from "../../rules/game.js";
import type { Maze } from "../../rules/maze.js";
import { type Action, REPLIES } from "./encoding.js";

/** One game, and the actions that led to it. */
export class Episode {
  game: Game;
  readonly actions: Action[] = [];

  constructor(maze: Maze) {
    this.game = newGame(maze);
  }

  /** A game that is over stays as it is. */
  play(action: Action): void {
    if (this.game.outcome !== "playing") return;
    this.game = step(this.game, REPLIES[action]);
    this.actions.push(action);
  }
}
