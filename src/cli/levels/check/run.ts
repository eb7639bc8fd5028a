/** One run of `getaway check`. Reports and watching are loaded only when they are asked for. */
import { attempt, misuse } from "../../../base/errors.js";
import { EXIT } from "../../exit.js";
import { note, onCtrlC, unreadWrites } from "../../terminal.js";
import { checkOneStandardInput } from "../input.js";
import { CheckLog } from "./log.js";
import type { Publish } from "./reports/publish.js";
import { type Checked, Tally } from "./result.js";
import { type CheckFlags, Round } from "./round.js";

const INTERRUPTED = "interrupted; any later levels were not checked";

export async function runCheck(given: readonly string[], options: CheckFlags): Promise<void> {
  const { rules, baseline, update, html, junit, watch } = options;
  if (update && baseline === undefined) misuse("--update goes only with --baseline FILE");
  if (watch && [...given, rules].includes("-")) misuse("--watch cannot watch standard input");
  checkOneStandardInput(...given, rules);
  const annotates = process.env.GITHUB_ACTIONS === "true";
  const publish =
    annotates || (html ?? junit) !== undefined
      ? (await import("./reports/publish.js")).publisher(given, options, annotates)
      : undefined;
  const flags = { ...options, withEvidence: publish !== undefined };
  if (watch) return (await import("./watch.js")).watchLevels(given, flags, publish);
  const round = attempt(() => new Round(given, flags));
  if (round instanceof Round) return checkOnce(round, flags, publish);
  // Or the report of an earlier run would be taken for this one's.
  publish?.({ levels: [], notes: [], fault: round.message });
  throw round;
}

async function checkOnce(round: Round, flags: CheckFlags, publish?: Publish): Promise<void> {
  const levels: Checked[] = [];
  const interruption = onCtrlC();
  const { signal } = interruption;
  const [log, tally] = [new CheckLog(flags.json), new Tally()];
  let isUnread = false;
  const deliver = (level: Checked): void => {
    log.add(level);
    tally.add(level);
    if (publish) levels.push(level);
    // The check has failed, and nobody reads the rest.
    isUnread = unreadWrites() > 0 && tally.hasFailure && !flags.update && !publish;
    if (isUnread) interruption.abort();
  };
  const notes = await round.run({ signal, deliver });
  log.finish(tally, notes);
  const fault = signal.aborted && !isUnread ? INTERRUPTED : undefined;
  if (fault) note(`getaway: ${fault}`);
  process.exitCode = tally.exitCode || (signal.aborted ? EXIT.outOfBudget : EXIT.ok);
  publish?.({ levels, notes, fault });
}
