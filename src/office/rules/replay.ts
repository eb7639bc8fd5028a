import type { Action } from "./action.js";
import type { OfficeMap } from "./map.js";
import {
  cellsSmashedBy,
  hasEscaped,
  type Obstacle,
  obstacleTo,
  shifted,
  startState,
  type State,
} from "./state.js";

export interface Replay {
  /** The state after the last legal action. */
  readonly state: State;
  /** How many actions were legal. */
  readonly steps: number;
  /** What forbids the next action, if the plan has one. */
  readonly obstacle?: Obstacle;
  /** Whether every action was legal and the last one led outside. */
  readonly escapes: boolean;
}

/** Plays a plan as far as it is legal. */
export function replay(map: OfficeMap, plan: readonly Action[]): Replay {
  // One growing set, where `applyAction` would copy it at every smash of a long plan.
  const smashed = new Set<number>();
  let state: State = { ...startState(map), smashed };
  for (const [steps, action] of plan.entries()) {
    const obstacle = obstacleTo(map, state, action);
    if (obstacle) return { state, steps, obstacle, escapes: false };
    for (const cell of cellsSmashedBy(map, state, action)) smashed.add(cell);
    state = { feet: shifted(state.feet, action.move), posture: action.to, smashed };
  }
  return { state, steps: plan.length, escapes: hasEscaped(map, state) };
}

export function effortOf(plan: readonly Action[]): number {
  return plan.reduce((sum, { effort }) => sum + effort, 0);
}
