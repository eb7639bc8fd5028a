/** Turns the named tiles and objects of an editor's layers, from the bottom one up, into a layout. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { EMPTY } from "../../rules/cell-kinds.js";
import { type Game, type Meaning, meaningNamed } from "../../rules/game.js";
import type { Point } from "../../rules/map.js";
import { emptyLayout, type Layout } from "../level/layout.js";
import { MOST_CELLS } from "../map-rows.js";
import { type Box, footOf, type Outline, runsOf } from "./outline.js";

/** A level of an editor's file. */
export interface EditorLevel {
  readonly name?: string;
  readonly paint: (game: Game) => Painter;
}

/** Of all layers and objects together, so that a small file cannot unpack without end. */
const MOST_PAINTED = 16 * MOST_CELLS;

export const SPLIT = "split it into smaller levels";

export function meaningIn({ tiles, kinds }: Game, name: string): Meaning | undefined {
  return tiles.get(name.trim()) ?? meaningNamed(kinds, name.trim());
}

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

export class Painter {
  readonly layout: Layout;
  /** The names that were met and have no meaning. */
  readonly unknown = { tiles: new Set<string>(), objects: new Set<string>() };
  /** The name of a start, goal or coin that lies wholly outside the level, for each that does. */
  readonly outside = new Map<Meaning, string>();
  readonly notes: string[] = [];
  private painted = 0;

  constructor(
    private readonly game: Game,
    width: number,
    height: number,
  ) {
    this.layout = emptyLayout(width, height);
  }

  /** What a tile of this name means. Without a meaning it is empty, and is kept in `unknown`. */
  tileMeaning(name: string): Meaning {
    const meaning = meaningIn(this.game, name);
    if (meaning === undefined) this.unknown.tiles.add(name.trim());
    return meaning ?? EMPTY;
  }

  /** Whether the cell is in the level. */
  put(x: number, y: number, meaning: Meaning): boolean {
    const { width, height, cells, marks } = this.layout;
    if (!(x >= 0 && y >= 0 && x < width && y < height)) return false;
    if (typeof meaning !== "number") marks[meaning].add(y * width + x);
    else if (meaning !== EMPTY) cells[y * width + x] = meaning;
    return true;
  }

  /** A tile that is larger than a cell. As a start or a coin it takes one cell, like an object. */
  putLarge(box: Box, meaning: Meaning): void {
    if (meaning !== "start" && meaning !== "coin") this.fill(box, meaning);
    else this.put(Math.floor((box.left + box.right) / 2), box.bottom - 1, meaning);
  }

  /** Whether any of the box is in the level. */
  private fill(box: Box, meaning: Meaning): boolean {
    const [left, right] = [Math.max(0, box.left), Math.min(this.layout.width, box.right)];
    const [top, bottom] = [Math.max(0, box.top), Math.min(this.layout.height, box.bottom)];
    const area = Math.max(0, right - left) * Math.max(0, bottom - top);
    checkPainted((this.painted += area + 1));
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) this.put(x, y, meaning);
    return area > 0;
  }

  /** An object with no meaning is scenery, and its outline is not asked for. */
  object(name: string, outline: () => Outline): void {
    const meaning = meaningIn(this.game, name);
    if (meaning === undefined && name.trim() !== "") this.unknown.objects.add(name.trim());
    if (meaning === undefined || meaning === EMPTY) return;
    let isInside = false;
    if (meaning === "start" || meaning === "coin") {
      const { x, y }: Point = footOf(outline());
      isInside = this.put(x, y, meaning);
    } else {
      for (const run of runsOf(outline(), this.layout.height)) {
        if (this.fill(run, meaning)) isInside = true;
      }
    }
    if (isInside || typeof meaning === "number" || this.outside.has(meaning)) return;
    this.outside.set(meaning, name);
    this.notes.push(`the ${meaning} ${quote(name)} lies outside the level, and does not count`);
  }
}
