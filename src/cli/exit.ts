/** How a command ends. */
import { InputError, messageOf, OverBudget } from "../base/errors.js";
import { printable } from "../base/text.js";
import { isClosedPipe, systemCode } from "../system/files/errors.js";
import { note } from "./terminal.js";

export const EXIT = { ok: 0, checkFailed: 1, badInput: 2, outOfBudget: 3, internal: 70 } as const;

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** Runs a command's work. Whatever it throws becomes a message and an exit code. */
export async function runCommand(name: string, work: () => Promise<unknown>): Promise<void> {
  const fail = (error: unknown): void => {
    process.exitCode = report(name, error);
  };
  process.on("uncaughtException", (error) => {
    // Nobody reads standard error any more. The work goes on, and so keeps its exit code.
    if (isClosedPipe(error)) return;
    fail(error);
    process.exit();
  });
  await work().catch(fail);
}

function report(name: string, error: unknown): number {
  if (error instanceof RangeError && error.message === "Invalid string length")
    return report(name, new InputError("too-large", "the result is over the limit of 500 MB"));
  const code = exitCodeOf(error);
  const prefix = code === EXIT.internal ? `${name}: internal error` : name;
  note(`${prefix}: ${printableLines(messageOf(error))}`);
  return code;
}

function exitCodeOf(error: unknown): number {
  if (error instanceof OverBudget) return EXIT.outOfBudget;
  const isBadInput = error instanceof InputError || systemCode(error) === "ENOSPC";
  return isBadInput ? EXIT.badInput : EXIT.internal;
}
