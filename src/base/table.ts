/** Lines up rows of text. `alignment` has an `l` or an `r` for each column. */
export function makeTable(rows: readonly (readonly string[])[], alignment: string): string[] {
  return [...tableLines(() => rows, alignment)];
}

/** As `makeTable`, for rows that are too many to hold. They are asked for twice. */
export function* tableLines(
  rows: () => Iterable<readonly string[]>,
  alignment: string,
): Generator<string> {
  const widths = [...alignment].map(() => 0);
  for (const row of rows()) {
    widths.forEach((width, column) => (widths[column] = Math.max(width, row[column].length)));
  }
  const fit = (text: string, column: number): string =>
    alignment[column] === "r" ? text.padStart(widths[column]) : text.padEnd(widths[column]);
  for (const row of rows()) yield row.map(fit).join("  ").trimEnd();
}
