import { printable } from "../../base/text.js";
import { describeSetup } from "../../maze/formats/setup.js";
import { historyOf } from "../../maze/referee/history.js";
import { resultOf } from "../../maze/rules/result.js";
import { reading } from "../../system/files/errors.js";
import { defineCommand } from "../program.js";
import { canRedraw, print } from "../terminal.js";
import { obeyInput } from "./debugger/prompt.js";
import { echoed, warn } from "./debugger/screen.js";
import { type SteppedGame, Stepper, STEPPER_HELP } from "./debugger/stepper.js";
import { showViewer, Viewer, VIEWER_HELP } from "./debugger/viewer.js";
import { readReplay } from "./files/replay-file.js";
import { describeFault } from "./output/summary.js";

export const command = defineCommand(
  "replay",
  "Step through a saved game, by keys on a terminal or by commands from a pipe.",
  "getaway replay game.json",
  "echo 'f10 5' | getaway replay game.json",
)
  .argument("[FILE]", "a replay; one on standard input shows its first and last frames", "-")
  .addHelpText("after", `\nKeys:\n${VIEWER_HELP}\n\nCommands:\n${STEPPER_HELP}`)
  .action(stepThrough);

async function stepThrough(file: string): Promise<void> {
  const replay = readReplay(file);
  const history = reading(file, () => historyOf(replay));
  const fault = replay.fault?.split("\n").map(printable).join("\n");
  if (file !== "-" && process.stdin.isTTY && canRedraw(process.stdout)) {
    return showViewer(new Viewer(history, fault));
  }
  const game: SteppedGame = { history, ending: () => resultOf(history.latest, fault) };
  if (fault !== undefined) warn(describeFault(describeSetup(replay), fault));

  const stepper = new Stepper();
  await stepper.showFrame(game, 0);
  if (file === "-") return stepper.showFrame(game, history.latest.moves);
  await obeyInput({
    f: (rest, signal) => stepper.step("f", rest, signal),
    b: (rest, signal) => stepper.step("b", rest, signal),
    w: (rest) => stepper.explain(rest),
    e: (rest) => stepper.showErrors(rest),
    "-": (rest) => print(echoed(`-${rest}`)),
    "?": () => print(STEPPER_HELP),
  });
}
