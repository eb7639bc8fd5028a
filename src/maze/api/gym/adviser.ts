import { BUNDLED_AGENTS, type BundledName } from "../../agent/bundled.js";
import type { Agent } from "../../protocol/agent.js";
import { makeBriefing } from "../../protocol/briefing.js";
import { parseReply } from "../../protocol/reply.js";
import { makeSight } from "../../protocol/sight.js";
import { type Game, look, newGame, step } from "../../rules/game.js";
import { type Action, actionOf, REPLIES } from "./encoding.js";
import type { Episode } from "./episode.js";

/**
 * What a bundled agent would do in an episode. It hears every sight line from the start, so its advice
 * depends only on the episode, and not on when it was asked. An agent reckons its position from its
 * own replies, so after any other action it has to begin again, as in a new maze.
 */
export class Adviser {
  private readonly agent: Agent;
  /** How far it has followed the episode, and its advice there. */
  private game: Game;
  private advice: Action;

  constructor(
    name: BundledName,
    private readonly episode: Episode,
  ) {
    this.agent = BUNDLED_AGENTS[name]();
    this.game = newGame(episode.game.maze);
    this.advice = this.ask(true);
  }

  advise(): Action {
    for (const action of this.episode.actions.slice(this.game.moves)) {
      const reply = REPLIES[action];
      this.game = step(this.game, reply);
      this.advice = this.ask(actionOf(reply) !== this.advice);
    }
    return this.advice;
  }

  /** Once the game is over, no action matters, and this gives 0. */
  private ask(afresh: boolean): Action {
    const { agent, game } = this;
    if (game.outcome !== "playing") return 0;
    const sight = look(game);
    if (afresh) {
      // The agent itself adds what the sight line says was taken.
      const flask = game.flask - (sight.taken ?? 0);
      agent.hear("-");
      agent.hear(makeBriefing({ flask, refill: game.maze.refill }));
    }
    return actionOf(parseReply(agent.hear(makeSight(sight)) ?? ""));
  }
}
