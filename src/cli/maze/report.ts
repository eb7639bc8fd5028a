import { InputError, misuse } from "../../base/errors.js";
import { counted, printable } from "../../base/text.js";
import { type GradeRecord, holdsGrades, parseGrades } from "../../maze/formats/grades.js";
import {
  audit,
  checkSameRun,
  type Lines,
  type Located,
  parseResults,
  type Span,
} from "../../maze/formats/results.js";
import { NO_GAMES, withGame } from "../../maze/judging/statistics.js";
import { DEFAULT_LAYOUT } from "../../maze/rules/layouts/layout.js";
import { sourceName } from "../../system/files/errors.js";
import { readResultsText } from "../../agents/judging/results-file.js";
import { defineCommand, EXIT } from "../program.js";
import { note, print } from "../terminal.js";
import { reportGrades } from "./grading/report.js";
import { type TableOptions, withTableOptions } from "./grading/tables.js";
import { concludeRun } from "./output/summary.js";

const SPANS_SHOWN = 100;

export const command = withTableOptions(
  defineCommand(
    "report",
    "Total the files of judge --out or grade --out, and check that everything is there once.",
    "getaway report part*.jsonl",
    "getaway report part*.jsonl --upload gradebook.csv",
  )
    .argument("[FILES...]", "results files of one run (default: standard input)")
    .option("--json", "print one line of JSON"),
).action(report);

async function report(files: string[], options: TableOptions): Promise<void> {
  const games: Located[][] = [];
  const grades: Lines<GradeRecord>["records"] = [];
  for (const file of files.length > 0 ? files : ["-"]) {
    const text = readResultsText(file);
    if (holdsGrades(text)) grades.push(...recordsIn(file, parseGrades(text, sourceName(file))));
    else games.push(recordsIn(file, parseResults(text, sourceName(file))));
  }
  if (grades.length === 0) return reportGames(games.flat(), options);
  const [stray] = games.flat();
  if (stray)
    throw new InputError(
      "mixed-runs",
      `${stray.place} is from judge, but ${grades[0].place} from grade`,
    );
  process.exitCode = await reportGrades(grades, options);
}

function reportGames(
  records: readonly Located[],
  { json, csv, gradebook, upload, assignment, mark, baseline }: TableOptions,
): void {
  if (records.length === 0) throw new InputError("no-games", "there are no games to report on");
  if (csv ?? gradebook ?? upload ?? assignment ?? mark ?? baseline)
    misuse("the files of judge take no option but --json");
  const { run, place } = records[0];
  checkSameRun(records, run, place);
  const { games, missing, doubled } = audit(records, run);
  const whole = missing.length === 0 && doubled.length === 0;

  if (!json) {
    const mazes = `${run.set} set, seeds ${describeSpan([run.seed, run.seed + run.mazes - 1])}`;
    const layout = run.layout === DEFAULT_LAYOUT ? "" : `${run.layout} layout, `;
    print(`${printable(run.agent.join(" "))}: ${mazes}, ${layout}${run.monsters} monsters`);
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

function recordsIn<T>(file: string, { records, torn }: Lines<T>): Lines<T>["records"] {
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
