import { makeTable } from "../../base/table.js";
import { printable } from "../../base/text.js";
import type { Totals } from "./statistics.js";

export interface Entry extends Totals {
  readonly name: string;
  /** Whether it played every maze of the run. */
  readonly finished: boolean;
  /** Why it could not be run, or its first broken game. */
  readonly problem: string;
  /** The student's id in the course system, or else the name again. */
  readonly id: string;
  /** The bundled agents, starters and classmates that make the same moves. */
  readonly sameAs: readonly string[];
  /** A line on what to fix. */
  readonly advice: string;
}

export type Row = Entry & { readonly rank: number };

const NUMBERS = ["escaped", "moves", "mazes", "eaten", "playing", "broken"] as const;
const COLUMNS = ["rank", "name", ...NUMBERS, "problem"] as const;
const NAMES_SHOWN = 2;
const WIDEST_PADDED_PROBLEM = 40;

/**
 * Most escapes first, then entries that played every maze, then fewest moves. Moves do not rank
 * unfinished entries, since an agent that breaks early makes few.
 */
function order(a: Entry, b: Entry): number {
  const byMoves = a.finished && b.finished ? a.moves - b.moves : 0;
  return b.escaped - a.escaped || Number(b.finished) - Number(a.finished) || byMoves;
}

/** Tied entries share a rank. */
export function ranked(entries: readonly Entry[]): Row[] {
  const sorted = entries.toSorted(order);
  return sorted.map((entry) => ({
    rank: 1 + sorted.findIndex((other) => order(other, entry) === 0),
    ...entry,
  }));
}

function cellsOf(row: Row): string[] {
  return COLUMNS.map((name) => printable(String(row[name])));
}

/** Ids and marks get columns only if there are any. */
export function makeLeaderboard(rows: readonly Row[]): string {
  const mark = ({ sameAs }: Row): string => {
    const more = sameAs.length - NAMES_SHOWN;
    return sameAs.slice(0, NAMES_SHOWN).join(", ") + (more > 0 ? ` and ${more} more` : "");
  };
  const extras = [
    ...(rows.some(({ id, name }) => id !== name) ? [{ name: "id", of: ({ id }: Row) => id }] : []),
    ...(rows.some(mark) ? [{ name: "same moves as", of: mark }] : []),
  ];
  const alignment = COLUMNS.map((name) => (name === "name" || name === "problem" ? "l" : "r"));
  const lines = makeTable([COLUMNS, ...rows.map(cellsOf)], alignment.join(""));
  const tails = makeTable(
    [
      extras.map(({ name }) => name),
      ...rows.map((row) => extras.map(({ of }) => printable(of(row)))),
    ],
    "l".repeat(extras.length),
  );
  // A long problem runs on in its own row, so that it does not push every id off the screen.
  const widest = lines[0].indexOf("problem") + WIDEST_PADDED_PROBLEM;
  const width = Math.max(...lines.map(({ length }) => (length > widest ? 0 : length)));
  return lines.map((line, row) => `${`${line.padEnd(width)}  ${tails[row]}`.trimEnd()}\n`).join("");
}

export function makeCsv(rows: readonly Row[]): string {
  const cells = rows.map((row) => [...cellsOf(row), row.id, row.sameAs.join(", "), row.advice]);
  return csvOf([[...COLUMNS, "id", "sameAs", "advice"], ...cells]);
}

/** Whether a text is the CSV of any release. New columns go at the end. */
export function isLeaderboardCsv(text: string): boolean {
  return text.startsWith(COLUMNS.join(","));
}

export function csvOf(rows: readonly (readonly (string | number)[])[]): string {
  const field = (cell: string | number): string => csvField(printable(String(cell)));
  return rows.map((row) => `${row.map(field).join(",")}\r\n`).join("");
}

/**
 * An apostrophe keeps a spreadsheet from running a field as a formula. Some split fields at
 * semicolons, quoted or not, so what follows one is guarded too.
 */
function csvField(text: string): string {
  const inert = text.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
