/** From graded submissions to a row for each student, with points. */
import type { GradeRecord } from "../formats/grades.js";
import { csvOf, type Entry, ranked, type Row } from "./leaderboard.js";

/** A number of escapes, and the points that reaching it earns. */
export interface Baseline {
  /** The agent whose escapes on the same mazes these are, unless the host gave a number. */
  readonly agent?: string;
  readonly escaped: number;
  readonly points: number;
}

const COLUMNS = [
  "id",
  "name",
  "points",
  "rank",
  "escaped",
  "mazes",
  "moves",
  "same moves as",
  "problem",
  "advice",
  "baselines",
];
const BYTE_ORDER_MARK = "\uFEFF";

/** Each member of a team gets the team's row, and is not marked for playing as the others do. */
export function rowsOf(records: readonly GradeRecord[]): Row[] {
  const entriesOf = (record: GradeRecord): Entry[] => {
    const { totals, finished, problem, advice, movesHash } = record;
    const classmates = records
      .filter((other) => other !== record && movesHash !== "" && other.movesHash === movesHash)
      .flatMap(({ students }) => students.map(({ name }) => name));
    const sameAs = [...record.sameAs, ...classmates];
    return record.students.map(({ name, id }) => ({
      name,
      ...totals,
      finished,
      problem,
      id,
      sameAs,
      advice,
    }));
  };
  return ranked(records.toSorted((a, b) => a.position - b.position).flatMap(entriesOf));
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

/** CSV by name. Without the byte order mark, Excel would read the accents in the system's code page. */
export function makeGradebook(rows: readonly Row[], baselines: readonly Baseline[]): string {
  const scale = describeBaselines(baselines);
  const cells = rows
    .toSorted((a, b) => a.name.localeCompare(b.name, "en"))
    .map(({ id, name, rank, escaped, mazes, moves, sameAs, problem, advice }) => [
      ...[id, name, pointsFor(escaped, baselines), rank, escaped, mazes, moves],
      ...[sameAs.join(", "), problem, advice, scale],
    ]);
  return BYTE_ORDER_MARK + csvOf([COLUMNS, ...cells]);
}

export function isGradebook(text: string): boolean {
  return text.startsWith(csvOf([COLUMNS]));
}
