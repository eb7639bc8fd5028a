import { fromSource } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import { parseReplay } from "../../maze/formats/replay.js";
import { describeSetup } from "../../maze/formats/setup.js";
import { historyOf } from "../../maze/referee/history.js";
import { resultOf } from "../../maze/rules/result.js";
import { sourceName } from "../../node/files/errors.js";
import { readText } from "../../node/files/read.js";
import { defineCommand } from "../program.js";
import { print } from "../terminal.js";
import { obeyInput } from "./debugger/prompt.js";
import { echoed, warn } from "./debugger/screen.js";
import { type SteppedGame, Stepper, STEPPER_HELP } from "./debugger/stepper.js";
import { describeFault } from "./output/summary.js";

const LIMIT_MEGABYTES = 200;

export const command = defineCommand(
  "replay",
  "Step through a saved game, by commands on standard input.",
  "getaway replay game.json",
  "echo 'f10 5' | getaway replay game.json",
)
  .argument("[FILE]", "a replay; one on standard input shows its first and last frames", "-")
  .addHelpText("after", `\nCommands:\n${STEPPER_HELP}`)
  .action(stepThrough);

async function stepThrough(file: string): Promise<void> {
  const text = readText(file, LIMIT_MEGABYTES);
  const replay = fromSource(sourceName(file), () => parseReplay(text));
  const history = fromSource(sourceName(file), () => historyOf(replay));
  const { fault } = replay;
  const game: SteppedGame = { history, ending: () => resultOf(history.latest, fault) };
  if (fault !== undefined) {
    warn(describeFault(describeSetup(replay), fault.split("\n").map(printable).join("\n")));
  }

  const stepper = new Stepper();
  await stepper.showFrame(game, 0);
  if (file === "-") return stepper.showFrame(game, history.latest.moves);
  await obeyInput({
    f: (rest, signal) => stepper.step("f", rest, signal),
    b: (rest, signal) => stepper.step("b", rest, signal),
    "-": (rest) => print(echoed(`-${rest}`)),
    "?": () => print(STEPPER_HELP),
  });
}
