/** The gradebook or worksheet that a teacher downloaded, and the copy of it with the marks filled in. */
import Papa from "papaparse";
import { fromSource } from "../../base/errors.js";
import { lineNumberAt, printable, quote } from "../../base/text.js";
import type { Student } from "../../maze/formats/grades.js";
import type { Row } from "../../maze/judging/gradebook.js";
import { sourceName } from "../../system/files/errors.js";
import { readStart, readText } from "../../system/files/read.js";
import { canvasSheet } from "./canvas.js";
import { moodleSheet } from "./moodle.js";
import { type Cells, refuse, type Sheet } from "./sheet.js";

export class Upload {
  /** Where the filled copy goes. */
  readonly copyPath: string;
  private readonly table: readonly Cells[];
  private readonly format: { readonly delimiter: string; readonly newline: string };
  private readonly sheet: Sheet;
  private readonly maximum: number;

  /** Throws `InputError` unless the file can be filled in one way only. */
  constructor(
    private readonly path: string,
    assignment: string | undefined,
  ) {
    const text = readText(path);
    const { table, delimiter, newline } = this.named(() => parseTable(text));
    this.table = table;
    this.sheet = this.named(
      () => canvasSheet(table, assignment) ?? moodleSheet(table, assignment) ?? refuse(NEITHER),
    );
    this.maximum = this.named(() => parseMaximum(this.sheet));
    const { delimiters } = this.sheet;
    this.format = {
      delimiter: delimiters.includes(delimiter) ? delimiter : delimiters[0],
      newline,
    };
    this.copyPath = `${path.replace(/\.(csv|tsv|txt)$/i, "")}-filled.csv`;
  }

  /** The student of each row that has one. Throws `InputError` if there is none, or any doubt. */
  match<S extends Student>(students: readonly S[]): Map<Cells, S> {
    const { rows, matchers, ownerOf, nameOf } = this.sheet;
    const [pairs] = matchers
      .map((fits) =>
        rows.flatMap((row) =>
          students.filter((it) => fits(row, it)).map((it) => [row, it] as const),
        ),
      )
      .sort((a, b) => b.length - a.length);
    const matched = new Map(pairs);
    const owners = new Map(pairs.map(([row, student]) => [student, ownerOf(row)]));
    return this.named(() => {
      if (pairs.length === 0) refuse("none of its students has a submission in this class");
      for (const [row, student] of pairs) {
        if (matched.get(row) !== student) refuse(`several submissions fit ${quote(nameOf(row))}`);
        if (owners.get(student) !== ownerOf(row)) refuse(`several rows fit ${quote(student.name)}`);
      }
      return matched;
    });
  }

  /** Names the students who are on only one side. */
  unmatched(students: readonly Student[]): string[] {
    const matched = this.match(students);
    const found = new Set(matched.values());
    const source = sourceName(this.path);
    return [
      ...listed(
        `In ${source}, but with no submission`,
        this.sheet.rows.filter((row) => !matched.has(row)).map(this.sheet.nameOf),
      ),
      ...listed(
        `With a submission, but not in ${source}`,
        students.filter((it) => !found.has(it)).map(({ name, id }) => `${name} (${id})`),
      ),
    ];
  }

  /** The filled copy, in which `fullMarks` points are the assignment's maximum, and notes on it. */
  fill(marks: readonly Row[], fullMarks: number): { text: string; notes: string[] } {
    const { column, maximum, nameOf, isLocked } = this.sheet;
    const filled = new Map<Cells, Cells>();
    const [kept, locked]: string[][] = [[], []];
    for (const [row, { points, byHand }] of this.match(marks)) {
      if (points === null) continue;
      const scaled = Math.min(
        this.maximum,
        Math.round((100 * points * this.maximum) / fullMarks) / 100,
      );
      const mark = String(scaled).replace(".", /,\d*$/.test(maximum.trim()) ? "," : ".");
      const old = row[column].trim();
      if (isLocked(row)) locked.push(`${nameOf(row)} (earned ${mark})`);
      else if (old === "" || byHand) filled.set(row, row.with(column, mark));
      else if (numberIn(old) !== scaled) kept.push(`${nameOf(row)} (has ${old}, earned ${mark})`);
    }
    const cells = this.table.map((row) => [...(filled.get(row) ?? row)]);
    const start = readStart(this.path).startsWith("\xef\xbb\xbf") ? Papa.BYTE_ORDER_MARK : "";
    return {
      text: start + Papa.unparse(cells, this.format) + this.format.newline,
      notes: [
        ...this.unmatched(marks),
        ...listed("Already marked, and left so (empty the cell to have it filled)", kept),
        ...listed("Not open to a mark in the course system", locked),
      ],
    };
  }

  private named<T>(read: () => T): T {
    return fromSource(sourceName(this.path), read);
  }
}

const NEITHER =
  'it is neither a gradebook of Canvas, whose first row starts with "Student" and "ID", nor a grading ' +
  'worksheet of Moodle, which has "Identifier". With Moodle, set your language to English for the download and the upload';

function parseTable(text: string): { table: Cells[]; delimiter: string; newline: string } {
  // An importer would store the damaged names and comments.
  const damage = text.search(/[\uFFFD\0]/);
  if (damage >= 0) {
    refuse(
      `line ${lineNumberAt(text, damage)} is not UTF-8 text; use the file as it was downloaded`,
    );
  }
  const { data, errors, meta } = Papa.parse<string[]>(text, {
    delimitersToGuess: [",", ";", "\t"],
    skipEmptyLines: "greedy",
  });
  const quotes = errors.find(({ type }) => type === "Quotes");
  if (quotes)
    refuse(`line ${lineNumberAt(text, quotes.index ?? 0)}: a quotation mark is out of place`);
  if (data.length === 0) refuse("it is empty");
  if (data[0].length < 3) refuse(NEITHER);
  const ragged = data.find(({ length }) => length !== data[0].length);
  if (ragged) {
    const row = quote(ragged.join(meta.delimiter));
    refuse(`the row ${row} has ${ragged.length} cells, but the first row has ${data[0].length}`);
  }
  return { table: data, delimiter: meta.delimiter, newline: meta.linebreak };
}

function parseMaximum({ rows, maximum }: Sheet): number {
  if (rows.length === 0) refuse("it lists no students");
  const points = numberIn(maximum);
  if (points > 0) return points;
  return refuse(
    `the assignment's maximum is ${quote(maximum)}, and not a number of points above 0`,
  );
}

/** As Canvas reads a number: the last point or comma is the decimal one. */
function numberIn(cell: string): number {
  return /^\s*\d[\d.,]*\s*$/.test(cell)
    ? Number(cell.replace(/[.,](?=.*[.,])/g, "").replace(",", "."))
    : NaN;
}

function listed(heading: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${heading}: ${printable(names.join("; "))}`] : [];
}
