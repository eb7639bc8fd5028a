/** Joins the layouts of some rooms into one. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Game } from "../../rules/game.js";
import type { Point, Room } from "../../rules/map.js";
import { SKY } from "../../rules/platformer/terrain.js";
import { MOST_CELLS } from "../map-rows.js";
import type { Thing } from "../things/thing.js";
import { emptyLayout, type Layout } from "./layout.js";

export interface RoomLayout {
  readonly name: string;
  readonly layout: Layout;
  /** Where the editor has its top left cell. Rooms touch only at one depth, and not at all without this. */
  readonly place?: Point & { readonly depth: string };
}

/** A room as it was read. `check` throws if one of its things has no meaning. */
export interface PaintedRoom extends RoomLayout {
  /** The size of a cell, in pixels. */
  readonly grid?: Point;
  readonly things: readonly Thing[];
  readonly notes: readonly string[];
  readonly check: () => void;
}

/** Rooms that touch keep their places among each other, so the box around them is stored, with its gaps. */
const MOST_STORED = 8 * MOST_CELLS;
const MOST_ROOMS = 10_000;

export function checkWorldSize(rooms: number, cells: number): void {
  if (rooms > MOST_ROOMS || cells > MOST_CELLS)
    throw new InputError(
      "too-large",
      "the rooms together are over the limit of 10,000 rooms or 4 million cells",
    );
}

export function joinRooms(parts: readonly RoomLayout[], game: Game): Layout {
  const rooms = packed(parts, reachOf(game) + 1);
  const width = Math.max(...rooms.map((it) => it.x + it.width));
  const height = Math.max(...rooms.map((it) => it.y + it.height));
  if (width * height > MOST_STORED) {
    const message = `the box around the rooms that touch is ${width} by ${height} cells, over the limit of 32 million`;
    throw new InputError("too-large", message);
  }
  const whole = {
    ...emptyLayout(width, height),
    grid: parts.find(({ layout }) => layout.grid)?.layout.grid,
    world: { rooms, numbers: new Uint16Array(width * height) },
  };
  for (const [index, { layout }] of parts.entries()) {
    const room = rooms[index];
    const moved = (cell: number): number =>
      (room.y + Math.floor(cell / room.width)) * width + room.x + (cell % room.width);
    // Tiled numbers the objects of each map from 1.
    const unique = (name: string): string => (/^#\d+$/.test(name) ? `${name} in ${index}` : name);
    for (let first = 0; first < layout.cells.length; first += room.width) {
      whole.cells.set(layout.cells.subarray(first, first + room.width), moved(first));
      whole.world.numbers.fill(index + 1, moved(first), moved(first) + room.width);
    }
    for (const mark of ["start", "goal", "coin"] as const)
      for (const cell of layout.marks[mark]) whole.marks[mark].add(moved(cell));
    for (const [cell, it] of layout.placed)
      whole.placed.push([moved(cell), { ...it, name: unique(it.name) }]);
    for (const [name, cell] of layout.anchors) whole.anchors.set(unique(name), moved(cell));
  }
  return whole;
}

/** How far from the feet any action looks or moves. */
function reachOf({ actions, physics }: Game): number {
  const offsets = actions.flatMap(({ move, conditions }) => [move, ...conditions]);
  return offsets.reduce(
    (most, { dx, dy }) => Math.max(most, Math.abs(dx), Math.abs(dy)),
    physics ? 2 * SKY : 1,
  );
}

/** Shelf packing of the clusters, tallest first, with a gap between them that no action spans. */
function packed(parts: readonly RoomLayout[], gap: number): Room[] {
  const rooms = parts.map(({ name, layout: { width, height }, place }) => ({
    name,
    x: place?.x ?? 0,
    y: place?.y ?? 0,
    width,
    height,
  }));
  const boxes = clustersOf(parts, rooms).map((members) => {
    const [left, top] = [
      Math.min(...members.map((it) => it.x)),
      Math.min(...members.map((it) => it.y)),
    ];
    const width = Math.max(...members.map((it) => it.x + it.width)) - left + gap;
    const height = Math.max(...members.map((it) => it.y + it.height)) - top + gap;
    return { members, left, top, width, height };
  });
  const shelfWidth = Math.sqrt(boxes.reduce((sum, { width, height }) => sum + width * height, 0));
  let [x, y, nextY] = [0, 0, 0];
  for (const { members, left, top, width, height } of boxes.sort((a, b) => b.height - a.height)) {
    if (x > 0 && x + width > shelfWidth) [x, y] = [0, nextY];
    for (const room of members) [room.x, room.y] = [room.x - left + x, room.y - top + y];
    [x, nextY] = [x + width, Math.max(nextY, y + height)];
  }
  return rooms;
}

/** The groups of rooms that touch, if only at a corner. */
function clustersOf<R extends Room>(parts: readonly RoomLayout[], rooms: readonly R[]): R[][] {
  const touch = (one: number, other: number): boolean => {
    const [a, b] = [rooms[one], rooms[other]];
    const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
    const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
    if (across < 0 || down < 0 || parts[one].place?.depth !== parts[other].place?.depth)
      return false;
    if (across === 0 || down === 0) return true;
    throw new InputError(
      "overlap",
      `the rooms ${quote(a.name)} and ${quote(b.name)} overlap; move one`,
    );
  };
  const placed = [...parts.keys()].filter((index) => parts[index].place);
  const left = new Set(parts.keys());
  const clusters: R[][] = [];
  for (const first of left) {
    const members = [first];
    left.delete(first);
    for (const member of parts[first].place ? members : [])
      for (const other of placed)
        if (other !== member && touch(member, other) && left.delete(other)) members.push(other);
    clusters.push(members.map((index) => rooms[index]));
  }
  return clusters;
}
