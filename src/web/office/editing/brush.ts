import { computed, signal } from "@preact/signals";
import { CELL_KINDS, type KindName, SOLID } from "../../../levels/rules/cell-kinds.js";
import { meaningNamed } from "../../../levels/rules/game.js";
import { cellAt, isInside, type Point, settingOf } from "../../../levels/rules/map.js";
import { indexOf } from "../../../levels/rules/state.js";
import { clamp } from "../../state/numbers.js";
import type { Editor } from "./editor.js";
import { isEscapee, type Paint, painted, withStart } from "./edits.js";

/** The tools of every game. A game's own kind of cell is a tool too, by its name. */
export type CommonTool = KindName | "goal" | "coin" | "start" | "move view";

/** Takes each further cell that a drag reaches. */
export type Stroke = (cell: Point) => void;

/** Turns presses, drags and keys into edits. */
export class Brush {
  readonly chosen = signal<string>("solid" satisfies CommonTool);
  /** The chosen tool, if this game has it. */
  readonly tool = computed(() => {
    const chosen = this.chosen.value;
    const isKnown = meaningNamed(this.editor.level.value.game.kinds, chosen) !== undefined;
    return isKnown || chosen === "move view" ? chosen : CELL_KINDS[SOLID].name;
  });
  /** The cell under the pointer, or the one that the keyboard is at. */
  readonly cursor = signal<Point | undefined>(undefined);

  constructor(private readonly editor: Editor) {}

  /** Applies the tool to a cell. The escapee can be picked up with any tool that edits. */
  press(cell: Point, tool = this.tool.peek()): Stroke | undefined {
    const { map, game } = this.editor.level.peek();
    const meaning = meaningNamed(game.kinds, tool);
    if (meaning === undefined) return undefined;
    const held = isEscapee(map, cell);
    const stroke =
      held || meaning === "start"
        ? this.carry(held ? map.start.y - cell.y : 0)
        : this.paint(cell, meaning);
    stroke(cell);
    // A key, or another tab, may bring another level in the middle of a drag.
    const history = this.editor.history.peek();
    return (next) => void (this.editor.history.peek() === history && stroke(next));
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
    if (!isInside(map, cell)) return "";
    const { kinds, goals, coins } = settingOf(map);
    const marks = [
      ...(isEscapee(map, cell) ? ["escapee"] : []),
      ...(goals.has(indexOf(map, cell)) ? ["goal"] : []),
      ...(coins.has(indexOf(map, cell)) ? ["coin"] : []),
    ];
    const { name } = kinds[cellAt(map, cell)];
    const names = name === "empty" && marks.length > 0 ? marks : [...marks, name];
    return `Row ${cell.y + 1}, column ${cell.x + 1}: ${names.join(", ")}`;
  }

  private paint(first: Point, paint: Paint): Stroke {
    let last = first;
    const stroke: Stroke = (cell) => {
      this.editor.change({ map: painted(this.editor.map.peek(), last, cell, paint) }, stroke);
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
