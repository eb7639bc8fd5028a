/** Why games were lost, in words. Piped output never has these unasked: programs may parse it. */
import { describeSetup } from "../../../maze/formats/setup.js";
import { CAUSE_ADVICE, CAUSE_NAMES } from "../../../maze/judging/loss.js";
import type { Losses } from "../../../maze/judging/losses.js";
import { colorsFor, print } from "../../terminal.js";

export function onTerminal(): boolean {
  return process.stdout.isTTY === true;
}

export function printLosses(losses: Losses, heading = "Losses by cause:"): void {
  const groups = losses.sorted();
  if (groups.length === 0 || !onTerminal()) return;
  const { bold, dim } = colorsFor(process.stdout);
  const width = String(groups[0].count).length + 2;
  print(`\n${heading}`);
  for (const { cause, count, example } of groups) {
    const name = `${String(count).padStart(width)} ${CAUSE_NAMES[cause]}`;
    print(`${bold(name)}, as in ${describeSetup(example)}`);
    print(dim(`${" ".repeat(width)} ${CAUSE_ADVICE[cause]}`));
  }
}
