import { signal } from "@preact/signals";
import { CELL_KINDS, type KindName, kindNamed } from "../../../office/rules/cell-kinds.js";
import { cellAt, type Point } from "../../../office/rules/map.js";
import { clamp } from "../../state/numbers.js";
import type { Editor } from "./editor.js";
import { isEscapee, painted, withStart } from "./edits.js";

export type Tool = Exclude<KindName, "deadly"> | "escapee" | "pan";

/** Takes each further cell that a drag reaches. */
export type Stroke = (cell: Point) => void;

/** Turns presses, drags and keys into edits. */
export class Brush {
  readonly tool = signal<Tool>("solid");
  /** The cell under the pointer, or the one that the keyboard is at. */
  readonly cursor = signal<Point | undefined>(undefined);

  constructor(private readonly editor: Editor) {}

  /** Applies the tool to a cell. The escapee can be picked up with any tool. */
  press(cell: Point, tool = this.tool.peek()): Stroke | undefined {
    const map = this.editor.map.peek();
    const held = isEscapee(map, cell);
    if (!held && tool === "pan") return undefined;
    const stroke =
      held || tool === "escapee" || tool === "pan"
        ? this.carry(held ? map.start.y - cell.y : 0)
        : this.paint(cell, kindNamed(tool));
    stroke(cell);
    return stroke;
  }

  pointAt(cell: Point | undefined): void {
    const old = this.cursor.peek();
    if (cell?.x !== old?.x || cell?.y !== old?.y) this.cursor.value = cell;
  }

  /** The keyboard starts at the escapee. */
  moveCursor(dx: number, dy: number): Point {
    const { width, height, start } = this.editor.map.peek();
    const { x, y } = this.cursor.peek() ?? start;
    return (this.cursor.value = {
      x: clamp(x + dx, 0, width - 1),
      y: clamp(y + dy, 0, height - 1),
    });
  }

  describeCursor(): string {
    const cell = this.cursor.value;
    if (!cell) return "";
    const map = this.editor.map.value;
    const { name } = CELL_KINDS[cellAt(map, cell)];
    return `Row ${cell.y + 1}, column ${cell.x + 1}: ${isEscapee(map, cell) ? "escapee" : name}`;
  }

  private paint(first: Point, kind: number): Stroke {
    let last = first;
    const stroke: Stroke = (cell) => {
      this.editor.change({ map: painted(this.editor.map.peek(), last, cell, kind) }, stroke);
      last = cell;
    };
    return stroke;
  }

  /** Each move applies to the map from before the drag, so walls that it crosses are not erased. */
  private carry(toFeet: number): Stroke {
    const before = this.editor.map.peek();
    let last: Point | undefined;
    const stroke: Stroke = (cell) => {
      if (cell.x === last?.x && cell.y === last.y) return;
      last = cell;
      this.editor.change({ map: withStart(before, { x: cell.x, y: cell.y + toFeet }) }, stroke);
    };
    return stroke;
  }
}
