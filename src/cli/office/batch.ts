import { fromSource } from "../../base/errors.js";
import { counted } from "../../base/text.js";
import { solveBatch } from "../../node/office/batch.js";
import { optimiseSooner } from "../../node/v8-flags.js";
import { without } from "../../office/midgame.js";
import { EXIT } from "../exit.js";
import { note, unreadWrites, write } from "../terminal.js";
import { checkOneStandardInput, readLevelOptions } from "./input.js";
import { type MidgameFlags, readActionNames } from "./midgame.js";

export async function runBatch(
  path: string,
  flags: MidgameFlags & { readonly jobs?: number },
): Promise<void> {
  checkOneStandardInput(path, flags.rules, flags.after);
  const options = { ...readLevelOptions(flags), after: readActionNames(flags.after) };
  fromSource("--forbid", () => without(options.game.actions, flags.forbid ?? []));
  optimiseSooner();
  const interruption = new AbortController();
  process.on("SIGINT", () => interruption.abort());
  const { signal } = interruption;
  let invalid = 0;
  let unknown = 0;
  await solveBatch(path, { ...options, jobs: flags.jobs ?? 1, signal }, (answers) => {
    write(answers.map(({ output }) => output).join(""));
    invalid += answers.filter(({ status }) => status === "invalid").length;
    unknown += answers.filter(({ status }) => status === "unknown").length;
    if (unreadWrites() > 0) interruption.abort();
  });
  if (unreadWrites() > 0) return;
  if (signal.aborted) note("getaway: interrupted; any later lines have no result");
  if (unknown > 0) note(`getaway: ${counted(unknown, "case")} ended before a proof`);
  if (invalid > 0) note(`getaway: ${counted(invalid, "invalid line")}`);
  if (invalid > 0) process.exitCode = EXIT.badInput;
  else if (unknown > 0 || signal.aborted) process.exitCode = EXIT.outOfBudget;
}
