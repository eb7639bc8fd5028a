/** `report` on the files of `grade --out`. */
import { InputError } from "../../../base/errors.js";
import { counted, printable } from "../../../base/text.js";
import { checkSameRun } from "../../../maze/formats/results.js";
import type { StoredGrades } from "../../../grading/grades-file.js";
import { EXIT } from "../../program.js";
import { note } from "../../terminal.js";
import { marksFor } from "./points.js";
import { type TableOptions, Tables } from "./tables.js";

const MOST_LISTED = 100;

/** Gives the exit code. */
export async function reportGrades(records: StoredGrades, options: TableOptions): Promise<number> {
  const tables = new Tables(options);
  const [{ run, place, class: whole, shard }] = records;
  checkSameRun(records, run, place);
  const stranger = records.find((record) => record.class.hash !== whole.hash);
  if (stranger) {
    const advice = "if the class has changed, run every shard again with --resume";
    throw new InputError(
      "mixed-runs",
      `${stranger.place} is from a different class than ${place}; ${advice}`,
    );
  }
  const byPosition = new Map(records.toReversed().map((record) => [record.position, record]));
  const doubled = records
    .filter((record) => byPosition.get(record.position) !== record)
    .map(({ students }) => students[0].name);
  const missing = whole.size - byPosition.size;

  const marks = marksFor([...byPosition.values()], options);
  const grades = [...byPosition.values()]
    .map((record) => ({ ...record, mark: marks.get(record) ?? record.mark }))
    .sort((a, b) => a.position - b.position);
  tables.checkClass(grades);

  await tables.measureBaselines(run);
  tables.print(grades, { missing, doubled, run });
  tables.save(grades, missing === 0);
  if (missing > 0) {
    const count = Number(shard.split("/")[1]);
    const positions = Array.from(
      { length: Math.min(whole.size, byPosition.size + MOST_LISTED) },
      (_, index) => index,
    );
    const shards = new Set(
      positions
        .filter((index) => !byPosition.has(index + 1))
        .map((index) => `${(index % count) + 1}/${count}`),
    );
    note(
      `${missing} of ${counted(whole.size, "submission")} missing, from shard ${[...shards].join(", ")}`,
    );
    if (options.upload !== undefined) note("Until they are there, nothing is written to upload.");
  }
  if (doubled.length > 0) {
    const names = printable(doubled.slice(0, MOST_LISTED).join(", "));
    note(`${counted(doubled.length, "submission")} doubled (counted once): ${names}`);
  }
  const exitCode = tables.listBlanks(grades, "run this again");
  return missing === 0 && doubled.length === 0 ? exitCode : EXIT.checkFailed;
}
