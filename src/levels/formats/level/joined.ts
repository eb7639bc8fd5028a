/** Reads the rooms of a project, a world or a folder as one level. */
import { fromSource, InputError } from "../../../base/errors.js";
import { printable, quote } from "../../../base/text.js";
import { parseLeastChance } from "../../rules/chance.js";
import { indexOf } from "../../rules/state.js";
import type { Case } from "../case.js";
import { pointAt } from "../cell.js";
import type { Thing } from "../things/thing.js";
import { inside, type LevelOptions, mapOf } from "./layout.js";
import { type LevelPaths, withPlaces } from "./places.js";
import { notesOnLinks } from "./wiring.js";
import { checkWorldSize, joinRooms, type PaintedRoom } from "./world.js";

export interface RoomSource {
  readonly name: string;
  readonly paths: LevelPaths;
  readonly room: () => PaintedRoom;
}

export function readJoined(
  sources: readonly RoomSource[],
  options: LevelOptions,
  see?: (things: readonly Thing[]) => void,
): Case {
  if (options.start ?? options.goal?.length) {
    const advice = 'write start in "ROOM" or goal in "ROOM" in the rules';
    throw new InputError("bad-option", `--start and --goal name no room of a world; ${advice}`);
  }
  let cells = 0;
  const rooms = sources.map(({ name, paths, room: read }) =>
    fromSource(printable(name), () => {
      const room = { ...read(), name };
      checkWorldSize(sources.length, (cells += room.layout.cells.length));
      see?.(room.things);
      room.check();
      return { ...room, own: withPlaces({ game: options.game }, paths) };
    }),
  );
  const placed = rooms.filter((it) => it.place);
  const odd = placed.find(
    ({ grid }) => grid?.x !== placed[0].grid?.x || grid?.y !== placed[0].grid?.y,
  );
  if (odd) {
    const message = `the rooms ${quote(placed[0].name)} and ${quote(odd.name)} have cells of different sizes`;
    throw new InputError("two-grids", message);
  }
  const isStartGiven = rooms.some(({ own }) => own.start);
  for (const { name, layout, own } of rooms) {
    const bare = { ...layout, start: { x: 0, y: 0 } };
    if (isStartGiven) layout.marks.start.clear();
    for (const [mark, given] of [
      ["start", own.start ? [own.start] : []],
      ["goal", own.goal ?? []],
    ] as const)
      for (const cell of given)
        layout.marks[mark].add(
          indexOf(
            bare,
            fromSource(printable(name), () => inside(bare, mark, pointAt(cell))),
          ),
        );
  }
  const layout = joinRooms(rooms, options.game);
  const map = mapOf(layout, { ...options, game: { ...options.game, start: undefined } });
  const notes = new Map(
    rooms
      .flatMap(({ name, notes }) => notes.map((it) => [it, `${printable(name)}: ${it}`] as const))
      .reverse(),
  );
  const chance = parseLeastChance(options.chance ?? 0);
  return {
    map,
    chance,
    notes: [...[...notes.values()].reverse(), ...notesOnLinks(map, layout.placed)],
  };
}
