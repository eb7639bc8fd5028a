/** Lines up rows of text. `alignment` has an `l` or an `r` for each column. */
export function makeTable(rows: readonly (readonly string[])[], alignment: string): string[] {
  const widths = [...alignment].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  const fit = (text: string, column: number): string =>
    alignment[column] === "r" ? text.padStart(widths[column]) : text.padEnd(widths[column]);
  return rows.map((row) => row.map(fit).join("  ").trimEnd());
}
