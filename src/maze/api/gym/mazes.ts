/** Which maze each seed gives, under an environment's settings. */
import * as v from "valibot";
import { InputError } from "../../../base/errors.js";
import { Count } from "../../../base/versioned.js";
import { makeMaze } from "../../formats/maze-file.js";
import { mazeOf, type Setup, withChoices } from "../../formats/setup.js";
import { MAX_COLUMNS, MAX_ROWS } from "../../protocol/sight.js";
import { STYLES } from "../../protocol/style.js";
import { generateSized } from "../../rules/generate.js";
import { type Size, SIZES } from "../../rules/layouts/lattice.js";
import { DEFAULT_LAYOUT, LAYOUTS } from "../../rules/layouts/layout.js";
import type { Maze } from "../../rules/maze.js";
import type { Parameters } from "../../rules/parameters.js";
import { parametersFor } from "../../rules/sets.js";
import { checked, SHAPES } from "../arguments.js";

const count = v.custom<number>((value) => v.is(Count, value), "a whole number of 0 or more");

const Settings = v.object({
  monsters: count,
  jugs: count,
  flask: count,
  refill: count,
  style: v.nullable(SHAPES.oneOf(STYLES)),
  layout: v.nullable(SHAPES.oneOf(LAYOUTS)),
  size: v.nullable(SHAPES.oneOf(Object.keys(SIZES) as Size[])),
  maze_set: v.nullable(SHAPES.set),
  maze: v.nullable(SHAPES.text),
});

export interface Mazes {
  make(seed: number): Maze;
  /** The same maze, as a replay file names it. */
  setup(seed: number): Setup;
  /** No maze has more rows or columns. */
  readonly extent: readonly [number, number];
}

export function mazesOf(given: unknown): Mazes {
  const settings = checked("settings", Settings, given);
  const { maze, maze_set: set, size, style, layout, monsters, jugs, flask, refill } = settings;
  const choices = { style: style ?? undefined, layout: layout ?? undefined };
  const parameters = (seed: number): Parameters =>
    set === null ? { monsters, jugs, flask, refill, seed } : parametersFor(set, seed);
  if (maze !== null) {
    const drawn = mazeOf(withChoices({ maze }, choices));
    return savedAsFiles((seed) => ({ ...drawn, seed }), [drawn.rows, drawn.columns]);
  }
  if (size !== null) {
    if ((layout ?? DEFAULT_LAYOUT) !== DEFAULT_LAYOUT) {
      throw new InputError(
        "layout",
        `the layout "${layout}" has no size "${size}"; only "lattice" has`,
      );
    }
    const { rows, columns } = SIZES[size];
    const extent = [2 * rows[1] - 1, 2 * columns[1] - 1] as const;
    return savedAsFiles((seed) => generateSized(parameters(seed), size, choices.style), extent);
  }
  const setup = (seed: number): Setup => ({
    parameters: parameters(seed),
    style: choices.style,
    layout: choices.layout,
  });
  return { make: (seed) => mazeOf(setup(seed)), setup, extent: [MAX_ROWS, MAX_COLUMNS] };
}

/** Mazes that `M J F R S` cannot name. */
function savedAsFiles(make: Mazes["make"], extent: Mazes["extent"]): Mazes {
  return { make, setup: (seed) => ({ maze: makeMaze(make(seed)) }), extent };
}
