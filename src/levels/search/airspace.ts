/** Where a platformer's body gets between the places at which it stands. */
import type { Action } from "../rules/action.js";
import type { Platformer, Spot } from "../rules/map.js";
import type { Ledge, Ledges } from "../rules/platformer/ledges.js";
import { movesOf } from "../rules/platformer/moves.js";
import { feetRow, UNIT } from "../rules/platformer/terrain.js";
import { keyOf } from "../rules/platformer/physics.js";
import { skillsOf, type Trail } from "../rules/platformer/trail.js";
import type { Work } from "./work.js";

export function ledgesOf(ledges: Ledges, spots: Iterable<Spot>): Ledge[] {
  const all = Array.from(spots, (spot) => ledges.ledgeOf(spot));
  return [...new Map(all.map((it) => [keyOf(it), it])).values()];
}

/** False for a flight that needs a forbidden skill, or a way through a cell that never opens. */
export function mayBeFlown(
  actions: readonly Action[],
  shut: readonly number[],
): (trail: Trail) => boolean {
  const skills = new Set(actions.flatMap(({ isSkill, name }) => (isSkill ? name : [])));
  const barred = new Set(shut.map((cell) => 2 * cell + 1));
  return (trail) =>
    !trail.gates.some((it) => barred.has(it)) && skillsOf(trail).every((it) => skills.has(it));
}

/** Marks each cell that the body may touch from some places. Returns whether all the marks are sure. */
export function* markAirspace(
  platformer: Platformer,
  spots: readonly Spot[],
  isPossible: (trail: Trail) => boolean,
  cells: Uint8Array,
): Work<boolean> {
  const { ledges } = movesOf(platformer);
  const { terrain } = ledges;
  let isSure = !platformer.actions.some(({ needs }) => needs);
  for (const ledge of ledgesOf(ledges, spots)) {
    yield* ledges.endsFrom(ledge, ({ lo, hi, trail }, y) => {
      if (!isPossible(trail)) return;
      isSure &&= trail.gates.length === 0;
      for (let row = terrain.headRow(y); row <= feetRow(y); row++)
        for (let x = Math.floor(lo / UNIT); x * UNIT < hi + terrain.width; x++)
          if (terrain.has(x, row)) cells[terrain.cell(x, row)] = 1;
    });
  }
  return isSure;
}
