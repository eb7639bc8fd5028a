import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { describePoint } from "../../../levels/formats/cell.js";
import type { KindName } from "../../../levels/rules/cell-kinds.js";
import { type Fixture, FIXTURE_SORTS, type Fixtures } from "../../../levels/rules/fixtures.js";
import { meaningNamed } from "../../../levels/rules/game.js";
import { cellAt, isInside, type Point, settingOf } from "../../../levels/rules/map.js";
import { indexOf } from "../../../levels/rules/state.js";
import { clamp } from "../../state/numbers.js";
import type { Editor } from "./editor.js";
import { isEscapee, painted, withStart } from "./edits.js";

/** The tools of every game. A game's own kind of cell is a tool too, by its name. */
export type CommonTool =
  KindName | Exclude<Fixture["sort"], "arrival"> | "goal" | "coin" | "start" | "move view";

/** Takes each further cell that a drag reaches. */
export type Stroke = (cell: Point) => void;

export function takesName(tool: string): boolean {
  return FIXTURE_SORTS.some((sort) => sort === tool);
}

export function fixturesAt(fixtures: Fixtures | undefined, cell: number): Fixture[] {
  const { items, switches, doors, locks, links } = fixtures ?? {};
  return [items, switches, doors, locks, links].flatMap((all) => all?.get(cell) ?? []);
}

/** Turns presses, drags and keys into edits. */
export class Brush {
  readonly chosen = signal<string>("solid" satisfies CommonTool);
  /** The chosen tool, if this game has it. */
  readonly tool = computed(() => {
    const chosen = this.chosen.value;
    const isKnown = meaningNamed(this.editor.game.value.kinds, chosen) !== undefined;
    return isKnown || takesName(chosen) || chosen === "move view" ? chosen : "solid";
  });
  /** What ties the next key, door, lock, switch or link to others. */
  readonly name = signal("red");
  /** The cell under the pointer, or the one that the keyboard is at. */
  readonly cursor = signal<Point | undefined>(undefined);

  /** `figure` is where the escapee's feet are drawn. */
  constructor(
    private readonly editor: Editor,
    private readonly figure: ReadonlySignal<Point>,
  ) {}

  /** Applies the tool to a cell. The escapee can be picked up with any tool that edits. */
  press(cell: Point, tool = this.tool.peek()): Stroke | undefined {
    if (tool === "move view") return undefined;
    const map = this.editor.map.peek();
    const held = [this.figure.peek(), map.start].find((feet) => isEscapee(map, cell, feet));
    const isFixture = takesName(tool) && meaningNamed(settingOf(map).kinds, tool) === undefined;
    const stroke =
      held || tool === "start"
        ? this.carry(held ? held.y - cell.y : 0, tool === "start" ? undefined : cell)
        : this.paint(cell, isFixture ? `${tool} ${this.name.peek().trim()}` : tool);
    stroke(cell);
    // A key, or another tab, may change the files in the middle of a drag.
    let work = this.editor.work.peek();
    return (next) => {
      if (this.editor.work.peek() !== work) return;
      stroke(next);
      work = this.editor.work.peek();
    };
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
    const [point, map] = [this.cursor.value, this.editor.map.value];
    if (!point || !isInside(map, point)) return "";
    const [{ kinds, goals, coins, fixtures }, cell] = [settingOf(map), indexOf(map, point)];
    const marks = [
      ...(isEscapee(map, point) ? ["escapee"] : []),
      ...(goals.has(cell) ? ["goal"] : []),
      ...(coins.has(cell) ? ["coin"] : []),
      ...fixturesAt(fixtures, cell).map(({ label }) => label),
    ];
    const { name } = kinds[cellAt(map, point)];
    const names = name === "empty" && marks.length > 0 ? marks : [...marks, name];
    return `R${describePoint(map, point).slice(1)}: ${names.join(", ")}`;
  }

  private paint(first: Point, words: string): Stroke {
    let last: Point | undefined;
    const stroke: Stroke = (cell) => {
      if (cell.x === last?.x && cell.y === last.y) return;
      this.editor.edit((level) => painted(level, last ?? first, cell, words), stroke);
      last = cell;
    };
    return stroke;
  }

  /** Each move applies to the level from before the drag, so walls that it crosses are not erased. */
  private carry(toFeet: number, last: Point | undefined): Stroke {
    const before = this.editor.level.peek();
    const stroke: Stroke = (cell) => {
      if (cell.x === last?.x && cell.y === last.y) return;
      last = cell;
      this.editor.edit(() => withStart(before, { x: cell.x, y: cell.y + toFeet }), stroke);
    };
    return stroke;
  }
}
