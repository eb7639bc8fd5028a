/**
 * Tunes the weights of `escape2`, or measures a change to them:
 *
 *     npm run script -- scripts/tune.ts slopes --mazes 3000 haste progress dryRisk
 *     npm run script -- scripts/tune.ts compare --mazes 1000 inferStyle=0 remember=0,luck=0.5
 */
import { Command, Option } from "commander";
import { WEIGHTS, type Weights } from "../src/maze/agent/weights.js";
import { wholeNumber } from "../src/cli/arguments.js";
import { STYLES, type Style } from "../src/maze/protocol/style.js";
import { generateMaze } from "../src/maze/rules/generate.js";
import { DEFAULT_LAYOUT, type Layout, LAYOUTS } from "../src/maze/rules/layouts/layout.js";
import type { Maze } from "../src/maze/rules/maze.js";
import { parseParameters } from "../src/maze/rules/parameters.js";
import { parametersFor, SET_NAMES, type SetName } from "../src/maze/rules/sets.js";
import { slopes } from "./tuning/slopes.js";
import { wholeGame } from "./tuning/trial.js";

/** Lower seeds are held out, for the published figures. */
const FIRST_TUNING_SEED = 1_000_000;

interface Options {
  readonly set: SetName;
  readonly monsters: Style;
  readonly layout: Layout;
  readonly seed: number;
  readonly mazes: number;
  readonly entry?: string;
}

const program = new Command("tune");

function command(name: string, summary: string, leastSeed: number): Command {
  return program
    .command(name)
    .description(summary)
    .addOption(new Option("--set <name>").choices(SET_NAMES).default("hard"))
    .option("--entry <M J F R>", "play these parameters and not a set")
    .addOption(new Option("--monsters <style>").choices(STYLES).default("classic"))
    .addOption(new Option("--layout <name>").choices(LAYOUTS).default(DEFAULT_LAYOUT))
    .option("--seed <first>", "the first seed", wholeNumber(leastSeed), FIRST_TUNING_SEED)
    .option("--mazes <count>", "the number of mazes", wholeNumber(2), 1000);
}

function* mazesOf({ set, entry, monsters, layout, seed, mazes }: Options): Generator<Maze> {
  for (let next = seed; next < seed + mazes; next++) {
    const parameters = entry ? parseParameters(`${entry} ${next}`) : parametersFor(set, next);
    yield generateMaze(parameters, monsters, layout);
  }
}

function weightNamed(name: string): keyof Weights {
  return Object.hasOwn(WEIGHTS, name)
    ? (name as keyof Weights)
    : program.error(`no weight ${name}`);
}

function changed(changes: string): Weights {
  const weights = { ...WEIGHTS };
  for (const change of changes.split(",").filter(Boolean)) {
    const [name, value] = change.split("=");
    if (!value || !Number.isFinite(Number(value))) program.error(`${change} is not NAME=NUMBER`);
    weights[weightNamed(name)] = Number(value);
  }
  return weights;
}

command("slopes", "What raising each weight does to moves and deaths.", FIRST_TUNING_SEED)
  .argument("<names...>")
  .action((names: string[], options: Options) => {
    console.table(slopes(names.map(weightNamed), mazesOf(options)));
  });

command("compare", "Whole games with the shipped weights, and with each change.", 0)
  .argument("[changes...]", "each is NAME=NUMBER, or several joined by commas")
  .action((changes: string[], options: Options) => {
    for (const [name, weights] of ["", ...changes].map((text) => [text, changed(text)] as const)) {
      let escapes = 0;
      let moves = 0;
      for (const maze of mazesOf(options)) {
        const game = wholeGame(maze, weights);
        escapes += game.outcome === "escaped" ? 1 : 0;
        moves += game.moves;
      }
      const share = ((100 * escapes) / options.mazes).toFixed(2);
      console.log(`${share}% / ${(moves / escapes).toFixed(1)}  ${name || "as shipped"}`);
    }
  });

program.parse();
