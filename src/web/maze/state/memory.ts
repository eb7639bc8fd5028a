/** What anyone could remember of a game from its sight lines alone. */
import { Chart } from "../../../maze/agent/chart.js";
import type { AgentView } from "../../../maze/protocol/agent.js";
import { type Direction, DIRECTIONS, type Point } from "../../../maze/protocol/direction.js";
import { parseReply } from "../../../maze/protocol/reply.js";
import { type Game, look, step } from "../../../maze/rules/game.js";

/** The square so many steps from another. */
export function ahead({ row, column }: Point, direction: Direction, steps = 1): Point {
  return {
    row: row + steps * [-1, 0, 1, 0][direction],
    column: column + steps * [0, 1, 0, -1][direction],
  };
}

export class Memory {
  private chart = new Chart();
  private game: Game;

  constructor(
    private readonly start: Game,
    private readonly replies: readonly string[],
  ) {
    this.game = start;
    this.chart.record(look(start));
  }

  /** Going forward carries on from the last call. Going back starts again. */
  after(moves: number): AgentView {
    if (moves < this.game.moves) {
      this.game = this.start;
      this.chart = new Chart();
      this.chart.record(look(this.start));
    }
    while (this.game.moves < moves) {
      const reply = parseReply(this.replies[this.game.moves]);
      this.game = step(this.game, reply);
      this.chart.walk(reply.step);
      if (this.game.outcome === "playing") this.chart.record(look(this.game));
    }
    const drawn = this.chart.draw();
    return { ...drawn, monsters: this.monstersInSight(drawn.you) };
  }

  private monstersInSight(you: Point): AgentView["monsters"] {
    if (this.game.outcome !== "playing") return [];
    const { rays } = look(this.game);
    return DIRECTIONS.filter((way) => rays[way].end === "monster").map((way) => ({
      ...ahead(you, way, rays[way].length + 1),
      chance: 1,
    }));
  }
}
