import type { Sets } from "../../states/sets.js";
import { States } from "../../states/states.js";
import { DEAD, END, START, type Task } from "../../task/task.js";
import type { Trait } from "../../task/traits.js";
import { SLICE, type Work } from "../../work.js";
import { Tarjan } from "../tarjan.js";
import type { CoinMasks } from "./coin-masks.js";

/** States that all lead to each other without smashing anything. Sets of coins are bit masks. */
export interface Component {
  /** The components that it leads straight to, each with the coins that an edge there takes. */
  readonly successors: readonly { readonly component: Component; readonly coins: bigint }[];
  /** The coins that the edges within it take, and all that can be taken from it on. */
  readonly coins: bigint;
  readonly coinsAhead: bigint;
  /** Whether it, or a component that it leads to, has a way to die, to end the plan, or to smash. */
  readonly canDie: boolean;
  readonly canEnd: boolean;
  readonly canSmash: boolean;
  /** For each set of coins left that has been asked about, whether the plan can be finished. */
  finishes?: Map<bigint, boolean>;
}

/** Where an edge to the end leads. */
const ENDED: Component = {
  successors: [],
  coins: 0n,
  coinsAhead: 0n,
  canDie: false,
  canEnd: true,
  canSmash: false,
};

/** About what a component, or an entry of its `finishes`, takes on the heap without its masks. */
const OBJECT_BYTES = 200;

/** The strongly connected components of the states, found as they are asked for. */
export class Components {
  /** An edge that changes a variable is taken to leave its component for good. */
  static readonly ASSUMES: readonly Trait[] = ["monotone", "inert goals"];

  private readonly states: States;
  private readonly byState: (Component | undefined)[] = [];
  private readonly tarjan: Tarjan;

  constructor(
    private readonly task: Task,
    private readonly sets: Sets,
    private readonly coins: CoinMasks,
  ) {
    this.states = new States(task.memory);
    this.tarjan = new Tarjan(task, task.memory, {
      place: (state) => this.states.place(state),
      step: (state, edge) => this.quietStep(state, edge),
      close: (members) => this.close(members),
    });
  }

  known(place: number, set: number): Component | undefined {
    return this.byState[this.states.find(place, set, 0)];
  }

  *of(place: number, set: number): Work<Component> {
    const state = this.states.find(place, set, 0);
    yield* this.tarjan.from(state);
    return this.byState[state] as Component;
  }

  /**
   * Whether the hero can take the coins that are left and end the plan, without smashing. It is a
   * depth-first search of the components, which drops any from which a coin is out of reach.
   */
  *finishes(root: Component, coinsLeft: bigint): Work<boolean> {
    const path: { component: Component; left: bigint; next: number }[] = [];
    const enter = (component: Component, before: bigint): boolean => {
      if (!component.canEnd || (before & component.coinsAhead) !== before) return false;
      const left = before & ~component.coins;
      const known = left === 0n || component.finishes?.get(left);
      if (known === undefined) path.push({ component, left, next: 0 });
      return known ?? false;
    };
    let found = enter(root, coinsLeft);
    for (let steps = 1; path.length > 0; steps++) {
      if (steps % SLICE === 0) yield SLICE;
      const top = path[path.length - 1];
      if (!found && top.next < top.component.successors.length) {
        const { component, coins } = top.component.successors[top.next++];
        found = enter(component, top.left & ~coins);
      } else {
        this.remember(top.component, top.left, found);
        path.pop();
      }
    }
    return found;
  }

  private remember(component: Component, left: bigint, finishes: boolean): void {
    this.task.memory.charge(OBJECT_BYTES + this.coins.bytes);
    (component.finishes ??= new Map()).set(left, finishes);
  }

  /** The state after an edge that neither smashes nor ends the plan, or -1. */
  private quietStep(state: number, edge: number): number {
    const { task, states } = this;
    const set = states.set(state);
    if (task.target(edge) < START || task.actions[task.action(edge)].smashes.length > 0) return -1;
    return this.sets.after(set, task, edge) < 0 ? -1 : states.find(task.target(edge), set, 0);
  }

  /** Makes a component of some states. All that they lead to are in components already. */
  private *close(members: readonly number[]): Work {
    const { task, states, byState } = this;
    const arrivals = new Map<Component, Set<bigint>>();
    let [coins, canDie, canEnd, canSmash] = [0n, false, false, false];
    for (const [index, state] of members.entries()) {
      if (index % SLICE === SLICE - 1) yield SLICE;
      const place = states.place(state);
      for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++) {
        const next = this.quietStep(state, edge);
        if (next < 0 && this.sets.after(states.set(state), task, edge) < 0) continue;
        const target = task.target(edge);
        if (target === DEAD) canDie = true;
        else if (next < 0 && target !== END) canSmash = true;
        else {
          const [later, taken] = [next < 0 ? ENDED : byState[next], this.coins.takenBy(edge)];
          if (later) arrivals.set(later, (arrivals.get(later) ?? new Set<bigint>()).add(taken));
          else if (taken !== 0n) coins |= taken;
        }
      }
    }
    const successors = [...arrivals].flatMap(([component, masks]) =>
      Array.from(masks, (taken) => ({ component, coins: taken })),
    );
    let coinsAhead = coins;
    for (const { component, coins: taken } of successors) {
      coinsAhead |= taken | component.coinsAhead;
      canDie ||= component.canDie;
      canEnd ||= component.canEnd;
      canSmash ||= component.canSmash;
    }
    const bytes = (1 + successors.length) * (48 + this.coins.bytes) + 16 * members.length;
    task.memory.charge(OBJECT_BYTES + bytes);
    const component = { successors, coins, coinsAhead, canDie, canEnd, canSmash };
    while (byState.length < states.count) byState.push(undefined);
    for (const state of members) byState[state] = component;
  }
}
