import { misuse } from "../../../base/errors.js";
import { counted } from "../../../base/text.js";
import {
  describeSetup,
  mazeOf,
  parseMazeCommand,
  type Setup,
} from "../../../maze/formats/setup.js";
import { type Style, STYLES } from "../../../maze/protocol/style.js";
import { DEFAULT_LAYOUT, type Layout, LAYOUTS } from "../../../maze/rules/layouts/layout.js";
import { sourceName } from "../../../system/files/errors.js";
import { print } from "../../terminal.js";
import { readMazeFile } from "../files/maze-file.js";
import type { AgentSession } from "./agent-session.js";
import { LiveGame } from "./live-game.js";
import { type Commands, countsIn } from "./prompt.js";
import { echoed, warn } from "./screen.js";
import { Stepper, STEPPER_HELP } from "./stepper.js";
import { readFailedMaze, runTrial } from "./trial.js";

/** With debugging off, a game pauses after this many moves. */
const PAUSE_MOVES = 100_000;

export const HELP = `m M J F R S  play the maze of seed S with M monsters, J jugs, F units of juice
             and a refill every R moves
m            play the maze in the file FAILED_MAZE
l FILE       play a maze file
s STYLE      set the monsters for m: ${STYLES.join(", ")}
g LAYOUT     set how m generates corridors: ${LAYOUTS.join(", ")}
d1, d0       debugging on (step through frames), off (play to the end)
${STEPPER_HELP}
p...         send the line to the agent
-...         a comment
j            judge the agent on the standard set
j K          the same, but stop at the K-th maze not escaped; write FAILED_MAZE
Ctrl-C stops a command. If the agent's files change, m, l and j restart it.`;

function usage(text: string): never {
  misuse(`Usage: ${text}`);
}

/** The state of a `maze2` session. */
export class Debugger {
  private readonly stepper = new Stepper();
  private debugging = false;
  private style: Style = "classic";
  private game: LiveGame | undefined;

  constructor(
    private readonly agent: AgentSession,
    private layout: Layout = DEFAULT_LAYOUT,
  ) {}

  readonly commands: Commands = {
    m: (rest, signal) => {
      // FAILED_MAZE is a maze of `j`, so it is on the lattice whatever `g` has set.
      const named =
        rest.trim() === "" ? readFailedMaze() : { layout: this.layout, ...parseMazeCommand(rest) };
      return this.start({ style: this.style, ...named }, signal);
    },
    l: (rest, signal) => {
      // Standard input holds the commands, so it cannot hold a maze.
      const path = rest.trim().replace(/^(["'])(.*)\1$/, "$2");
      if (path === "" || path === "-") usage("l FILE plays a maze file");
      return this.start({ maze: readMazeFile(path) }, signal, sourceName(path));
    },
    s: (rest) => {
      const style = STYLES.find((name) => name === rest.trim());
      this.style = style ?? usage(`s STYLE, where STYLE is one of ${STYLES.join(", ")}`);
    },
    g: (rest) => {
      const layout = LAYOUTS.find((name) => name === rest.trim());
      this.layout = layout ?? usage(`g LAYOUT, where LAYOUT is one of ${LAYOUTS.join(", ")}`);
    },
    d: (rest) => {
      if (!/^\s*[01]\s*$/.test(rest)) usage("d1 turns debugging on, and d0 turns it off");
      this.debugging = rest.includes("1");
    },
    f: (rest, signal) => {
      const { game } = this;
      const paused = game && !game.ending() && !this.debugging && this.stepper.atLatest;
      if (game && !game.ending()) this.agent.warnIfChanged();
      if (paused && rest.trim() === "") return this.playOn(game, signal);
      this.agent.routeErrors(true);
      return this.stepper.step("f", rest, signal);
    },
    b: (rest, signal) => this.stepper.step("b", rest, signal),
    w: (rest) => this.stepper.explain(rest),
    e: (rest) => this.stepper.showErrors(rest),
    p: (rest) => {
      this.agent.routeErrors(false);
      this.agent.channel.tell(`p${rest}`);
    },
    "-": (rest) => print(echoed(`-${rest}`)),
    j: (rest, signal) => this.judge(rest, signal),
    "?": () => print(HELP),
  };

  private async start(setup: Setup, signal: AbortSignal, fileName?: string): Promise<void> {
    const maze = mazeOf(setup);
    await this.agent.refresh();
    this.agent.routeErrors(this.debugging);
    const game = new LiveGame(maze, describeSetup(setup, fileName), this.agent);
    this.game = game;
    await (this.debugging ? this.stepper.showFrame(game, 0) : this.playOn(game, signal));
  }

  private async playOn(game: LiveGame, signal: AbortSignal): Promise<void> {
    this.agent.routeErrors(false);
    const result = await game.reach(game.history.latest.moves + PAUSE_MOVES, signal);
    this.stepper.goTo(game, result.moves);
    if (game.ending()) return print(this.stepper.endingOf(game).join("\n"));
    const why = signal.aborted ? "Interrupted and paused" : "Paused";
    print(`${why} after ${counted(result.moves, "move")}; f goes on.`);
  }

  private async judge(rest: string, signal: AbortSignal): Promise<void> {
    const help = "j judges the agent; j K stops at the K-th maze that it does not escape";
    const [stopAt = Infinity] = countsIn(rest, 1, help);
    if (this.style !== "classic") warn("j always plays classic monsters; s classic makes m do so.");
    if (this.layout !== DEFAULT_LAYOUT)
      warn("j always plays the lattice; g lattice makes m do so.");
    await this.agent.refresh();
    this.agent.routeErrors(false);
    // The agent is about to forget the present game, so that cannot go on.
    this.game?.abandon();
    await runTrial(this.agent, stopAt, signal);
  }
}
