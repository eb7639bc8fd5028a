import type { Condition } from "../../rules/action.js";
import { DEADLY, EMPTY } from "../../rules/cell-kinds.js";
import { type OfficeMap, settingOf, withEdges } from "../../rules/map.js";
import { mapFrom, type Puzzle } from "../../rules/puzzle.js";
import { stands, type State, supportsOf } from "../../rules/state.js";
import type { States } from "../forward/states.js";
import { death, LevelEnd, type Objective } from "../graph/objective.js";
import { createSolver } from "../solver.js";
import { OutOfMemory } from "../stores/memory.js";
import { SLICE, type Task } from "../task.js";
import { Components } from "./components.js";
import type { Hazards } from "./hazards.js";

/**
 * Decides whether the hero can still finish or die. Where death is no way out, a hero in the air is not
 * judged. Only what needs a smash goes to the solver.
 */
export class Safety {
  readonly components: Components;
  /** The solver's answers, by component and coins left. */
  private readonly solved = new Map<object, Map<bigint, boolean>>();
  private readonly hasDeath: boolean;
  private readonly supports: readonly Condition[];

  constructor(
    private readonly puzzle: Puzzle,
    private readonly level: Hazards,
    private readonly states: States,
  ) {
    this.components = new Components(level, states);
    this.supports = supportsOf(puzzle.map, puzzle.actions);
    this.hasDeath = [...level.lastEdges()].some((edge) => level.kills(edge));
  }

  *isSafe(state: number, coinsLeft: bigint): Task<boolean> {
    const { components, level } = this;
    if (!level.mayDie && !stands(level.graph.map, this.plain(state), this.supports)) return true;
    const component = components.known(state) ?? (yield* components.of(state));
    if (component.canDie || (yield* components.finishes(component, coinsLeft))) return true;
    if (!component.canSmash) return false;
    const left = coinsLeft & ~component.coins;
    const answers = this.solved.get(component) ?? new Map<bigint, boolean>();
    const isSafe = answers.get(left) ?? (yield* this.solve(state, left));
    if (!answers.has(left)) level.graph.memory.charge(300 + level.maskBytes);
    this.solved.set(component, answers.set(left, isSafe));
    return isSafe;
  }

  /** A state as the rules have it, with no coin taken. */
  private plain(state: number): State {
    const { graph } = this.level;
    const place = this.states.place(state);
    return {
      feet: { x: graph.x(place), y: graph.y(place) },
      posture: graph.posture(place),
      smashed: new Set(this.states.smashed(state).map((cell) => graph.cellIndex(cell))),
      taken: new Set(),
    };
  }

  /** Searches side by side for any way to finish and any way to die. */
  private *solve(state: number, left: bigint): Task<boolean> {
    const { level } = this;
    const { graph } = level;
    const taken = new Set(level.coins.filter((_, bit) => ((left >> BigInt(bit)) & 1n) === 0n));
    const map = mapFrom(graph.map, { ...this.plain(state), taken });
    const questions: { map: OfficeMap; objective?: Objective }[] =
      left === 0n
        ? [{ map, objective: new LevelEnd(map, level.mayDie) }]
        : [{ map: level.mayDie ? harmless(map) : map }];
    if (left !== 0n && this.hasDeath) questions.push({ map, objective: death(map) });
    const memoryBytes = graph.memory.spare / questions.length;
    let searches = questions.map(({ map, objective }) =>
      createSolver({ map, actions: this.puzzle.actions, chance: 0 }, { memoryBytes, objective }),
    );
    let isProven = true;
    while (searches.length > 0) {
      const results = searches.map((search) => search.advance(SLICE));
      yield SLICE * searches.length;
      if (results.some(({ plan }) => plan !== null)) return true;
      isProven &&= results.every(({ status }) => status !== "unknown");
      searches = searches.filter((_, at) => results[at].status === "searching");
    }
    if (!isProven) throw new OutOfMemory();
    return false;
  }
}

/**
 * A level with nothing deadly. A plan for it finishes the real level or dies in it, so it also covers
 * the death on the way over an exit, which is open only after the last coin.
 */
function harmless(map: OfficeMap): OfficeMap {
  const setting = settingOf(map);
  const cells = map.cells.map((kind) => (kind === DEADLY ? EMPTY : kind));
  return { ...map, cells, setting: withEdges(setting, "deadly", "open") };
}
