/** The file of `grade --out`. */
import { appendFileSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import {
  checkSameSettings,
  type GradeRecord,
  makeGradeRecord,
  parseGrades,
} from "../../maze/formats/grades.js";
import { onFile, sourceName } from "../files/errors.js";
import { readText } from "../files/read.js";
import { writeText } from "../files/write.js";
import { claimResults } from "../maze/results-file.js";

/** Takes the file for this run, and gives the grades that it already holds. */
export function openGrades(
  path: string,
  { run, shard }: Pick<GradeRecord, "run" | "shard">,
  resume: boolean,
): GradeRecord[] {
  if (!claimResults(path, resume)) return [];
  const { records } = parseGrades(readText(path), sourceName(path));
  checkSameSettings(records, run, "this command");
  const stray = records.find((record) => record.shard !== shard);
  if (stray) {
    throw new InputError("mixed-runs", `${stray.place} is from a different shard than ${shard}`);
  }
  return records;
}

/** Replaces the file whole, which also drops a half-written last line. */
export function writeGrades(path: string, records: readonly GradeRecord[]): void {
  writeText(path, records.map(makeGradeRecord).join(""));
}

export function appendGrade(path: string, record: GradeRecord): void {
  onFile("write", path, () => appendFileSync(path, makeGradeRecord(record)));
}
