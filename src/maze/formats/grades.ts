/** Grades files: JSON Lines, a submission a line. Every line says which run and class it belongs to. */
import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import { Count, parseVersioned } from "../../base/versioned.js";
import {
  LINE_VERSIONS,
  type Lines,
  lineStarts,
  makeLine,
  parseLines,
  RunSettings,
} from "./results.js";

const Settings = v.object({
  ...v.omit(RunSettings, ["agent", "bundled"]).entries,
  totalTime: v.optional(v.number()),
  memoryLimit: v.optional(Count),
  sandbox: v.optional(v.boolean()),
  wrap: v.optional(v.string()),
});

const Student = v.object({ name: v.string(), id: v.string() });

const Grade = v.object({
  totals: v.object({
    mazes: Count,
    escaped: Count,
    eaten: Count,
    playing: Count,
    broken: Count,
    moves: Count,
  }),
  finished: v.boolean(),
  /** Why it could not be run, or its first broken game. */
  problem: v.string(),
  /** A line on what to fix. */
  advice: v.string(),
  /** A hash of every move made. Empty if no game was played to its end. */
  movesHash: v.string(),
  /** Those of this package's agents and starters that make the same moves. */
  sameAs: v.array(v.string()),
  /** A hash of the files handed in. */
  filesHash: v.string(),
});

const Line = v.object({
  /** Unique in its class. */
  submission: v.string(),
  /** Several for a team. */
  students: v.pipe(v.array(Student), v.minLength(1)),
  ...Grade.entries,
  /** Its place in the class, from 1, and the number and a hash of the class's submissions. */
  position: Count,
  class: v.object({ size: Count, hash: v.string() }),
  shard: v.string(),
  run: Settings,
});

export type GradeSettings = v.InferOutput<typeof Settings>;
export type Student = v.InferOutput<typeof Student>;
export type Grade = v.InferOutput<typeof Grade>;
export type GradeRecord = v.InferOutput<typeof Line>;

const RECORD = { name: "grade record", ...LINE_VERSIONS, schema: Line };

export function makeGradeRecord(record: GradeRecord): string {
  // Parsing puts the keys in the schema's order, and drops any others.
  return makeLine(v.parse(Line, record));
}

export function holdsGrades(text: string): boolean {
  return /^\s*\{\s*"version":\s*\d+,\s*"submission"/.test(text);
}

export function parseGrades(text: string, source: string): Lines<GradeRecord> {
  return parseLines(text, source, lineStarts("submission"), (line) => {
    const record = parseVersioned(RECORD, line);
    if (record.position >= 1 && record.position <= record.class.size) return record;
    throw new InputError(RECORD.name, `position ${record.position} is not in its class`);
  });
}

/** Throws unless every record has these settings. `whose` tells the user where they came from. */
export function checkSameSettings(
  records: Lines<GradeRecord>["records"],
  settings: GradeSettings,
  whose: string,
): void {
  const shown = (value: unknown): string => JSON.stringify(value) ?? "not set";
  for (const { run, place } of records) {
    for (const name of Object.keys(Settings.entries) as (keyof GradeSettings)[]) {
      if (run[name] === settings[name]) continue;
      const contrast = `its "${name}" is ${shown(run[name])}, but ${shown(settings[name])} in ${whose}`;
      throw new InputError(
        "mixed-runs",
        `${place} is from a different run: ${printable(contrast)}`,
      );
    }
  }
}
