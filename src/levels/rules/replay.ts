import type { Action, Spot } from "./action.js";
import { type LevelMap, settingOf } from "./map.js";
import {
  actionsAt,
  cellsSmashedBy,
  fixturesAfter,
  hasEscaped,
  obstacleTo,
  outcomeOf,
  startState,
  type State,
} from "./state.js";

export interface Replay {
  /** The state after the last legal action. */
  readonly state: State;
  /** How many actions were legal. */
  readonly steps: number;
  /** Whether every action was legal and the last one ended the plan. */
  readonly escapes: boolean;
}

/** Plays a plan as far as it is legal. */
export function replay(map: LevelMap, plan: readonly Action[]): Replay {
  return play(map, plan, (action) => [action]);
}

/** Plays a plan of names as far as it is legal. `onStep` gets the picture that allowed each step. */
export function replayNames(
  map: LevelMap,
  actions: readonly Action[],
  names: Iterable<string>,
  onStep?: (action: Action) => void,
): Replay & { readonly refused?: string } {
  const pictures = new Map<string, Action[]>(actions.map(({ name }) => [name, []]));
  for (const action of actions) pictures.get(action.name)?.push(action);
  const picturesOf = (name: string, feet: Spot): readonly Action[] =>
    map.setting?.platformer
      ? actionsAt(map, actions, feet).filter((it) => it.name === name)
      : (pictures.get(name) ?? []);
  return play(map, names, picturesOf, onStep);
}

/** `refused` is the first step that is not legal. */
function play<Step>(
  map: LevelMap,
  plan: Iterable<Step>,
  picturesOf: (step: Step, feet: Spot) => readonly Action[],
  onStep?: (action: Action) => void,
): Replay & { readonly refused?: Step } {
  // Two growing sets, where `applyAction` would copy one at every smash or coin of a long plan.
  const smashed = new Set<number>();
  const taken = new Set(startState(map).taken);
  let state: State = { ...startState(map), smashed, taken };
  const { coins } = settingOf(map);
  let steps = 0;
  for (const step of plan) {
    const action = picturesOf(step, state.feet).find((picture) => !obstacleTo(map, state, picture));
    if (!action) return { state, steps, escapes: false, refused: step };
    for (const cell of cellsSmashedBy(map, state, action)) smashed.add(cell);
    const { feet, touched } = outcomeOf(map, state, action);
    const fixtures = fixturesAfter(map, state, action, touched);
    state = { feet, posture: action.to, smashed, taken, fixtures };
    for (const cell of touched) if (coins.has(cell)) taken.add(cell);
    steps++;
    onStep?.(action);
  }
  return { state, steps, escapes: hasEscaped(map, state) };
}

export function effortOf(plan: readonly Action[]): number {
  return plan.reduce((sum, { effort }) => sum + effort, 0);
}
