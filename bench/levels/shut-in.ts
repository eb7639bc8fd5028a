import type { Condition, Posture } from "../../src/levels/rules/action.js";
import { EMPTY, kindMeets } from "../../src/levels/rules/cell-kinds.js";
import { cellAt, isInside, type Point, settingOf } from "../../src/levels/rules/map.js";
import type { Puzzle } from "../../src/levels/rules/puzzle.js";
import { indexOf, shifted } from "../../src/levels/rules/state.js";

/**
 * Whether the outside is out of reach even under the delete relaxation, in which a smashed cell is
 * open and still whole. Such a map takes no search to settle. This uses nothing of the solver, so
 * that the maps that count stay the same when the solver changes.
 */
export function isShutIn({ map, actions }: Puzzle): boolean {
  const { kinds, posture } = settingOf(map);
  const smashed = new Set<number>();
  const places = new Map<string, readonly [Point, Posture]>([["start", [map.start, posture]]]);
  const holds = (feet: Point, condition: Condition): boolean => {
    const cell = shifted(feet, condition);
    const isSmashed = isInside(map, cell) && smashed.has(indexOf(map, cell));
    const meets = (kind: number): boolean => kindMeets(kinds, kind, condition.need);
    return meets(cellAt(map, cell)) || (isSmashed && meets(EMPTY));
  };
  for (let known = -1; known < smashed.size;) {
    known = smashed.size;
    for (const [feet, now] of places.values()) {
      for (const { from, to, move, conditions, smashes } of actions) {
        if (from !== now || !conditions.every((it) => holds(feet, it))) continue;
        const end = shifted(feet, move);
        if (!isInside(map, end)) return false;
        for (const offset of smashes) smashed.add(indexOf(map, shifted(feet, offset)));
        places.set(`${end.x} ${end.y} ${to}`, [end, to]);
      }
    }
  }
  return true;
}
