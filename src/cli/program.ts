import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../base/errors.js";
import { printable } from "../base/text.js";
import { systemCode } from "../node/files.js";
import { packageVersion } from "../node/package.js";

export const EXIT = { ok: 0, checkFailed: 1, badInput: 2, outOfBudget: 3 } as const;

/** Commands by name. Each is loaded on demand, which keeps start-up short. */
export type CommandTable = Readonly<Record<string, () => Promise<{ command: Command }>>>;

/** A command with what all share: a summary, `--version`, and examples under `--help`. */
export function defineCommand(name: string, summary: string, ...examples: string[]): Command {
  const heading = examples.length === 1 ? "Example" : "Examples";
  return new Command(name)
    .description(summary)
    .version(packageVersion(), "--version", "print the version")
    .helpOption("-h, --help", "print this help")
    .addHelpText("after", `\n${heading}:\n${examples.map((line) => `  ${line}`).join("\n")}`)
    .showHelpAfterError("(--help shows the usage)")
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
    .exitOverride();
}

function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** Runs a program on the process's arguments. An action reports through `process.exitCode`. */
export async function runProgram(program: Command): Promise<void> {
  const fail = (error: unknown): void => {
    process.exitCode = report(program.name(), error);
  };
  process.on("uncaughtException", (error) => {
    fail(error);
    process.exit();
  });
  await program.parseAsync().catch(fail);
}

function report(name: string, error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  // Whoever read our output has seen enough.
  if (systemCode(error) === "EPIPE") return EXIT.ok;
  const expected = error instanceof InputError || systemCode(error) === "ENOSPC";
  const prefix = expected ? name : `${name}: internal error`;
  process.stderr.write(`${prefix}: ${printableLines(messageOf(error))}\n`);
  return expected ? EXIT.badInput : EXIT.checkFailed;
}
