import { DEADLY, EMPTY } from "../../../rules/cell-kinds.js";
import { type LevelMap, settingOf, withEdges, withMarks } from "../../../rules/map.js";
import { mapFrom, type Puzzle } from "../../../rules/puzzle.js";
import { reach } from "../../heuristics/reach.js";
import { anyPlan } from "../../solver.js";
import type { Sets } from "../../states/sets.js";
import { OutOfMemory } from "../../stores/memory.js";
import type { LevelTask, View } from "../../task/level-task.js";
import { DEAD, END, type Task } from "../../task/task.js";
import { inTurns, until, type Work } from "../../work.js";
import type { CoinMasks } from "./coin-masks.js";
import { type Component, Components } from "./components.js";

/** Says whether the hero can still finish or die. */
export interface Oracle {
  /** The cells that it looks at. Without them it looks at all, and only then is `false` a proof. */
  readonly cells?: ReadonlySet<number>;
  isSafe(place: number, set: number, coinsLeft: bigint): Work<boolean>;
  /** Of some coins without which a state is safe, those that may be the reason. */
  coinsThatMatter(place: number, set: number, coins: bigint): bigint;
  /** Looks at some more cells, by default those that it lacked last. Returns whether any is new. */
  refine?(cells?: number[]): boolean;
}

/** The exact oracle. Only what needs a smash goes to the solver. */
export class Safety implements Oracle {
  private readonly components: Components;
  /** The solver's answers, by component and coins left. */
  private readonly solved = new Map<Component, Map<bigint, boolean>>();

  constructor(
    private readonly puzzle: Puzzle,
    private readonly task: LevelTask,
    private readonly sets: Sets,
    private readonly coins: CoinMasks,
  ) {
    this.components = new Components(task, sets, coins);
  }

  *isSafe(place: number, set: number, coinsLeft: bigint): Work<boolean> {
    const { components, task, sets, coins } = this;
    const component = components.known(place, set) ?? (yield* components.of(place, set));
    if (component.canDie || (yield* components.finishes(component, coinsLeft))) return true;
    if (!component.canSmash) return false;
    const left = coinsLeft & ~component.coins;
    const answers = this.solved.get(component) ?? new Map<bigint, boolean>();
    if (!answers.has(left)) {
      task.memory.charge(300 + coins.bytes);
      const variables = [...sets.list(set), ...coins.list(coins.all & ~left)];
      const isSafe =
        !(yield* isDoomed(task, place, variables)) &&
        (yield* this.solve(mapFrom(task.map, task.stateOf(place, variables))));
      this.solved.set(component, answers.set(left, isSafe));
    }
    return answers.get(left) === true;
  }

  coinsThatMatter(place: number, set: number, coins: bigint): bigint {
    return coins & ~(this.components.known(place, set)?.coinsAhead ?? 0n);
  }

  /** Searches side by side for any way to finish and any way to die. Without coins, one search covers both. */
  private *solve(map: LevelMap): Work<boolean> {
    const { task } = this;
    const mayDie = task.firstInto(DEAD) >= 0;
    const questions: [LevelMap, View][] = [];
    if (task.view.death === undefined) questions.push([map, {}]);
    else if (settingOf(map).coins.size === 0) questions.push([map, { death: END }]);
    else questions.push([harmless(map), {}]);
    if (mayDie && questions[0][0] !== map) questions.push([endless(map), { death: END }]);
    const memoryBytes = task.memory.spare / questions.length;
    const { actions } = this.puzzle;
    const outcomes: (boolean | OutOfMemory)[] = [];
    function* ask([level, view]: [LevelMap, View]): Work {
      try {
        const plan = yield* anyPlan({ map: level, actions, chance: 0 }, { memoryBytes, view });
        outcomes.push(plan !== undefined);
      } catch (error) {
        if (!(error instanceof OutOfMemory)) throw error;
        outcomes.push(error);
      }
    }
    const turns = questions.map((question) => ({ work: ask(question), share: () => 1 }));
    yield* until(() => outcomes.includes(true), inTurns(turns));
    if (outcomes.includes(true)) return true;
    if (outcomes.some((outcome) => outcome !== false)) throw new OutOfMemory();
    return false;
  }
}

/** Whether the hero can neither finish nor die, even under the delete relaxation. */
export function isDoomed(task: Task, place: number, variables: readonly number[]): Work<boolean> {
  return task.memory.lend(function* (memory) {
    const { facts } = yield* reach(task, memory, place, variables);
    return facts[DEAD] === 0 && [END, ...task.goals].some((fact) => facts[fact] === 0);
  });
}

/**
 * A level with nothing deadly. A plan for it finishes the real level or dies in it, so it also covers
 * the death on the way over an exit, which is open only after the last coin.
 */
function harmless(map: LevelMap): LevelMap {
  const cells = map.cells.map((kind) => (kind === DEADLY ? EMPTY : kind));
  return { ...map, cells, setting: withEdges(settingOf(map), "deadly", "open") };
}

/** A level that cannot be finished. */
function endless(map: LevelMap): LevelMap {
  const none = { goals: new Set<number>(), coins: new Set<number>() };
  return { ...map, setting: withMarks(withEdges(settingOf(map), "exit", "open"), none) };
}
