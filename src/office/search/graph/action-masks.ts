import type { Action, Need, Posture } from "../../rules/action.js";
import { EMPTY, LADDER, SMASHABLE, SOLID } from "../../rules/map.js";

/** The kinds of cell that can meet each need, a smashable one either whole or smashed. */
const KINDS: Readonly<Record<Need, readonly number[]>> = {
  open: [EMPTY, LADDER, SMASHABLE],
  blocked: [SOLID, SMASHABLE],
  ladder: [LADDER],
  smashable: [SMASHABLE],
};

/** Up to 30 actions from one posture, as bit masks, so that a look at a cell tests them all. */
export interface Probes {
  /** For each bit, the index of its action. */
  readonly actions: readonly number[];
  /** The offsets that any of the actions looks at. */
  readonly dx: Int32Array;
  readonly dy: Int32Array;
  /** For each offset, four masks: the actions that each kind of cell there allows. */
  readonly allowed: Int32Array;
  /** For each offset, the actions that look at it. */
  readonly looking: Int32Array;
}

/** Masks of this many bits stay small integers in every engine. */
const GROUP = 30;

export function makeProbes(actions: readonly Action[], posture: Posture): Probes[] {
  const indices = [...actions.keys()].filter((index) => actions[index].from === posture);
  return Array.from({ length: Math.ceil(indices.length / GROUP) }, (_, group) =>
    makeGroup(actions, indices.slice(group * GROUP, (group + 1) * GROUP)),
  );
}

function makeGroup(actions: readonly Action[], indices: number[]): Probes {
  const offsets = new Map<string, { dx: number; dy: number; looking: number; allowed: number[] }>();
  indices.forEach((index, bit) => {
    for (const { dx, dy, need } of actions[index].conditions) {
      const key = `${dx},${dy}`;
      const offset = offsets.get(key) ?? { dx, dy, looking: 0, allowed: [-1, -1, -1, -1] };
      offsets.set(key, offset);
      offset.looking |= 1 << bit;
      for (let kind = 0; kind < 4; kind++) {
        if (!KINDS[need].includes(kind)) offset.allowed[kind] &= ~(1 << bit);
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
  };
}
