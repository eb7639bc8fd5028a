/** `escape2 --plain`: the yardstick that the judge's figures are set by. */
import { type Agent, type AgentView, agentOf, type Player } from "../protocol/agent.js";
import { type Direction, DIRECTIONS } from "../protocol/direction.js";
import type { Reply } from "../protocol/reply.js";
import type { Ray, Sight } from "../protocol/sight.js";
import { Chart } from "./chart.js";
import { Nearest } from "./plan/nearest.js";

export function plainAgent(): Agent {
  return agentOf(({ flask }) => new PlainPlayer(flask));
}

class PlainPlayer implements Player {
  private readonly chart = new Chart();
  private readonly nearest = new Nearest(this.chart);
  private last: Direction | undefined;

  constructor(private flask: number) {}

  move(sight: Sight): Reply {
    if (this.last !== undefined) this.chart.walk(this.last);
    this.chart.record(sight);
    this.flask += sight.taken ?? 0;
    const reply = this.travel(sight.rays) ?? this.cornered(sight.rays);
    this.flask -= reply.hurl?.units ?? 0;
    this.last = reply.step;
    return reply;
  }

  view(): AgentView {
    return { ...this.chart.draw(), monsters: [] };
  }

  private travel(rays: readonly Ray[]): Reply | undefined {
    const { exit, visits } = this.chart;
    const clear = DIRECTIONS.filter((way) => rays[way].end !== "monster" && !isWall(rays[way]));
    if (clear.length === 0) return undefined;
    // Straight on comes first, then the rest clockwise.
    const heading = this.last ?? 0;
    clear.sort((a, b) => ((a - heading) & 3) - ((b - heading) & 3));
    let step = exit === undefined ? undefined : this.nearest.search(clear, (cell) => cell === exit);
    if (step !== undefined) return { step, note: "to the exit" };
    step = this.nearest.search(clear, (cell) => visits[cell] === 0);
    return step === undefined
      ? { step: clear[0], note: "keeping away" }
      : { step, note: "exploring" };
  }

  private cornered(rays: readonly Ray[]): Reply {
    const monsters = DIRECTIONS.filter((way) => rays[way].end === "monster");
    monsters.sort((a, b) => rays[b].length - rays[a].length);
    const next = monsters.find((way) => rays[way].length === 0);
    if (next !== undefined && this.flask >= 2) {
      return { hurl: { units: 2, direction: next }, step: next, note: "breaking out" };
    }
    const farthest = monsters.at(0);
    if (farthest !== undefined && rays[farthest].length >= 2) {
      return { step: farthest, note: "cornered" };
    }
    return { step: DIRECTIONS.find((way) => isWall(rays[way])) ?? farthest ?? 0, note: "waiting" };
  }
}

function isWall({ end, length }: Ray): boolean {
  return end === "wall" && length === 0;
}
