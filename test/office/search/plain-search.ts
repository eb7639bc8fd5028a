/** The reference: uniform-cost search with full memory and fractions. It shares no search code. */
import {
  applyAction,
  hasEscaped,
  indexOf,
  isFatal,
  legalActions,
  startState,
} from "../../../src/office/rules/state.js";

const keyOf = ({ feet, posture, smashed, taken }) =>
  JSON.stringify([feet, posture, [...smashed].sort(), [...taken].sort()]);

const isAtLeast = (a, b) => a.numerator * b.denominator >= b.numerator * a.denominator;

/**
 * Every best pair of effort and chance down to the least chance, by rising effort, and the cells
 * that the feet reach on the way. Undefined if that takes more than `mostNodes`.
 */
export function plainSearch({ map, actions, chance }, mostNodes = 3000) {
  const least = { numerator: BigInt(chance), denominator: 100n };
  const byEffort = new Map([[0, [{ state: startState(map), numerator: 1n, denominator: 1n }]]]);
  const safest = new Map();
  const points = [];
  const cells = new Set();
  let nodes = 0;
  while (byEffort.size > 0) {
    const effort = Math.min(...byEffort.keys());
    for (const node of byEffort.get(effort)) {
      const { state, numerator, denominator } = node;
      const out = hasEscaped(map, state);
      const key = out ? "out" : keyOf(state);
      if (!isAtLeast(node, least) || (safest.has(key) && isAtLeast(safest.get(key), node)))
        continue;
      if (++nodes > mostNodes) return undefined;
      safest.set(key, node);
      if (out) {
        if (points.at(-1)?.effort === effort) points.pop();
        points.push({ effort, numerator, denominator });
        continue;
      }
      cells.add(indexOf(map, state.feet));
      for (const action of legalActions(map, state, actions)) {
        if (!byEffort.has(effort + action.effort)) byEffort.set(effort + action.effort, []);
        byEffort.get(effort + action.effort).push({
          state: applyAction(map, state, action),
          numerator: numerator * BigInt(action.chance),
          denominator: denominator * 100n,
        });
      }
    }
    byEffort.delete(effort);
  }
  return { points, cells };
}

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
    if (hasEscaped(map, state) || actions.some((it) => isFatal(map, state, it))) safe.add(node);
    for (const action of legalActions(map, state, actions)) {
      const next = nodeOf(applyAction(map, state, action));
      next.into.push(node);
      node.out.push([next, action.effort]);
    }
  }
  for (const node of safe) for (const earlier of node.into) safe.add(earlier);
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
