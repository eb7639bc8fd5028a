import { mapFrom, type Puzzle } from "../../rules/puzzle.js";
import type { States } from "../forward/states.js";
import { death, LevelEnd } from "../graph/objective.js";
import { createSolver } from "../solver.js";
import { OutOfMemory } from "../stores/memory.js";
import { SLICE, type Task } from "../task.js";
import { Components } from "./components.js";
import type { Hazards } from "./hazards.js";

/** Decides whether the hero can still finish or die. Only what needs a smash goes to the solver. */
export class Safety {
  readonly components: Components;
  /** The solver's answers, by component and coins left. */
  private readonly solved = new Map<object, Map<bigint, boolean>>();
  private readonly mayDie: boolean;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly level: Hazards,
    private readonly states: States,
  ) {
    this.components = new Components(level, states);
    this.mayDie = [...level.lastEdges()].some((edge) => level.kills(edge));
  }

  *isSafe(state: number, coinsLeft: bigint): Task<boolean> {
    const { components, level } = this;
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

  /** Searches side by side for any way to finish and any way to die. */
  private *solve(state: number, left: bigint): Task<boolean> {
    const { level, states } = this;
    const { graph } = level;
    const place = states.place(state);
    const map = mapFrom(graph.map, {
      feet: { x: graph.x(place), y: graph.y(place) },
      posture: graph.posture(place),
      smashed: new Set(states.smashed(state).map((cell) => graph.cellIndex(cell))),
      taken: new Set(level.coins.filter((_, bit) => ((left >> BigInt(bit)) & 1n) === 0n)),
    });
    const rest = { map, actions: this.puzzle.actions, chance: 0 };
    // With no coin left, one search covers both.
    const either = new LevelEnd(map, true);
    const objectives = left === 0n ? [either] : this.mayDie ? [undefined, death(map)] : [undefined];
    const memoryBytes = graph.memory.spare / objectives.length;
    let searches = objectives.map((objective) => createSolver(rest, { memoryBytes, objective }));
    let isProven = left === 0n || !level.hasDeathAfterLastCoin();
    while (searches.length > 0) {
      const results = searches.map((search) => search.advance(SLICE));
      yield SLICE * searches.length;
      if (results.some(({ plan }) => plan !== null)) return true;
      isProven &&= results.every(({ status }) => status !== "unknown");
      searches = searches.filter((_, at) => results[at].status === "searching");
    }
    // Like a lack of memory, this leaves the level undecided.
    if (!isProven) throw new OutOfMemory();
    return false;
  }
}
