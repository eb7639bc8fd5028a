import { Command, CommanderError } from "commander";
import { packageVersion } from "../system/package.js";
import { EXIT, printableLines, runCommand } from "./exit.js";
import { write, writeNote } from "./terminal.js";

export { EXIT };

/** Commands by name. Each is loaded on demand, which keeps start-up short. */
export type CommandTable = Readonly<Record<string, () => Promise<{ command: Command }>>>;

/**
 * A command with what all share: a summary, `--version`, and examples under `--help`. The summary is
 * a sentence with a full stop. Options and arguments are described by lower-case phrases without one.
 */
export function defineCommand(name: string, summary: string, ...examples: string[]): Command {
  const heading = examples.length === 1 ? "Example" : "Examples";
  return new Command(name)
    .description(summary)
    .version(packageVersion(), "--version", "print the version")
    .helpOption("-h, --help", "print this help")
    .addHelpText("after", `\n${heading}:\n${examples.map((line) => `  ${line}`).join("\n")}`)
    .showHelpAfterError("(--help shows the usage)")
    .configureOutput({
      writeOut: write,
      writeErr: writeNote,
      outputError: (text, show) => show(printableLines(text)),
    })
    .exitOverride();
}

/** Runs a program on the process's arguments. An action reports through `process.exitCode`. */
export function runProgram(program: Command): Promise<void> {
  return runCommand(program.name(), () => parseAndAct(program));
}

export async function parseAndAct(program: Command): Promise<void> {
  await program.parseAsync().catch((error: unknown) => {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  });
}
