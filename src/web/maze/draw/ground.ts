/** Hedges and corridors. The pen's unit is one square, and whole numbers are squares' middles. */
import type { Point } from "../../../maze/protocol/direction.js";
import { scatter, type Size } from "../../state/numbers.js";
import { box, type Pen, type XY } from "../../ui/pen.js";
import type { Palette } from "./palette.js";

export function xyOf({ row, column }: Point): XY {
  return [column, row];
}

/** Draws in pixels, not in squares. */
export function drawFoliage(pen: Pen, { width, height }: Size, { hedge, leaf }: Palette): void {
  pen.fillStyle = hedge;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = leaf;
  pen.beginPath();
  for (let index = 0; index < (width * height) / 1500; index++) {
    const [x, y] = [scatter(index, 1) * width, scatter(index, 2) * height];
    pen.moveTo(x, y);
    pen.arc(x, y, 1.5 + 2 * scatter(index, 3), 0, 2 * Math.PI);
  }
  pen.fill();
}

/** Draws in pixels, not in squares. */
export function drawFog(pen: Pen, { width, height }: Size, { fog, fogEdge }: Palette): void {
  const [x, y] = [width / 2, height / 2];
  const haze = pen.createRadialGradient(x, y, 0, x, y, Math.hypot(x, y));
  haze.addColorStop(0.2, fog);
  haze.addColorStop(1, fogEdge);
  pen.fillStyle = haze;
  pen.fillRect(0, 0, width, height);
}

/** Graph paper around a point, which shows that you move even in a bare corridor. */
export function drawGrid(pen: Pen, [x, y]: XY, [width, height]: XY, color: string): void {
  const [left, top] = [Math.floor(x - width / 2) - 0.5, Math.floor(y - height / 2) - 0.5];
  pen.fillStyle = color;
  for (let column = 0; column < width + 2; column++)
    pen.fillRect(left + column, top, 0.04, height + 2);
  for (let row = 0; row < height + 2; row++) pen.fillRect(left, top + row, width + 2, 0.04);
}

/** Where a mark stands in rows that start at `origin`. */
export function squaresOf(rows: readonly string[], origin: Point, mark: RegExp): XY[] {
  return rows.flatMap((text, row) =>
    Array.from(text.matchAll(mark), ({ index }): XY => [origin.column + index, origin.row + row]),
  );
}

function fillSquares(
  pen: Pen,
  squares: readonly XY[],
  color: string,
  side: number,
  rise = 0,
): void {
  // From afar the corners cannot be seen, and square ones are far quicker.
  const isNear = pen.getTransform().a >= 14;
  pen.fillStyle = color;
  for (const [x, y] of squares) {
    const corner: XY = [x - side / 2, y - side / 2 - rise];
    if (isNear) box(pen, color, corner, [side, side], side / 3);
    else pen.fillRect(...corner, side, side);
  }
}

export function drawPaving(pen: Pen, squares: readonly XY[]): void {
  fillSquares(pen, squares, "#ffffff30", 0.74);
}

export function drawBushes(pen: Pen, squares: readonly XY[], { bush, bushTop }: Palette): void {
  fillSquares(pen, squares, bush, 1.04);
  fillSquares(pen, squares, bushTop, 0.72, 0.07);
}

/** A line along each straight run of open squares. `rows` start at `origin`. */
export function corridorsOf(rows: readonly string[], origin: Point, open: RegExp): Path2D {
  const path = new Path2D();
  const width = Math.max(...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, x) =>
    rows.map((row) => row[x] ?? " ").join(""),
  );
  for (const [lines, across] of [
    [rows, true],
    [columns, false],
  ] as const) {
    lines.forEach((text, lane) => {
      for (const { index, 0: run } of text.matchAll(open)) {
        // A single square belongs to a run the other way, unless it stands alone.
        if (run.length === 1 && !across) continue;
        const at = (along: number): XY =>
          across
            ? [origin.column + along, origin.row + lane]
            : [origin.column + lane, origin.row + along];
        path.moveTo(...at(index));
        path.lineTo(...at(index + run.length - 0.999));
      }
    });
  }
  return path;
}

export function strokeCorridors(pen: Pen, corridors: Path2D, color: string, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke(corridors);
}
