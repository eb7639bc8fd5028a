/** Grounds a level: its actions become edges, and its smashable cells and coins variables. */
import type { Action, Posture } from "../../rules/action.js";
import { type CellKind, DEADLY, EMPTY, SMASHABLE } from "../../rules/cell-kinds.js";
import { cellAt, edgeAt, isInside, type Point, settingOf } from "../../rules/map.js";
import type { Puzzle } from "../../rules/puzzle.js";
import { coinsTouched, pointOf, startState, type State } from "../../rules/state.js";
import type { Memory } from "../stores/memory.js";
import { type ActionMasks, masksFor } from "./action-masks.js";
import { literalOf, TAKES } from "./literal.js";
import { CELL_LAYER, COIN_LAYER, type DEAD, END, START, Task } from "./task.js";
import { COIN, SMASHABLE_CELL, type Trait, traitsOf } from "./traits.js";

/** Another question about a level than how to finish it. For another start, see `mapFrom`. */
export interface View {
  /**
   * Cells to touch in this order, in place of all coins; with fewer than two, the level's end follows.
   * They are no variables: each place has a copy for each stage, which is how many have been touched.
   */
  readonly waypoints?: readonly number[];
  /** Where an action that kills leads. By default it is no edge. */
  readonly death?: typeof END | typeof DEAD;
  /** Traits to do without, for testing that no answer depends on them. */
  readonly denied?: readonly Trait[];
}

/** Ends a level with coins, at a goal or at what may be the last coin. It is no step of a plan. */
export const FINISH: Action = {
  name: "finish",
  effort: 0,
  chance: 100,
  from: "standing",
  to: "standing",
  move: { dx: 0, dy: 0 },
  conditions: [],
  smashes: [],
};

/** In place of a stage: the edge ends the plan, or does not exist. */
const ENDS = -1;
const BARRED = -2;

export class LevelTask extends Task {
  readonly actions: readonly Action[];
  readonly goals: number[] = [];
  protected readonly traits: readonly Trait[];
  /** The variable of each cell that has a coin. */
  private readonly coins = new Map<number, number>();
  /** The place or smashable cell at each cell and layer, or 0. */
  private readonly factAt: Int32Array;
  private readonly layers: number;
  private readonly kinds: readonly CellKind[];
  private readonly masks: ActionMasks[][];
  /** For each group of masks, the actions whose own chance is not already below P. */
  private readonly usable: number[][];
  private readonly waypoints: readonly number[];
  /** The cells that end the plan in the last stage, unless any does. */
  private readonly ends?: ReadonlySet<number>;
  private readonly endsAnywhere: boolean;
  /** The last action from the place in hand that needs no variable. Its other pictures need no edge, unless they kill. */
  private unconditional?: Action;

  constructor(
    { map, actions, chance }: Puzzle,
    memory: Memory,
    readonly view: View = {},
  ) {
    super(map, memory);
    const { kinds, posture, coins, goals, endsWithLastCoin } = settingOf(map);
    const { waypoints, denied = [] } = view;
    this.waypoints = waypoints ?? [];
    this.layers = 2 * this.waypoints.length + 3;
    this.factAt = memory.ints(this.layers * map.cells.length);
    this.kinds = kinds;
    this.masks = masksFor(actions, kinds, memory);
    const usable = (mask: number, action: number, bit: number): number =>
      actions[action].chance >= chance ? mask | (1 << bit) : mask;
    this.usable = this.masks.map((groups) => groups.map((it) => it.actions.reduce(usable, 0)));
    this.placeAt(map.start, posture);
    const { taken } = startState(map);
    for (const cell of waypoints ? [] : coins) {
      if (taken.has(cell)) continue;
      const { x, y } = pointOf(map, cell);
      this.coins.set(cell, this.factCount);
      this.goals.push(this.addFact(x, y, COIN_LAYER));
    }
    const hasCoins = this.goals.length > 0;
    this.actions = hasCoins ? [...actions, FINISH] : actions;
    this.ends = hasCoins || goals.size === 0 ? undefined : goals;
    this.endsAnywhere = waypoints !== undefined && (waypoints.length > 1 || endsWithLastCoin);
    const traits = traitsOf(hasCoins ? [SMASHABLE_CELL, COIN] : [SMASHABLE_CELL]);
    this.traits = traits.filter((trait) => !denied.includes(trait));
  }

  placeAt({ x, y }: Point, posture: Posture): number {
    return this.factFor(x, y, posture === "standing" ? 0 : 1);
  }

  /** The coins that the hero takes by being at a place. */
  coinsAt(place: number): number[] {
    if (this.coins.size === 0 || place < START) return [];
    const body = { feet: this.point(place), posture: this.posture(place) };
    return coinsTouched(this.map, body).flatMap((cell) => this.coins.get(cell) ?? []);
  }

  /** The variables that are true in a state of the rules. */
  variablesOf({ smashed, taken }: State): number[] {
    const cells = Array.from(smashed, (cell) => this.factAt[this.layers * cell]);
    return [...cells, ...[...taken].flatMap((cell) => this.coins.get(cell) ?? [])];
  }

  /** The state of the rules in which the hero is at a place, and just these variables are true. */
  stateOf(place: number, variables: readonly number[]): State {
    const cellsIn = (layer: number): number[] =>
      variables.filter((it) => this.layer(it) === layer).map((it) => this.cellIndex(it));
    return {
      feet: this.point(place),
      posture: this.posture(place),
      smashed: new Set(cellsIn(CELL_LAYER)),
      taken: new Set([...startState(this.map).taken, ...cellsIn(COIN_LAYER)]),
    };
  }

  protected ground(place: number): void {
    const posture = this.layer(place) % 2;
    const groups = this.masks[posture];
    this.unconditional = undefined;
    for (let group = 0; group < groups.length; group++)
      this.groundActions(place, groups[group], this.usable[posture][group]);
    if (this.coins.size === 0) return;
    const { goals, endsWithLastCoin } = settingOf(this.map);
    if (endsWithLastCoin ? this.coinsAt(place).length > 0 : goals.has(this.cellIndex(place)))
      this.addEdge(place, END, this.actions.length - 1);
  }

  private kindAt(x: number, y: number): number {
    const { width, height, cells } = this.map;
    return x < 0 || y < 0 || x >= width || y >= height
      ? cellAt(this.map, { x, y })
      : cells[y * width + x];
  }

  private groundActions(place: number, masks: ActionMasks, usable: number): void {
    const { dx, dy, allowed, looking, depending } = masks;
    const { death } = this.view;
    const kindCount = this.kinds.length;
    const x = this.x(place);
    const y = this.y(place);
    let possible = usable;
    let conditional = 0;
    let fatal = 0;
    for (let offset = 0; offset < dx.length && possible !== 0; offset++) {
      if ((possible & looking[offset]) === 0) continue;
      let kind = this.kindAt(x + dx[offset], y + dy[offset]);
      if (kind === DEADLY && death !== undefined) {
        kind = EMPTY;
        fatal |= looking[offset];
      }
      possible &= allowed[kindCount * offset + kind];
      if (kind === SMASHABLE) conditional |= depending[offset];
    }
    for (; possible !== 0; possible &= possible - 1) {
      const bit = possible & -possible;
      const slot = 31 - Math.clz32(bit);
      const action = this.actions[masks.actions[slot]];
      const isNeedless = this.unconditional && isSameAction(action, this.unconditional);
      if (isNeedless && (fatal & bit) === 0) continue;
      const toX = x + action.move.dx;
      const toY = y + action.move.dy;
      const isStanding = action.to === "standing";
      const kills = (fatal & bit) !== 0 && this.killsAt({ x: toX, y: toY });
      const stage = kills ? ENDS : this.stageAfter(this.layer(place) >> 1, toX, toY, isStanding);
      if (stage === BARRED) continue;
      if (conditional & bit) this.addCellLiterals(x, y, masks.cellModes[slot]);
      else if ((fatal & bit) === 0) this.unconditional = action;
      const last = kills ? (death ?? END) : END;
      const target =
        stage === ENDS ? last : this.factFor(toX, toY, 2 * stage + (isStanding ? 0 : 1));
      if (this.coins.size > 0)
        for (const coin of this.coinsAt(target)) this.addLiteral(literalOf(coin, TAKES));
      this.addEdge(place, target, masks.actions[slot]);
    }
  }

  /** An action that needs a deadly cell kills, unless it takes the feet beyond an exit or an open edge. */
  private killsAt(feet: Point): boolean {
    return isInside(this.map, feet) || edgeAt(this.map, feet) === "deadly";
  }

  /** The stage after the feet come to a cell, which may be outside the map; or ENDS, or BARRED. */
  private stageAfter(stage: number, x: number, y: number, isStanding: boolean): number {
    const { map, waypoints } = this;
    if (x < 0 || y < 0 || x >= map.width || y >= map.height)
      return stage === waypoints.length && edgeAt(map, { x, y }) === "exit" ? ENDS : BARRED;
    const feet = y * map.width + x;
    let next = stage;
    for (; next < waypoints.length; next++) {
      if (waypoints[next] !== feet && !(isStanding && waypoints[next] === feet - map.width))
        return next;
    }
    return this.endsAnywhere || this.ends?.has(feet) ? ENDS : next;
  }

  private addCellLiterals(x: number, y: number, cellModes: ActionMasks["cellModes"][number]): void {
    for (const { dx, dy, mode } of cellModes) {
      if (this.kindAt(x + dx, y + dy) === SMASHABLE)
        this.addLiteral(literalOf(this.factFor(x + dx, y + dy, CELL_LAYER), mode));
    }
  }

  private factFor(x: number, y: number, layer: number): number {
    const slot = this.layers * (y * this.map.width + x) + layer - CELL_LAYER;
    return this.factAt[slot] || (this.factAt[slot] = this.addFact(x, y, layer));
  }
}

/** Whether two entries of the rules are pictures of one action. */
function isSameAction(a: Action, b: Action): boolean {
  return a.name === b.name && a.effort === b.effort && a.chance === b.chance;
}
