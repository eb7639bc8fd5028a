import type { Tiles } from "./tiles.js";

/**
 * The maps that are one step simpler: without a row, without a column, or with one cell of a
 * plainer kind. Some are no level, such as those that lost the start.
 */
export function* simplerMaps(rows: readonly string[], tiles: Tiles): Generator<string[]> {
  const grid = rows.map((row) => [...row]);
  for (const y of rows.keys()) yield rows.toSpliced(y, 1);
  for (const x of grid[0].keys()) yield grid.map((row) => row.toSpliced(x, 1).join(""));
  const terrain = tiles.terrain();
  for (const [y, row] of grid.entries()) {
    for (const [x, symbol] of row.entries()) {
      for (const plainer of terrain.slice(0, Math.max(0, terrain.indexOf(symbol)))) {
        yield rows.with(y, row.with(x, plainer).join(""));
      }
    }
  }
}
