/**
 * The mazes that `escape2` learns from. A third have the default layout, and a third the other
 * published ones. Each of the rest follows a recipe of its own, drawn at random, so that what is
 * learnt holds for mazes in general.
 */
import {
  below,
  between,
  fraction,
  pick,
  type Random,
  randomStream,
} from "../../src/base/random.js";
import { populate } from "../../src/maze/rules/generate.js";
import { framedGrid, type Grid, outline, solidGrid } from "../../src/maze/rules/layouts/grid.js";
import { grow } from "../../src/maze/rules/layouts/grown.js";
import { digCorridors, LAYOUTS } from "../../src/maze/rules/layouts/layout.js";
import {
  type Maze,
  OFFSETS,
  pointOf,
  type Square,
  squareAt,
  WALL,
} from "../../src/maze/rules/maze.js";
import { openSquares } from "../../src/maze/rules/sight-tables.js";

const RECIPE_STREAM = 2;
const LEAST_CORRIDORS = 150;

export function trainingMaze(seed: number): Maze {
  const random = randomStream(seed, RECIPE_STREAM);
  const parameters = { monsters: 0, jugs: 0, flask: 0, refill: 1, seed };
  return populate(drawGrid(random), parameters, "classic", random);
}

export function drawGrid(random: Random): Grid {
  if (below(random, 3) > 0) return digCorridors(pick(random, ["lattice", ...LAYOUTS]), random);
  for (;;) {
    const grid = new Recipe(random).dig();
    if (openSquares(grid).length >= LEAST_CORRIDORS) return grid;
  }
}

class Recipe {
  /** By `direction & 1`: the squares from one line that may hold a corridor to the next. */
  private readonly periods: readonly number[];
  private readonly grid: Grid;
  /** The longest straight piece of a loop or a bent corridor. */
  private readonly longest: number;
  /** The chance that a corridor goes on through one that it meets. */
  private readonly through: number;

  constructor(private readonly random: Random) {
    const period = (): number => pick(random, [1, 1, 1, 1, 1, 2, 2, 3, 3, 4]);
    const first = period();
    this.periods = [first, below(random, 5) === 0 ? period() : first];
    const shrink = below(random, 6) === 0 ? 0.6 : 1;
    const [rows, columns] = [between(random, 22, 40), between(random, 44, 80)].map(
      (size, axis) => 1 + this.periods[axis] * Math.floor((shrink * size - 1) / this.periods[axis]),
    );
    this.grid = (below(random, 2) === 0 ? framedGrid : solidGrid)(rows, columns);
    this.longest = pick(random, [6, 12, 20, 30, 50]);
    this.through = pick(random, [0, 0, 0.25, 0.5, 0.8]);
  }

  dig(): Grid {
    const { random } = this;
    const steps = [
      (): Square[] => this.loop(),
      (): Square[] => this.chord(),
      (): Square[] => this.branch(0),
      (): Square[] => this.branch(1),
      (): Square[] => this.branch(between(random, 0, 4)),
    ];
    const chosen = Array.from({ length: pick(random, [1, 1, 2, 3]) }, () => pick(random, steps));
    const roomy = below(random, 4) === 0;
    return grow(this.grid, 2.7 + 3 * fraction(random) ** 2, (corridors) => {
      if (corridors === 0) return this.loop(true);
      const dug = [...new Set(pick(random, chosen)())];
      return roomy && this.crowds(dug) ? [] : dug;
    });
  }

  private node(): Square {
    const { random, periods, grid } = this;
    const [row, column] = [grid.rows, grid.columns].map(
      (size, axis) => periods[axis] * between(random, 0, (size - 1) / periods[axis]),
    );
    return squareAt(row, column);
  }

  private holds(square: Square): boolean {
    const { row, column } = pointOf(square);
    return row >= 0 && row < this.grid.rows && column >= 0 && column < this.grid.columns;
  }

  private length(direction: number): number {
    const period = this.periods[direction & 1];
    const most = direction & 1 ? this.longest : 0.6 * this.longest;
    return period * Math.ceil(between(this.random, 2, Math.ceil(most)) / period);
  }

  /** The outline of a rectangle that touches a corridor, unless it is the first. */
  private loop(first = false): Square[] {
    const { rows, columns, tiles } = this.grid;
    const { row, column } = pointOf(this.node());
    const [height, width] = [this.length(0) + 1, this.length(1) + 1];
    if (row + height > rows || column + width > columns) return [];
    const squares = outline(row, column, height, width);
    const dug = squares.filter((square) => tiles[square] === WALL);
    return first || dug.length < squares.length ? dug : [];
  }

  /** A straight corridor through a wall square. */
  private chord(): Square[] {
    const from = this.node();
    const direction = below(this.random, 2);
    if (this.grid.tiles[from] !== WALL) return [];
    const halves = [this.tunnel(from, direction, 0), this.tunnel(from, direction ^ 2, 0)];
    return halves[0] && halves[1] ? [from, ...halves[0], ...halves[1]] : [];
  }

  /** A corridor from one to another, with up to so many bends. */
  private branch(bends: number): Square[] {
    const from = this.node();
    if (this.grid.tiles[from] === WALL) return [];
    return this.tunnel(from, below(this.random, 4), bends) ?? [];
  }

  /** The wall squares from a square to a corridor, or nothing if the way leaves the grid. */
  private tunnel(from: Square, direction: number, bends: number): Square[] | undefined {
    const { random, grid } = this;
    const dug: Square[] = [];
    let square = from;
    for (let left = bends > 0 ? this.length(direction) : Infinity; left > 0; left--) {
      square += OFFSETS[direction];
      if (!this.holds(square)) return undefined;
      if (grid.tiles[square] === WALL) dug.push(square);
      else {
        const further = fraction(random) < this.through && this.tunnel(square, direction, 0);
        return further ? [...dug, ...further] : dug;
      }
    }
    const rest = this.tunnel(square, direction ^ pick(random, [1, 3]), bends - 1);
    return rest && [...dug, ...rest];
  }

  /** Whether some of the squares would run beside a corridor with only one wall between. */
  private crowds(dug: readonly Square[]): boolean {
    const { tiles } = this.grid;
    const beside = (square: Square, offset: number): boolean =>
      tiles[square + 2 * offset] > WALL &&
      tiles[square + offset] === WALL &&
      !dug.includes(square + offset);
    return dug.some((square) => OFFSETS.some((offset) => beside(square, offset)));
  }
}
