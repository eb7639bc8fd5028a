import { InputError } from "../../base/errors.js";
import type { Style } from "../protocol/style.js";
import { generateMaze } from "../rules/generate.js";
import { DEFAULT_LAYOUT, type Layout, parseLayout } from "../rules/layouts/layout.js";
import type { Maze } from "../rules/maze.js";
import {
  makeParameters,
  type Parameters,
  parseParameters,
  parseStyle,
} from "../rules/parameters.js";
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

/** The choices that a command's options or a library call make. Undefined leaves a setup's own. */
export type Choices = Pick<GeneratedSetup, "style" | "layout">;

export function withChoices(setup: Setup, { style = setup.style, layout }: Choices): Setup {
  if ("parameters" in setup) return { ...setup, style, layout: layout ?? setup.layout };
  if (layout === undefined) return { ...setup, style };
  throw new InputError("layout", "a maze file has its own corridors; a layout is for M J F R S");
}

/** The command that plays a generated maze in `maze2`. */
export function mazeCommand(parameters: Parameters): string {
  return `m ${makeParameters(parameters)}`;
}

/** The commands that must come before it in a new session. */
export function choiceCommands({ style = "classic", layout = DEFAULT_LAYOUT }: Choices): string[] {
  return [
    ...(layout === DEFAULT_LAYOUT ? [] : [`g ${layout}`]),
    ...(style === "classic" ? [] : [`s ${style}`]),
  ];
}

/** A choice as `choiceCommands` or `describeSetup` writes it. A one-line field may have joined the lines. */
const STYLE_CHOICE = /(?<!\S)s +([a-z]+)(?=\s)|\b([a-z]+) monsters(?=\))/;
const LAYOUT_CHOICE = /(?<!\S)g +([a-z]+)(?=\s)|\b([a-z]+) layout(?=[,)])/;

/**
 * Reads `M J F R S` in any form in which a command prints a maze, so that it can be pasted whole:
 * with or without the `m`, after `g` and `s` lines, or before "(loops layout, hunter monsters)".
 * A choice that the text does not make is left out.
 */
export function parseMazeCommand(text: string): GeneratedSetup {
  let rest = text.toLowerCase();
  const take = (choice: RegExp): string | undefined => {
    const found = choice.exec(rest);
    rest = rest.replace(choice, "");
    return found?.[1] ?? found?.[2];
  };
  const [style, layout] = [take(STYLE_CHOICE), take(LAYOUT_CHOICE)];
  return {
    parameters: parseParameters(
      rest
        .replace(/\([, ]*\)/, "")
        .trim()
        .replace(/^m\s*/, ""),
    ),
    ...(style === undefined ? {} : { style: parseStyle(style) }),
    ...(layout === undefined ? {} : { layout: parseLayout(layout) }),
  };
}

/** The maze that a text names: `M J F R S` if it has no mark that only a maze file has. */
export function setupIn(text: string): Setup {
  return /\d/.test(text) && !/[*:XY]/.test(text) ? parseMazeCommand(text) : { maze: text };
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
