/** A class's rows as a table for the terminal, and as CSV. */
import Papa from "papaparse";
import { makeTable } from "../../base/table.js";
import { printable } from "../../base/text.js";
import { type Baseline, describeBaselines, type Row } from "./gradebook.js";

type Column = Exclude<keyof Row, "byHand" | "finished">;

const MARK = ["points", "verdict", "late"] as const;
const GAMES = ["escaped", "mazes", "moves"] as const;
const ENDINGS = ["eaten", "playing", "broken"] as const;
const NOTES = ["problem", "sameAs", "advice"] as const;
const NAMES_SHOWN = 2;

function cellOf(row: Row, column: Column): string {
  if (column === "late") return row.late ? "LATE" : "";
  return printable(column === "sameAs" ? row.sameAs.join(", ") : String(row[column] ?? ""));
}

export function makeLeaderboard(rows: readonly Row[]): string {
  const hasIds = rows.some(({ id, name }) => id !== name);
  const words: Column[] = hasIds ? ["name", "id"] : ["name"];
  const columns: Column[] = ["rank", ...words, ...MARK, ...GAMES, "broken"];
  const cells = rows.map((row) => [...columns.map((name) => cellOf(row, name)), notesOn(row)]);
  const alignment = `r${"l".repeat(words.length)}rllrrrrl`;
  return `${makeTable([[...columns, "notes"], ...cells], alignment).join("\n")}\n`;
}

function notesOn({ byHand, problem, ...row }: Row): string {
  const sameAs = row.sameAs.filter((name) => !problem.endsWith(` of ${name}`));
  const more = sameAs.length > NAMES_SHOWN ? ` and ${sameAs.length - NAMES_SHOWN} more` : "";
  const alike = `same moves as ${sameAs.slice(0, NAMES_SHOWN).join(", ")}${more}`;
  const notes = [byHand && "marked by hand", problem, sameAs.length > 0 && alike];
  return printable(notes.filter(Boolean).join("; "));
}

export function makeCsv(rows: readonly Row[]): string {
  const columns: Column[] = ["rank", "name", "id", ...MARK, ...GAMES, ...ENDINGS, ...NOTES];
  return csvOf([columns, ...rows.map((row) => columns.map((name) => cellOf(row, name)))]);
}

export function isLeaderboardCsv(text: string): boolean {
  return text.startsWith("rank,name,");
}

/** CSV by name. Without the byte order mark, Excel would read the accents in the system's code page. */
export function makeGradebook(
  rows: readonly Row[],
  baselines: readonly Baseline[],
  seed: number,
): string {
  const columns: Column[] = ["id", "name", ...MARK, "rank", ...GAMES, ...NOTES];
  const headings = columns.map((name) => (name === "sameAs" ? "same moves as" : name));
  const scale = [describeBaselines(baselines), String(seed)];
  const cells = rows
    .toSorted((a, b) => a.name.localeCompare(b.name, "en"))
    .map((row) => [...columns.map((name) => cellOf(row, name)), ...scale]);
  return Papa.BYTE_ORDER_MARK + csvOf([[...headings, "baselines", "seed"], ...cells]);
}

export function isGradebook(text: string): boolean {
  return text.startsWith("id,name,points,");
}

/**
 * An apostrophe keeps a spreadsheet from running a field as a formula. Some split fields at
 * semicolons, quoted or not, so what follows one is guarded too.
 */
function csvOf(rows: readonly (readonly string[])[]): string {
  const inert = (text: string): string => text.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  const cells = rows.map((row) => row.map(inert));
  return `${Papa.unparse(cells, { quotes: (text: string) => text.includes(";") })}\r\n`;
}
