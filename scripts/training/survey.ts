/** Lets `escape2` explore a maze's bare corridors, with no exit, so that all are seen in the end. */
import type { Chart } from "../../src/maze/agent/chart.js";
import { EscapePlayer } from "../../src/maze/agent/escape.js";
import { type Cell, CELLS, HOME, STEP, WIDTH } from "../../src/maze/agent/grid.js";
import type { Network } from "../../src/maze/agent/map/network.js";
import type { Weights } from "../../src/maze/agent/weights.js";
import type { Terrain } from "../../src/maze/agent/map/terrain.js";
import { DIRECTIONS } from "../../src/maze/protocol/direction.js";
import { type Maze, pointOf } from "../../src/maze/rules/maze.js";
import { openSquares } from "../../src/maze/rules/sight-tables.js";

export class Survey {
  readonly chart: Chart;
  readonly terrain: Terrain;
  /** 1 for each of the agent's cells that is really corridor, and their number. */
  readonly truth = new Uint8Array(CELLS);
  readonly size: number;
  private readonly player: EscapePlayer;
  private you: Cell = HOME;

  constructor(maze: Maze, network?: Network, weights?: Weights) {
    this.player = new EscapePlayer(maze, weights, network);
    this.chart = this.player.chart;
    this.terrain = this.player.terrain;
    const start = pointOf(maze.start);
    const open = openSquares(maze);
    this.size = open.length;
    for (const square of open) {
      const { row, column } = pointOf(square);
      this.truth[HOME + (row - start.row) * WIDTH + column - start.column] = 1;
    }
    this.advance();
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

  /** One look and one step. */
  advance(): void {
    const lengths = DIRECTIONS.map((way) => this.reach(this.you, way));
    const { step } = this.player.move({ rays: lengths.map((length) => ({ end: "wall", length })) });
    if (lengths[step] > 0) this.you += STEP[step];
  }
}
