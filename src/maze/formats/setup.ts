import type { Style } from "../protocol/style.js";
import { generateMaze } from "../rules/generate.js";
import type { Maze } from "../rules/maze.js";
import { makeParameters, type Parameters, parseParameters } from "../rules/parameters.js";
import { parseMaze } from "./maze-file.js";

/** What a game is made from, as plain data: `M J F R S`, or the text of a maze file. */
export type Setup = ({ readonly parameters: Parameters } | { readonly maze: string }) & {
  /** Overrides a maze file's own style. Generated mazes are classic without it. */
  readonly style?: Style;
};

export type GeneratedSetup = Setup & { readonly parameters: Parameters };

export function mazeOf(setup: Setup): Maze {
  if ("parameters" in setup) return generateMaze(setup.parameters, setup.style);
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
  return (setup.style ?? "classic") === "classic" ? name : `${name} (${setup.style} monsters)`;
}
