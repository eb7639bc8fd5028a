import { InputError } from "../../base/errors.js";
import { counted, printable } from "../../base/text.js";
import { audit, checkSameRun, type Located, type Span } from "../../maze/formats/results.js";
import { NO_GAMES, withGame } from "../../maze/judging/statistics.js";
import { sourceName } from "../../node/files/errors.js";
import { readResults } from "../../node/maze/results-file.js";
import { defineCommand, EXIT } from "../program.js";
import { note, print } from "../terminal.js";
import { concludeRun } from "./output/summary.js";

const SPANS_SHOWN = 100;

export const command = defineCommand(
  "report",
  "Total the games that judge --out wrote, and check that each is there once.",
  "getaway report part*.jsonl",
)
  .argument("[FILES...]", "results files of one run (default: standard input)")
  .option("--json", "print one line of JSON")
  .action(report);

function report(files: string[], { json }: { json?: boolean }): void {
  const records = (files.length > 0 ? files : ["-"]).flatMap(recordsIn);
  if (records.length === 0) throw new InputError("no-games", "there are no games to report on");
  const { run, place } = records[0];
  checkSameRun(records, run, place);
  const { games, missing, doubled } = audit(records, run);
  const whole = missing.length === 0 && doubled.length === 0;

  if (!json) {
    const mazes = `${run.set} set, seeds ${describeSpan([run.seed, run.seed + run.mazes - 1])}`;
    print(`${printable(run.agent.join(" "))}: ${mazes}, ${run.monsters} monsters`);
  }
  const totals = games.reduce(withGame, NO_GAMES);
  const exitCode = concludeRun({ run, totals, whole }, json, { missing, doubled, run });
  listSeeds("missing", missing);
  listSeeds(
    "doubled (counted once)",
    doubled.map((seed) => [seed, seed]),
  );
  process.exitCode = whole ? exitCode : EXIT.checkFailed;
}

function recordsIn(file: string): Located[] {
  const { records, torn } = readResults(file);
  if (torn) note(`${sourceName(file)}: its last line was cut short, and is left out`);
  return records;
}

function listSeeds(what: string, spans: readonly Span[]): void {
  if (spans.length === 0) return;
  const count = spans.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const shown = spans.slice(0, SPANS_SHOWN).map(describeSpan).join(", ");
  const rest = spans.length > SPANS_SHOWN ? ", ... (--json lists all)" : "";
  note(`${counted(count, "game")} ${what}: ${count === 1 ? "seed" : "seeds"} ${shown}${rest}`);
}

function describeSpan([first, last]: Span): string {
  return first === last ? `${first}` : `${first}-${last}`;
}
