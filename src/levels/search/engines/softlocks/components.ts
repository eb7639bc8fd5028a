import type { Sets } from "../../states/sets.js";
import { States } from "../../states/states.js";
import { DEAD, END, START, type Task } from "../../task/task.js";
import type { Trait } from "../../task/traits.js";
import { SLICE, type Work } from "../../work.js";
import type { CoinMasks } from "./coin-masks.js";

/** States that all lead to each other without smashing anything. Sets of coins are bit masks. */
export interface Component {
  readonly successors: readonly Component[];
  /** The coins in it, and those in it or in any component that it leads to. */
  readonly coins: bigint;
  readonly coinsAhead: bigint;
  /** Whether it, or a component that it leads to, has a way to die, to end the plan, or to smash. */
  readonly canDie: boolean;
  readonly canEnd: boolean;
  readonly canSmash: boolean;
  /** For each set of coins left that has been asked about, whether the plan can be finished. */
  finishes?: Map<bigint, boolean>;
}

/** About what a component, or an entry of its `finishes`, takes on the heap without its masks. */
const OBJECT_BYTES = 200;

interface Visit {
  readonly state: number;
  edge: number;
}

/** The strongly connected components of the states, found as they are asked for, by Tarjan's algorithm. */
export class Components {
  /** An edge that changes a variable is taken to leave its component for good. */
  static readonly ASSUMES: readonly Trait[] = ["monotone", "inert goals"];

  private readonly states: States;
  private readonly byState: (Component | undefined)[] = [];
  /** Two numbers a state: its place in the order of visits, and its low link. 0 is not visited. */
  private links: Int32Array;
  private visits = 0;

  constructor(
    private readonly task: Task,
    private readonly sets: Sets,
    private readonly coins: CoinMasks,
  ) {
    this.states = new States(task.memory);
    this.links = task.memory.ints(64);
  }

  known(place: number, set: number): Component | undefined {
    return this.byState[this.states.find(place, set, 0)];
  }

  *of(place: number, set: number): Work<Component> {
    const { task, states } = this;
    const path: Visit[] = [];
    const unplaced: number[] = [];
    const visit = (state: number): void => {
      if (2 * states.count > this.links.length)
        this.links = task.memory.grow(this.links, 2 * states.count);
      this.links[2 * state] = this.links[2 * state + 1] = ++this.visits;
      unplaced.push(state);
      path.push({ state, edge: task.firstEdge(states.place(state)) });
    };
    visit(states.find(place, set, 0));
    for (let steps = 1; ; steps++) {
      if (steps % (2 * SLICE) === 0) yield SLICE;
      const top = path[path.length - 1];
      const { state } = top;
      const { links } = this;
      if (top.edge < task.expand(states.place(state))) {
        const next = this.quietStep(state, top.edge++);
        if (next < 0 || this.byState[next]) continue;
        if (links[2 * next] > 0)
          links[2 * state + 1] = Math.min(links[2 * state + 1], links[2 * next]);
        else visit(next);
        continue;
      }
      path.pop();
      if (links[2 * state + 1] === links[2 * state]) {
        const component = yield* this.close(unplaced.splice(unplaced.lastIndexOf(state)));
        if (path.length === 0) return component;
      } else {
        const parent = 2 * path[path.length - 1].state + 1;
        links[parent] = Math.min(links[parent], links[2 * state + 1]);
      }
    }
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
        found = enter(top.component.successors[top.next++], top.left);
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
  private *close(members: readonly number[]): Work<Component> {
    const { task, states, byState } = this;
    const successors = new Set<Component>();
    let [coins, canDie, canEnd, canSmash] = [0n, false, false, false];
    for (const [index, state] of members.entries()) {
      if (index % SLICE === SLICE - 1) yield SLICE;
      const place = states.place(state);
      coins |= this.coins.at(place);
      for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++) {
        const next = this.quietStep(state, edge);
        const successor = next < 0 ? undefined : byState[next];
        if (successor) successors.add(successor);
        if (next >= 0 || this.sets.after(states.set(state), task, edge) < 0) continue;
        if (task.target(edge) === DEAD) canDie = true;
        else if (task.target(edge) === END) canEnd = true;
        else canSmash = true;
      }
    }
    let coinsAhead = coins;
    for (const successor of successors) {
      coinsAhead |= successor.coinsAhead;
      canDie ||= successor.canDie;
      canEnd ||= successor.canEnd;
      canSmash ||= successor.canSmash;
    }
    task.memory.charge(OBJECT_BYTES + this.coins.bytes + 16 * (members.length + successors.size));
    const component = { successors: [...successors], coins, coinsAhead, canDie, canEnd, canSmash };
    while (byState.length < states.count) byState.push(undefined);
    for (const state of members) byState[state] = component;
    return component;
  }
}
