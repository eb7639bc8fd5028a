/** A reference for walled levels with too much to smash for plain search. It shares no code with the solver. */
import { EMPTY, kindMeets, SMASHABLE } from "../../../src/levels/rules/cell-kinds.js";
import { cellAt, isInside } from "../../../src/levels/rules/map.js";
import { coinsTouched, indexOf, shifted } from "../../../src/levels/rules/state.js";

/**
 * Uniform-cost search for a plan of less effort than `below`, which keeps only `width` sets of
 * smashed cells for each place and set of coins. If it never had to drop one, it `isExact`.
 * `cells` are those that the feet were in.
 */
export function beamSearch({ map, actions }, below, width) {
  const { goals, coins, posture } = map.setting;
  const all = 2 ** coins.size - 1;
  const placeAt = placesOf(map, actions);
  const start = placeAt(map.start, posture);
  const byEffort = [[{ place: start, taken: start.coins, low: 0, high: 0 }]];
  const cells = new Set();
  let isExact = true;
  for (let effort = 0; effort < Math.min(below, byEffort.length); effort++) {
    for (const node of byEffort[effort] ?? []) {
      const { place, taken, low, high } = node;
      if (taken === all && goals.has(place.cell)) return { plan: planTo(node), isExact, cells };
      const kept = (place.kept[taken] ??= []);
      if (kept.some((it) => it.low === low && it.high === high)) continue;
      if (kept.length === width) {
        isExact = false;
        continue;
      }
      if (goals.size > 0 && isDeadEnd(node, all, goals)) continue;
      kept.push(node);
      cells.add(place.cell);
      for (const { action, to, read, open, smashed } of (place.steps ??= place.ground())) {
        if ((low & read[0]) !== open[0] || (high & read[1]) !== open[1]) continue;
        (byEffort[effort + action.effort] ??= []).push({
          place: to,
          taken: taken | to.coins,
          low: low | smashed[0],
          high: high | smashed[1],
          action,
          parent: node,
        });
      }
    }
  }
  return { plan: null, isExact, cells };
}

/** Whether a coin or the goal is out of reach, even if every cell that must be open were open. */
function isDeadEnd(node, all, goals) {
  const places = [node.place];
  let [taken, hasGoal] = [node.taken, false];
  for (const place of places) {
    taken |= place.coins;
    hasGoal ||= goals.has(place.cell);
    if (hasGoal && taken === all) return false;
    for (const { to, read, open } of (place.steps ??= place.ground())) {
      if (to.seenBy === node || node.low & read[0] & ~open[0] || node.high & read[1] & ~open[1])
        continue;
      to.seenBy = node;
      places.push(to);
    }
  }
  return true;
}

function planTo({ action, parent }) {
  return parent ? [...planTo(parent), action] : [];
}

/** A set of smashable cells is two words of 31 bits. */
function placesOf(map, actions) {
  const { kinds, coins } = map.setting;
  const smashable = [...map.cells.keys()].filter((cell) => map.cells[cell] === SMASHABLE);
  if (smashable.length > 62) throw new Error("too many smashable cells");
  const add = (words, point) => {
    const bit = smashable.indexOf(indexOf(map, point));
    words[Math.floor(bit / 31)] |= 1 << (bit % 31);
  };
  const stepFrom = (feet, action) => {
    const [read, open, smashed] = [0, 0, 0].map(() => [0, 0]);
    for (const condition of action.conditions) {
      const point = shifted(feet, condition);
      const kind = cellAt(map, point);
      const asItIs = kindMeets(kinds, kind, condition.need);
      const onceSmashed = kind === SMASHABLE ? kindMeets(kinds, EMPTY, condition.need) : asItIs;
      if (!asItIs && !onceSmashed) return [];
      if (asItIs !== onceSmashed) add(read, point);
      if (!asItIs) add(open, point);
    }
    for (const offset of action.smashes) add(smashed, shifted(feet, offset));
    const end = shifted(feet, action.move);
    if (!isInside(map, end)) return [];
    return [{ action, to: placeAt(end, action.to), read, open, smashed }];
  };
  const places = new Map();
  const placeAt = (feet, posture) => {
    const key = `${feet.x} ${feet.y} ${posture}`;
    if (places.has(key)) return places.get(key);
    const touched = coinsTouched(map, { feet, posture });
    const place = {
      cell: indexOf(map, feet),
      coins: touched.reduce((mask, cell) => mask | (1 << [...coins].indexOf(cell)), 0),
      kept: [],
      seenBy: undefined,
      steps: undefined,
      ground: () => actions.flatMap((it) => (it.from === posture ? stepFrom(feet, it) : [])),
    };
    places.set(key, place);
    return place;
  };
  return placeAt;
}
