/** The references, which share no code with the search. */
import { keyOf } from "../../../src/levels/fuzz/plain-search.js";
import { edgeAt, settingOf } from "../../../src/levels/rules/map.js";
import { DEADLY, EMPTY, kindMeets } from "../../../src/levels/rules/cell-kinds.js";
import {
  actionsAt,
  applyAction,
  cellNow,
  hasEscaped,
  indexOf,
  legalActions,
  obstacleTo,
  shifted,
  stands,
  startState,
  supportsOf,
} from "../../../src/levels/rules/state.js";

export { plainSearch } from "../../../src/levels/fuzz/plain-search.js";

/**
 * The effort of the cheapest softlock or null, and the cells of all softlocks, from the whole graph
 * of states. Undefined if there are more than `mostStates`.
 */
export function plainSoftlocks({ map, actions }, mostStates = 1500) {
  const nodes = new Map();
  const nodeOf = (state) => {
    const key = keyOf(state);
    if (!nodes.has(key)) nodes.set(key, { state, effort: Infinity, into: [], out: [] });
    return nodes.get(key);
  };
  const start = Object.assign(nodeOf(startState(map)), { effort: 0 });
  const safe = new Set();
  for (const node of nodes.values()) {
    if (nodes.size > mostStates) return undefined;
    const { state } = node;
    if (
      hasEscaped(map, state) ||
      actionsAt(map, actions, state.feet).some((it) => isFatal(map, state, it))
    )
      safe.add(node);
    for (const action of legalActions(map, state, actions)) {
      const next = nodeOf(applyAction(map, state, action));
      next.into.push(node);
      node.out.push([next, action.effort]);
    }
  }
  const finishing = new Set([...safe].filter(({ state }) => hasEscaped(map, state)));
  for (const set of [safe, finishing])
    for (const node of set) for (const earlier of node.into) set.add(earlier);
  const supports = supportsOf(map, actions);
  for (const node of map.setting.softlocks === "strict" ? safe : [])
    if (!finishing.has(node) && stands(map, node.state, supports)) safe.delete(node);
  const changed = new Set([start]);
  for (const node of changed) {
    changed.delete(node);
    for (const [next, effort] of node.out) {
      if (node.effort + effort < next.effort)
        changed.add(Object.assign(next, { effort: node.effort + effort }));
    }
  }
  const stuck = [...nodes.values()].filter((node) => !safe.has(node));
  return {
    effort: stuck.length === 0 ? null : Math.min(...stuck.map(({ effort }) => effort)),
    cells: new Set(stuck.map(({ state }) => indexOf(map, state.feet))),
    isStuck: (state) => !safe.has(nodes.get(keyOf(state))),
  };
}

/** Whether an action is illegal, and would be legal if deadly cells were empty. */
function isFatal(map, state, action) {
  if (!obstacleTo(map, state, action) || hasEscaped(map, state)) return false;
  if (action.flight) return obstacleTo(map, state, action).kind === "death";
  if (state.feet.perch) return false;
  const isMet = (it) => {
    const kind = cellNow(map, state, shifted(state.feet, it));
    return kindMeets(settingOf(map).kinds, kind === DEADLY ? EMPTY : kind, it.need);
  };
  if (state.posture !== action.from || !action.conditions.every(isMet)) return false;
  const obstacle = obstacleTo(map, state, { ...action, conditions: [] });
  if (!obstacle) return true;
  return obstacle.kind === "edge" && edgeAt(map, obstacle.cell, state.feet) === "deadly";
}
