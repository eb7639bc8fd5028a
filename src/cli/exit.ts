/** How a command ends. */
import { InputError, messageOf } from "../base/errors.js";
import { printable } from "../base/text.js";
import { systemCode } from "../node/files/errors.js";

export const EXIT = { ok: 0, checkFailed: 1, badInput: 2, outOfBudget: 3 } as const;

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** Runs a command's work. Whatever it throws becomes a message and an exit code. */
export async function runCommand(name: string, work: () => Promise<unknown>): Promise<void> {
  const fail = (error: unknown): void => {
    process.exitCode = report(name, error);
  };
  process.on("uncaughtException", (error) => {
    fail(error);
    process.exit();
  });
  await work().catch(fail);
}

function report(name: string, error: unknown): number {
  // The reader of our output, such as `head`, closed the pipe.
  if (systemCode(error) === "EPIPE") return EXIT.ok;
  const expected = error instanceof InputError || systemCode(error) === "ENOSPC";
  const prefix = expected ? name : `${name}: internal error`;
  process.stderr.write(`${prefix}: ${printableLines(messageOf(error))}\n`);
  return expected ? EXIT.badInput : EXIT.checkFailed;
}
