import type { Action, Posture } from "../../rules/action.js";
import { type CellKind, EMPTY, kindMayMeet, kindMeets, SMASHABLE } from "../../rules/cell-kinds.js";

/**
 * A successor generator for up to 30 actions from one posture. Each action is a bit, so reading one
 * cell of the map tests that cell for all of them at once.
 */
export interface ActionMasks {
  /** For each bit, the index of its action. */
  readonly actions: readonly number[];
  /** The offsets that any of the actions looks at. */
  readonly dx: Int32Array;
  readonly dy: Int32Array;
  /** For each offset, and each kind of cell there, the actions that it allows. */
  readonly allowed: Int32Array;
  /** For each offset, the actions that look at it. */
  readonly looking: Int32Array;
  /** For each offset, the actions for which it matters whether a smashable cell there is whole. */
  readonly depending: Int32Array;
}

/** Masks of this many bits stay small integers in every engine. */
const GROUP = 30;

const known = new WeakMap<readonly Action[], WeakMap<readonly CellKind[], ActionMasks[][]>>();

/** The groups for standing, then those for crouching. All maps of a game share them. */
export function masksFor(actions: readonly Action[], kinds: readonly CellKind[]): ActionMasks[][] {
  const byKinds = known.get(actions) ?? new WeakMap<readonly CellKind[], ActionMasks[][]>();
  const masks = byKinds.get(kinds) ?? [
    makeGroups(actions, kinds, "standing"),
    makeGroups(actions, kinds, "crouching"),
  ];
  known.set(actions, byKinds.set(kinds, masks));
  return masks;
}

function makeGroups(
  actions: readonly Action[],
  kinds: readonly CellKind[],
  posture: Posture,
): ActionMasks[] {
  const indices = [...actions.keys()].filter((index) => actions[index].from === posture);
  return Array.from({ length: Math.ceil(indices.length / GROUP) }, (_, group) =>
    makeGroup(actions, kinds, indices.slice(group * GROUP, (group + 1) * GROUP)),
  );
}

function makeGroup(
  actions: readonly Action[],
  kinds: readonly CellKind[],
  indices: number[],
): ActionMasks {
  const offsets = new Map<
    string,
    Record<"dx" | "dy" | "looking" | "depending", number> & { allowed: number[] }
  >();
  indices.forEach((index, bit) => {
    for (const { dx, dy, need } of actions[index].conditions) {
      const key = `${dx},${dy}`;
      const offset = offsets.get(key) ?? {
        dx,
        dy,
        looking: 0,
        depending: 0,
        allowed: kinds.map(() => -1),
      };
      offsets.set(key, offset);
      offset.looking |= 1 << bit;
      if (kindMeets(kinds, SMASHABLE, need) !== kindMeets(kinds, EMPTY, need))
        offset.depending |= 1 << bit;
      for (let kind = 0; kind < kinds.length; kind++) {
        if (!kindMayMeet(kinds, kind, need)) offset.allowed[kind] &= ~(1 << bit);
      }
    }
  });
  const all = [...offsets.values()];
  return {
    actions: indices,
    dx: Int32Array.from(all, ({ dx }) => dx),
    dy: Int32Array.from(all, ({ dy }) => dy),
    allowed: Int32Array.from(all.flatMap(({ allowed }) => allowed)),
    looking: Int32Array.from(all, ({ looking }) => looking),
    depending: Int32Array.from(all, ({ depending }) => depending),
  };
}
