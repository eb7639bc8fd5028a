/** Turns the things of an editor's layers, from the bottom one up, into a layout. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { DEADLY, EMPTY, kindMeets } from "../../rules/cell-kinds.js";
import type { Fixture } from "../../rules/fixtures.js";
import { type Game, type Meaning, nameOfMeaning } from "../../rules/game.js";
import type { Point } from "../../rules/map.js";
import { DEADLY_LIFT } from "../../rules/platformer/physics.js";
import { emptyLayout, type Layout } from "../level/layout.js";
import { fixturesFor } from "../level/wiring.js";
import { MOST_CELLS } from "../map-rows.js";
import { meaningOf } from "../things/meaning.js";
import type { Thing } from "../things/thing.js";
import { type Box, footOf, liesOnRowLine, moved, type Outline, runsOf } from "./outline.js";

/** A level of an editor's file. */
export interface EditorLevel {
  readonly name?: string;
  /** Its own file, if it is one of a world's. */
  readonly path?: string;
  /** Of its top left corner among the others, in pixels. */
  readonly place?: Point & { readonly depth: string };
  readonly paint: (game: Game) => Painting;
}

/** A level under a game. A thing with no meaning has left its cells empty. */
export interface Painting {
  readonly layout: Layout;
  /** The size of a cell, in pixels. */
  readonly grid: Point;
  /** The cell of an infinite map that is the layout's top left. */
  readonly origin?: Point;
  /** Each distinct thing in it. */
  readonly things: readonly Thing[];
  /** For each meaning, the name of a thing that has it and lies wholly outside the level. */
  readonly outside: ReadonlyMap<Meaning, string>;
  readonly notes: readonly string[];
}

/** A thing with its meaning. */
export interface Paint {
  readonly name: string;
  readonly meaning: Meaning;
  /** Those that it is, under a meaning with a name. */
  readonly fixtures: () => readonly Fixture[];
  /** What references call it. */
  readonly self?: string;
  readonly thing: Thing & { count: number };
}

/** Of all layers and objects together, so that a small file cannot unpack without end. */
const MOST_PAINTED = 16 * MOST_CELLS;

/** What one step of a lift's sweep counts toward that. */
const SWEEP_STEP = 100;

export const SPLIT = "split it into smaller levels";

/** `advice` says how to get a smaller level. */
export function checkSize(width: number, height: number, advice: string): void {
  if (width * height <= MOST_CELLS) return;
  const message = `the map is ${width} by ${height} cells, over the limit of 4 million; ${advice}`;
  throw new InputError("too-large", message);
}

export function checkPainted(cells: number): void {
  if (cells <= MOST_PAINTED) return;
  const message =
    "the layers and objects together are over the limit of 64 million cells; " +
    "merge or remove some, or split the level";
  throw new InputError("too-large", message);
}

/** Gives the things of one level their meanings, and keeps each distinct one. */
export class Palette {
  readonly things: Thing[] = [];
  private readonly paints = new Map<string, Paint>();

  constructor(readonly game: Game) {}

  paintOf(thing: Thing): Paint {
    const id = JSON.stringify([thing.sort, thing.name, ...thing.keys]);
    let paint = this.paints.get(id);
    if (!paint) {
      const meaning = meaningOf(this.game, thing) ?? EMPTY;
      const fixtures = (): Fixture[] =>
        typeof meaning === "object" ? fixturesFor(meaning, thing) : [];
      paint = {
        thing: { ...thing, count: 0 },
        name: thing.name,
        meaning,
        fixtures,
        self: thing.keys.get("self")?.[0],
      };
      this.paints.set(id, paint);
      this.things.push(paint.thing);
    }
    return paint;
  }
}

export class Painter {
  readonly notes = new Set<string>();
  private readonly layout: Layout;
  private readonly outside = new Map<Meaning, string>();
  /** Objects that are no terrain come last, as where they go depends on the floor. */
  private readonly marks: [Paint, Outline][] = [];
  private painted = 0;

  constructor(
    private readonly palette: Palette,
    width: number,
    height: number,
    private readonly grid: Point,
  ) {
    this.layout = { ...emptyLayout(width, height), grid };
  }

  tile(paint: Paint, x: number, y: number): void {
    paint.thing.count++;
    if (paint.meaning !== EMPTY && !this.put(x, y, paint)) this.miss(paint);
  }

  /** A tile that may be larger than a cell. As a start or a coin it takes one cell, like an object. */
  largeTile(paint: Paint, box: Box): void {
    if (takesOneCell(paint.meaning))
      return this.tile(paint, Math.floor((box.left + box.right) / 2), box.bottom - 1);
    paint.thing.count++;
    if (paint.meaning !== EMPTY && !this.fill(box, paint)) this.miss(paint);
  }

  object(paint: Paint, outline: Outline): void {
    if (typeof paint.meaning === "number" && paint.meaning !== EMPTY) this.cover(paint, outline);
    paint.thing.count++;
    this.marks.push([paint, outline]);
  }

  finish(): Painting {
    const { layout, outside, grid } = this;
    for (const [paint, drawn] of this.marks) {
      const outline = this.isOnFloor(drawn) ? moved(drawn, 0, -0.5) : drawn;
      const foot = footOf(outline);
      if (paint.self && this.has(foot.x, foot.y))
        layout.anchors.set(paint.self, foot.y * layout.width + foot.x);
      if (typeof paint.meaning !== "number") this.cover(paint, outline);
      else if (this.palette.game.kinds[paint.meaning].part === "lift") this.sweep(paint, drawn);
    }
    return { layout, grid, things: this.palette.things, outside, notes: [...this.notes] };
  }

  /** A lift also covers the way to each object that it refers to, and to each of LDtk's points in its fields. */
  private sweep(paint: Paint, outline: Outline): void {
    const { keys } = paint.thing;
    const stops = [...keys].flatMap(([key, values]) =>
      values.flatMap((value, at): readonly Point[] => {
        if (key.endsWith(".cx"))
          return [{ x: Number(value), y: Number(keys.get(`${key.slice(0, -1)}y`)?.[at]) }];
        const target =
          key !== "self" &&
          value.startsWith("#") &&
          this.marks.find(([{ self }]) => self === value)?.[1];
        return !target ? [] : target.isClosed ? target.points.slice(0, 1) : target.points;
      }),
    );
    const [corner] = outline.points;
    for (const [at, to] of stops.entries()) {
      const from = stops[at - 1] ?? corner;
      const steps = Math.ceil(2 * Math.hypot(to.x - from.x, to.y - from.y));
      const along = (axis: "x" | "y", step: number): number =>
        from[axis] - corner[axis] + ((to[axis] - from[axis]) * step) / steps;
      for (let step = 1; step <= steps; step++) {
        checkPainted((this.painted += SWEEP_STEP));
        this.cover(paint, moved(outline, along("x", step), along("y", step)));
      }
    }
  }

  /** Whether a shape lies on the top line of a floor, or on the bottom line of the level. */
  private isOnFloor(outline: Outline): boolean {
    const { width, height, cells } = this.layout;
    const { x, y } = footOf(outline);
    if (!liesOnRowLine(outline) || x < 0 || x >= width || y < 1 || y > height) return false;
    const is = (row: number, need: string): boolean =>
      kindMeets(this.palette.game.kinds, cells[row * width + x], need);
    return (y === height || is(y, "blocked")) && is(y - 1, "open");
  }

  private cover(paint: Paint, outline: Outline): void {
    if (takesOneCell(paint.meaning)) {
      const { x, y } = footOf(outline);
      return this.put(x, y, paint) ? undefined : this.miss(paint);
    }
    let isInside = false;
    for (const run of runsOf(outline, this.layout.height)) {
      if (this.fill(run, paint)) isInside = true;
    }
    if (!isInside) this.miss(paint);
  }

  private miss({ name, meaning }: Paint): void {
    if (this.outside.has(meaning)) return;
    this.outside.set(meaning, name);
    const word = nameOfMeaning(this.palette.game, meaning);
    this.notes.add(`the ${word} ${quote(name)} lies outside the level, and does not count`);
  }

  private has(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.layout.width && y < this.layout.height;
  }

  /** Whether the cell is in the level. */
  private put(x: number, y: number, { meaning, fixtures }: Paint): boolean {
    if (!this.has(x, y)) return false;
    const { width, cells, marks, placed } = this.layout;
    if (typeof meaning === "number")
      cells[y * width + x] = this.over(cells[y * width + x], meaning);
    else if (typeof meaning === "string") marks[meaning].add(y * width + x);
    else for (const fixture of fixtures()) placed.push([y * width + x, fixture]);
    return true;
  }

  /** The upper kind hides the lower, but a lift's track hides nothing, and nothing deadly hides it. */
  private over(lower: number, upper: number): number {
    if (lower === EMPTY) return upper;
    const { kinds } = this.palette.game;
    const [isAbove, isBelow] = [upper, lower].map((it) => kinds[it].part === "lift");
    if ((isAbove && lower === DEADLY) || (isBelow && upper === DEADLY))
      return kinds.findIndex(({ name }) => name === DEADLY_LIFT);
    return isAbove ? lower : upper;
  }

  /** Whether any of the box is in the level. */
  private fill(box: Box, paint: Paint): boolean {
    const [left, right] = [Math.max(0, box.left), Math.min(this.layout.width, box.right)];
    const [top, bottom] = [Math.max(0, box.top), Math.min(this.layout.height, box.bottom)];
    const area = Math.max(0, right - left) * Math.max(0, bottom - top);
    checkPainted((this.painted += area + 1));
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) this.put(x, y, paint);
    return area > 0;
  }
}

function takesOneCell(meaning: Meaning): boolean {
  if (typeof meaning === "object") return meaning.sort !== "door" && meaning.sort !== "lock";
  return meaning === "start" || meaning === "coin";
}
