/** The file of `grade --out`. */
import { type GradeRecord, makeGradeRecord, parseGrades } from "../maze/formats/grades.js";
import type { Lines } from "../maze/formats/results.js";
import { sourceName } from "../system/files/errors.js";
import { readText } from "../system/files/read.js";
import { writeText } from "../system/files/write.js";
import { claimResults } from "../agents/judging/results-file.js";

export type StoredGrades = Lines<GradeRecord>["records"];

/** Takes the file for this run, and gives the grades that it already holds. */
export async function openGrades(path: string, resume: boolean): Promise<StoredGrades> {
  return (await claimResults(path, resume))
    ? parseGrades(readText(path), sourceName(path)).records
    : [];
}

/** Replaces the file whole, which also drops a half-written last line. */
export function writeGrades(path: string, records: readonly GradeRecord[]): void {
  writeText(path, records.map(makeGradeRecord).join(""));
}
