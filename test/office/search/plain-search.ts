/** The reference: uniform-cost search with full memory and fractions. It shares no search code. */
import {
  applyAction,
  hasEscaped,
  indexOf,
  legalActions,
  startState,
} from "../../../src/office/rules/state.js";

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
      const key = out
        ? "out"
        : JSON.stringify([state.feet, state.posture, [...state.smashed].sort()]);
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
