/**
 * Plays `escape2` in process, as shipped and then without each named part, on the same mazes:
 *
 *     npm run script -- scripts/measure.ts --set hard --mazes 2000 tracking waiting
 */
import { Argument, Command, Option } from "commander";
import { wholeNumber } from "../src/cli/arguments.js";
import { EscapePlayer } from "../src/maze/agent/escape.js";
import { DEFAULT_RUN } from "../src/maze/judging/run.js";
import { STYLES, type Style } from "../src/maze/protocol/style.js";
import { look, newGame, step } from "../src/maze/rules/game.js";
import { generateMaze } from "../src/maze/rules/generate.js";
import { DEFAULT_LAYOUT, type Layout, LAYOUTS } from "../src/maze/rules/layouts/layout.js";
import type { Maze } from "../src/maze/rules/maze.js";
import { parseParameters } from "../src/maze/rules/parameters.js";
import { parametersFor, SET_NAMES, type SetName } from "../src/maze/rules/sets.js";
import { ABLATIONS } from "./ablations.js";
import { toldPlayer } from "./ceiling.js";

interface Options {
  readonly set: SetName;
  readonly entry?: string;
  readonly monsters: Style;
  readonly layout: Layout;
  readonly seed: number;
  readonly mazes: number;
  readonly ceiling?: boolean;
}

function measure(newPlayer: (maze: Maze) => EscapePlayer, options: Options): string {
  const { set, entry, monsters, layout, seed, mazes } = options;
  let [escapes, moves, slowest] = [0, 0, 0];
  for (let next = seed; next < seed + mazes; next++) {
    const parameters = entry ? parseParameters(`${entry} ${next}`) : parametersFor(set, next);
    let game = newGame(generateMaze(parameters, monsters, layout));
    const player = newPlayer(game.maze);
    while (game.outcome === "playing" && game.moves < DEFAULT_RUN.maxMoves) {
      const start = performance.now();
      game = step(game, player.move(look(game)));
      slowest = Math.max(slowest, performance.now() - start);
    }
    escapes += Number(game.outcome === "escaped");
    moves += game.moves;
  }
  const share = ((100 * escapes) / mazes).toFixed(2);
  return `${share}% / ${(moves / escapes).toFixed(1)}, slowest move ${slowest.toFixed(0)} ms`;
}

new Command("measure")
  .description("Prints the share of mazes escaped, and all moves per escape.")
  .addArgument(new Argument("[parts...]", "to leave out, in turn").choices(Object.keys(ABLATIONS)))
  .addOption(new Option("--set <name>").choices(SET_NAMES).default("hard"))
  .option("--entry <M J F R>", "play these parameters and not a set")
  .addOption(new Option("--monsters <style>").choices(STYLES).default("classic"))
  .addOption(new Option("--layout <name>").choices(LAYOUTS).default(DEFAULT_LAYOUT))
  .option("--seed <first>", "the first seed", wholeNumber(0), 1)
  .option("--mazes <count>", "the number of mazes", wholeNumber(1), 2000)
  .option("--ceiling", "also play as one who is told the map and the monsters")
  .action((parts: string[], options: Options) => {
    console.log(`as shipped: ${measure((maze) => new EscapePlayer(maze), options)}`);
    if (options.ceiling) console.log(`told: ${measure(toldPlayer, options)}`);
    for (const part of parts) console.log(`no ${part}: ${measure(ABLATIONS[part], options)}`);
  })
  .parse();
