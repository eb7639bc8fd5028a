/** From graded submissions to a row for each student, with points and a rank. */
import type { GradeRecord, Student } from "../formats/grades.js";
import { chargedMoves, figuresFor, passes, scoreOf } from "./score.js";
import type { Totals } from "./statistics.js";

/** A number of escapes, and the points that reaching it earns. */
export interface Baseline {
  /** The agent whose escapes on the same mazes these are, unless the host gave a number. */
  readonly agent?: string;
  readonly escaped: number;
  readonly points: number;
}

export interface Row extends Student, Totals {
  /** Null if its games decide nothing. */
  readonly rank: number | null;
  /** Null if the mark is blank. */
  readonly points: number | null;
  /** Whether the points are the teacher's own. */
  readonly byHand: boolean;
  /** Null if the mark is blank and it never played. */
  readonly verdict: "SUCCESS" | "FAILURE" | null;
  readonly late: boolean;
  /** Whether it played every maze of the run. */
  readonly finished: boolean;
  /** Why the mark is blank, why it could not be run, or how a game broke. */
  readonly problem: string;
  /** The bundled agent, starter and classmates that make the same moves. */
  readonly sameAs: readonly string[];
  /** A line on what to fix. */
  readonly advice: string;
}

/** By rank, which equals share, and then those without one. Each member of a team gets the team's row. */
export function rowsOf(records: readonly GradeRecord[], baselines: readonly Baseline[]): Row[] {
  const inClassOrder = records.toSorted((a, b) => a.position - b.position);
  const ranked = inClassOrder.filter(({ blank }) => !blank).sort(order);
  const places = ranked.flatMap((record) => record.students.map(() => record));
  return [...ranked, ...inClassOrder.filter(({ blank }) => blank)].flatMap((record) => {
    const { run, totals, blank, mark, movesHash } = record;
    const classmates = inClassOrder
      .filter((other) => other !== record && movesHash !== "" && other.movesHash === movesHash)
      .flatMap(({ students }) => students.map(({ name }) => name));
    const verdict = passes(run, totals) ? "SUCCESS" : "FAILURE";
    return record.students.map((student) => ({
      rank: blank ? null : 1 + places.findIndex((other) => order(other, record) === 0),
      ...student,
      points: mark ?? (blank ? null : pointsFor(scoreOf(run, totals), baselines)),
      byHand: mark !== undefined,
      verdict: blank && totals.mazes === 0 ? null : verdict,
      late: record.late,
      ...totals,
      finished: totals.mazes === run.mazes,
      problem: blank || record.problem,
      sameAs: [...record.sameAs, ...classmates],
      advice: record.advice,
    }));
  });
}

/** By score, then by escapes, by fewer moves, and by fewer broken games. */
function order(a: GradeRecord, b: GradeRecord): number {
  return (
    scoreOf(b.run, b.totals) - scoreOf(a.run, a.totals) ||
    b.totals.escaped - a.totals.escaped ||
    movesUsed(a) - movesUsed(b) ||
    a.totals.broken - b.totals.broken
  );
}

/** A run that ended early counts as having used up its moves. */
function movesUsed({ run, totals }: GradeRecord): number {
  const all = figuresFor(run).moves + 1;
  return totals.mazes < run.mazes ? all : Math.min(all, chargedMoves(run, totals));
}

/**
 * Points rise in a straight line from none for no escapes through each baseline, and stay level after
 * the last. On few mazes a weaker baseline can outdo a stronger; then the one worth more counts.
 */
export function pointsFor(escaped: number, baselines: readonly Baseline[]): number {
  if (escaped === 0) return 0;
  const reached = [{ escaped: 0, points: 0 }, ...baselines].filter(
    (each) => each.escaped <= escaped,
  );
  const from = reached.reduce((best, each) => (each.points >= best.points ? each : best));
  const ahead = baselines.filter((each) => each.points > from.points);
  const to = ahead.toSorted((a, b) => a.escaped - b.escaped || b.points - a.points).at(0);
  if (!to) return from.points;
  const share = (escaped - from.escaped) / (to.escaped - from.escaped);
  return Math.round(10 * (from.points + share * (to.points - from.points))) / 10;
}

export function describeBaselines(baselines: readonly Baseline[]): string {
  const describe = ({ agent, escaped, points }: Baseline): string =>
    `${points} points for ${escaped} escaped${agent === undefined ? "" : ` (${agent})`}`;
  return baselines.map(describe).join(", ");
}
