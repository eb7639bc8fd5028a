/** A course system's table of marks, as its importer understands it. */
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/text.js";
import type { Student } from "../../maze/formats/grades.js";

export type Cells = readonly string[];

/** A way to tell whose a row is. */
export type Matcher = (row: Cells, student: Student) => boolean;

export interface Sheet {
  /** The rows of students. */
  readonly rows: readonly Cells[];
  /** The column that takes the marks. */
  readonly column: number;
  /** The most points that the assignment gives, as it is written. */
  readonly maximum: string;
  /** The one that fits the most submissions is used. */
  readonly matchers: readonly Matcher[];
  /** The name of the row's team, or else the row itself. One submission has one owner. */
  readonly ownerOf: (row: Cells) => string | Cells;
  readonly nameOf: (row: Cells) => string;
  readonly isLocked: (row: Cells) => boolean;
  /** The separators that the importer takes by default, the usual one first. */
  readonly delimiters: readonly string[];
}

export function refuse(message: string): never {
  throw new InputError("upload", message);
}

/** The column with this heading, or -1. */
export function columnOf(header: Cells, heading: string): number {
  const isIt = (cell: string): boolean => cell.trim().toLowerCase() === heading.toLowerCase();
  if (header.filter(isIt).length > 1) refuse(`it has more than one column ${quote(heading)}`);
  return header.findIndex(isIt);
}

/** For each of these columns that is there: whether it holds the student's id. */
export function byId(header: Cells, ...headings: string[]): Matcher[] {
  return headings
    .map((heading) => columnOf(header, heading))
    .filter((column) => column >= 0)
    .map(
      (column): Matcher =>
        (row, { id }) =>
          id !== "" && row[column].trim().toLowerCase() === id.toLowerCase(),
    );
}
