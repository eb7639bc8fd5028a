/** Explores a maze's bare corridors, with no exit, by always starting on the best route. */
import type { Chart } from "../../src/maze/agent/chart.js";
import { type Cell, CELLS, STEP } from "../../src/maze/agent/grid.js";
import { Knowledge } from "../../src/maze/agent/knowledge.js";
import type { Predictor } from "../../src/maze/agent/network.js";
import { Routes } from "../../src/maze/agent/plan/routes.js";
import { DIRECTIONS } from "../../src/maze/protocol/direction.js";
import type { Maze } from "../../src/maze/rules/maze.js";
import { openSquares } from "../../src/maze/rules/sight-tables.js";
import { cellOf } from "./cells.js";

/** The way back counts for this share of its worth, so that near ties cause no dithering. */
const TURNING = 0.87;

export class Survey {
  readonly knowledge: Knowledge;
  readonly chart: Chart;
  /** 1 for each of the agent's cells that is really corridor, and their number. */
  readonly truth = new Uint8Array(CELLS);
  readonly size: number;
  private readonly routes: Routes;

  constructor(maze: Maze, network: Predictor) {
    this.knowledge = new Knowledge(maze, network);
    this.chart = this.knowledge.chart;
    this.routes = new Routes(this.knowledge);
    const open = openSquares(maze);
    this.size = open.length;
    for (const square of open) this.truth[cellOf(maze, square)] = 1;
    this.look(this.chart.you);
  }

  /** The share of the maze that has not been seen. */
  get unseen(): number {
    return 1 - this.chart.open.length / this.size;
  }

  /** The open squares from a cell to the end of its corridor. */
  reach(cell: Cell, direction: number): number {
    let length = 0;
    while (this.truth[cell + (length + 1) * STEP[direction]] === 1) length++;
    return length;
  }

  /** One step and one look. */
  advance(): void {
    const { knowledge, routes } = this;
    const from = this.chart.you;
    routes.renew();
    const worths = DIRECTIONS.map((way) => {
      if (this.truth[from + STEP[way]] === 0) return -1;
      routes.search(way);
      return way === (knowledge.heading ^ 2) ? TURNING * routes.worth : routes.worth;
    });
    const step = worths.indexOf(Math.max(...worths));
    knowledge.make({ from, to: from + STEP[step], step, hit: undefined });
    this.look(from + STEP[step]);
  }

  private look(from: Cell): void {
    const rays = DIRECTIONS.map((way) => ({ end: "wall", length: this.reach(from, way) }) as const);
    this.knowledge.see({ rays });
  }
}
