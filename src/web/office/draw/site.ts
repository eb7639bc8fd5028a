import type { LevelMap } from "../../../levels/rules/map.js";
import type { Palette } from "./palette.js";

/** The cells in view, from `left` and `top` up to but not including `right` and `bottom`. */
export interface Site {
  readonly map: LevelMap;
  readonly palette: Palette;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** Smashed cells are empty. */
  readonly kindAt: (x: number, y: number) => number;
}

export function visit(site: Site, each: (x: number, y: number, kind: number) => void): void {
  for (let y = site.top; y < site.bottom; y++) {
    for (let x = site.left; x < site.right; x++) each(x, y, site.kindAt(x, y));
  }
}

/** Cells to pick out in a colour. */
export interface Tint {
  /** 1 for each. */
  readonly cells: Uint8Array;
  readonly color: string;
}

/** A room as its editor draws it. */
export interface RoomArt {
  readonly canvas: HTMLCanvasElement;
  /** Whether no image was missing, so that nothing need be drawn below it. */
  readonly isWhole: boolean;
}

/** For each room of a world, or else for the whole map. */
export type Art = readonly (RoomArt | undefined)[];
