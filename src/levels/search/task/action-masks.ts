import type { Action, Offset } from "../../rules/action.js";
import { type CellKind, EMPTY, kindMayMeet, kindMeets, SMASHABLE } from "../../rules/cell-kinds.js";
import type { Memory } from "../stores/memory.js";
import { FALSE, type Mode, RAISES, TRUE } from "./literal.js";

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
  /** For each bit, the literal that its action has on a smashable cell at each such offset. */
  readonly cellModes: readonly (readonly (Offset & { readonly mode: Mode })[])[];
}

/** Masks of this many bits stay small integers in every engine. */
const GROUP = 30;

const known = new WeakMap<readonly Action[], WeakMap<readonly CellKind[], ActionMasks[][]>>();

/** An offset's numbers, its entry in the table of offsets, and its mode. */
const BYTES_PER_OFFSET = 110;

/** The groups for standing, then those for crouching. All maps of a game share them, and each is charged. */
export function masksFor(
  actions: readonly Action[],
  kinds: readonly CellKind[],
  memory: Memory,
): ActionMasks[][] {
  const charge = (offsets: number): void =>
    memory.charge(offsets * (BYTES_PER_OFFSET + 4 * kinds.length));
  const byKinds = known.get(actions) ?? new WeakMap<readonly CellKind[], ActionMasks[][]>();
  let masks = byKinds.get(kinds);
  for (const groups of masks ?? []) for (const { dx } of groups) charge(dx.length);
  masks ??= (["standing", "crouching"] as const).map((posture) => {
    const indices = [...actions.keys()].filter((index) => actions[index].from === posture);
    return Array.from({ length: Math.ceil(indices.length / GROUP) }, (_, group) =>
      makeGroup(actions, kinds, indices.slice(group * GROUP, (group + 1) * GROUP), charge),
    );
  });
  known.set(actions, byKinds.set(kinds, masks));
  return masks;
}

/** Differs for any two offsets of rules that are at most 1 MB long. */
function keyOf({ dx, dy }: Offset): number {
  return dy * 2 ** 22 + dx;
}

function makeGroup(
  actions: readonly Action[],
  kinds: readonly CellKind[],
  indices: number[],
  charge: (offsets: number) => void,
): ActionMasks {
  const offsets = new Map<number, number>();
  for (const index of indices) {
    for (const condition of actions[index].conditions) {
      if (offsets.has(keyOf(condition))) continue;
      charge(1);
      offsets.set(keyOf(condition), offsets.size);
    }
  }
  const [dx, dy, looking, depending] = [0, 0, 0, 0].map(() => new Int32Array(offsets.size));
  const allowed = new Int32Array(offsets.size * kinds.length).fill(-1);
  const cellModes = indices.map((index, bit) => {
    const smashed = new Set(actions[index].smashes.map(keyOf));
    const modes: ActionMasks["cellModes"][number][number][] = [];
    for (const condition of actions[index].conditions) {
      const { need } = condition;
      const offset = offsets.get(keyOf(condition)) ?? 0;
      dx[offset] = condition.dx;
      dy[offset] = condition.dy;
      looking[offset] |= 1 << bit;
      const mayBeOpen = kindMeets(kinds, EMPTY, need);
      if (kindMeets(kinds, SMASHABLE, need) !== mayBeOpen) {
        depending[offset] |= 1 << bit;
        const mode = smashed.has(keyOf(condition)) ? RAISES : mayBeOpen ? TRUE : FALSE;
        modes.push({ dx: condition.dx, dy: condition.dy, mode });
      }
      for (let kind = 0; kind < kinds.length; kind++) {
        if (!kindMayMeet(kinds, kind, need)) allowed[kinds.length * offset + kind] &= ~(1 << bit);
      }
    }
    return modes;
  });
  return { actions: indices, dx, dy, allowed, looking, depending, cellModes };
}
