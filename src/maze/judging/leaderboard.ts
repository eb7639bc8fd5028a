import { makeTable } from "../../base/table.js";
import { printable } from "../../base/text.js";
import type { Totals } from "./statistics.js";

export interface Entry extends Totals {
  readonly name: string;
  /** Whether it played every maze of the run. */
  readonly finished: boolean;
  /** Why it could not be run, or its first broken game. */
  readonly problem: string;
}

export type Row = Entry & { readonly rank: number };

const NUMBERS = ["escaped", "moves", "mazes", "eaten", "playing", "broken"] as const;
const COLUMNS = ["rank", "name", ...NUMBERS, "problem"] as const;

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

function cellsOf(rows: readonly Row[]): string[][] {
  return [[...COLUMNS], ...rows.map((row) => COLUMNS.map((name) => printable(String(row[name]))))];
}

export function makeLeaderboard(rows: readonly Row[]): string {
  const alignment = COLUMNS.map((name) => (name === "name" || name === "problem" ? "l" : "r"));
  return `${makeTable(cellsOf(rows), alignment.join("")).join("\n")}\n`;
}

export function makeCsv(rows: readonly Row[]): string {
  return cellsOf(rows)
    .map((row) => `${row.map(csvField).join(",")}\r\n`)
    .join("");
}

/**
 * An apostrophe keeps a spreadsheet from running a field as a formula. Some split fields at
 * semicolons, quoted or not, so what follows one is guarded too.
 */
function csvField(text: string): string {
  const inert = text.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
