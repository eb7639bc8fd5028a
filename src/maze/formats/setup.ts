import type { Style } from "../protocol/style.js";
import { generateMaze } from "../rules/generate.js";
import { DEFAULT_LAYOUT, type Layout } from "../rules/layouts/layout.js";
import type { Maze } from "../rules/maze.js";
import { makeParameters, type Parameters, parseParameters } from "../rules/parameters.js";
import { parseMaze } from "./maze-file.js";

/** What a game is made from, as plain data: `M J F R S`, or the text of a maze file. */
export type Setup = GeneratedSetup | DrawnSetup;

/** Its monsters are classic and its layout is the lattice, unless it says otherwise. */
export interface GeneratedSetup {
  readonly parameters: Parameters;
  readonly style?: Style;
  readonly layout?: Layout;
}

interface DrawnSetup {
  readonly maze: string;
  /** Overrides the file's own style. */
  readonly style?: Style;
}

export function mazeOf(setup: Setup): Maze {
  if ("parameters" in setup) return generateMaze(setup.parameters, setup.style, setup.layout);
  const maze = parseMaze(setup.maze);
  return { ...maze, style: setup.style ?? maze.style };
}

/** The command that plays a generated maze in `maze2`. */
export function mazeCommand(parameters: Parameters): string {
  return `m ${makeParameters(parameters)}`;
}

/** Reads `M J F R S`, with or without the `m`, so that a command can be pasted whole. */
export function parseMazeCommand(text: string): Parameters {
  return parseParameters(text.trim().replace(/^m\s*/i, ""));
}

/** The maze that a text names: `M J F R S` if it is numbers alone, and otherwise a maze file. */
export function setupIn(text: string): Setup {
  return /^m?[-\d\s]+$/.test(text.trim()) ? { parameters: parseMazeCommand(text) } : { maze: text };
}

/** What to call a game in messages. */
export function describeSetup(setup: Setup, fileName = "a maze file"): string {
  const name = "parameters" in setup ? mazeCommand(setup.parameters) : fileName;
  const { style = "classic" } = setup;
  const { layout = DEFAULT_LAYOUT } = "parameters" in setup ? setup : {};
  const unusual = [
    ...(layout === DEFAULT_LAYOUT ? [] : [`${layout} layout`]),
    ...(style === "classic" ? [] : [`${style} monsters`]),
  ];
  return unusual.length === 0 ? name : `${name} (${unusual.join(", ")})`;
}
