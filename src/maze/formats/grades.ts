/** Grades files: JSON Lines, a submission a line. Every line says which run and class it belongs to. */
import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { Count, makeVersioned, parseVersioned } from "../../base/versioned.js";
import { type Lines, parseLines, RunSettings, withLattice } from "./results.js";

const Settings = v.object({
  ...RunSettings.entries,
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
  /** Why it gets no points until the teacher decides. Empty if it gets them. */
  blank: v.string(),
  /** The points that the teacher gave it by hand. */
  mark: v.optional(v.pipe(v.number(), v.minValue(0))),
  /** Why it could not be run, or how a game broke. */
  problem: v.string(),
  /** A line on what to fix. */
  advice: v.string(),
  /** A hash of every move made. Empty if no game was played to its end. */
  movesHash: v.string(),
  /** The bundled agent or starter that it is a copy of. */
  sameAs: v.array(v.string()),
  /** A hash of the files handed in. */
  filesHash: v.string(),
});

const Line = v.object({
  /** Unique in its class. */
  submission: v.string(),
  /** Several for a team. */
  students: v.pipe(v.array(Student), v.minLength(1)),
  late: v.boolean(),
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

const MISSING_LIBRARY = /No module named|Cannot find (module|package)|exited with code 127/;

/**
 * Version 2 had no blank marks, so they are read from its texts. It was judged by other rules, and
 * without its `filesHash` it is graded again if its run is resumed.
 */
function withBlank(old: object): Record<string, unknown> {
  const added = { ...old, late: false, blank: "", filesHash: "" };
  if (!v.is(Grade, added)) return added;
  const { totals, problem, sameAs } = added;
  if (sameAs.length > 0) return { ...added, blank: `a copy of ${sameAs[0]}` };
  const neverRan = totals.mazes === 0 && !problem.startsWith("the build failed");
  return { ...added, blank: neverRan || MISSING_LIBRARY.test(problem) ? problem : "" };
}

const RECORD = {
  name: "grade record",
  version: 3,
  migrations: { 1: withLattice, 2: withBlank },
  schema: Line,
};

export function makeGradeRecord(record: GradeRecord): string {
  // Parsing puts the keys in the schema's order, and drops any others.
  return `${makeVersioned(RECORD, v.parse(Line, record))}\n`;
}

export function holdsGrades(text: string): boolean {
  return /^\s*\{\s*"version":\s*\d+,\s*"submission"/.test(text);
}

export function parseGrades(text: string, source: string): Lines<GradeRecord> {
  return parseLines(text, source, "submission", (line) => {
    const record = parseVersioned(RECORD, line);
    if (record.position >= 1 && record.position <= record.class.size) return record;
    throw new InputError(RECORD.name, `position ${record.position} is not in its class`);
  });
}
