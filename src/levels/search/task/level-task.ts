/** Grounds a level: its actions become edges, and its smashable cells, coins and keys variables. */
import type { Action, Posture, Spot } from "../../rules/action.js";
import {
  type CellKind,
  DEADLY,
  EMPTY,
  kindMayMeet,
  kindMeets,
  SMASHABLE,
  SOLID,
} from "../../rules/cell-kinds.js";
import type { Fixtures } from "../../rules/fixtures.js";
import { cellAt, edgeAt, isInside, type Point, settingOf } from "../../rules/map.js";
import type { Puzzle } from "../../rules/puzzle.js";
import {
  cellsOfBody,
  cellsThatFinish,
  cellUsed,
  coinsTouched,
  feetAfter,
  needsOf,
  pointOf,
  roomFor,
  shifted,
  startState,
  type State,
} from "../../rules/state.js";
import type { Memory } from "../stores/memory.js";
import { type ActionMasks, masksFor } from "./action-masks.js";
import { Keys, type Values } from "./keys.js";
import { literalOf, TAKES, TRUE } from "./literal.js";
import {
  CELL_LAYER,
  type Changes,
  COIN_LAYER,
  type DEAD,
  END,
  KEY_LAYER,
  START,
  Task,
} from "./task.js";
import { COIN, KEY, SMASHABLE_CELL, type Trait, traitsOf } from "./traits.js";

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
export const ENDS = -1;
export const BARRED = -2;

export function layerOf(posture: Posture, stage: number): number {
  return 2 * stage + (posture === "standing" ? 0 : 1);
}

export class LevelTask extends Task {
  readonly actions: readonly Action[];
  readonly goals: number[] = [];
  readonly keys?: Keys;
  protected readonly traits: readonly Trait[];
  private readonly fixtures?: Fixtures;
  private readonly rooms?: Uint16Array;
  /** The variable of each cell that has a coin. */
  protected readonly coins = new Map<number, number>();
  /** The place or smashable cell at each cell and layer, or 0. */
  private readonly factAt: Int32Array;
  private readonly layers: number;
  private readonly kinds: readonly CellKind[];
  private readonly masks: ActionMasks[][];
  /** For each group of masks, the actions whose own chance is not already below P. */
  private readonly usable: number[][];
  protected readonly waypoints: readonly number[];
  /** The cells that end the plan in the last stage, unless any does. */
  protected readonly ends?: ReadonlySet<number>;
  protected readonly endsAnywhere: boolean;
  /** The last action from the place in hand that needs no variable. Its other pictures need no edge, unless they kill. */
  private unconditional?: Action;

  constructor(
    { map, actions, chance }: Puzzle,
    memory: Memory,
    readonly view: View = {},
    /** Stand-ins, which price the edges that are no pictures. */
    prices: readonly Action[] = [],
  ) {
    super(map, memory);
    const { kinds, posture, coins, goals, endsWithLastCoin, world, platformer } = settingOf(map);
    if (platformer && prices.length === 0) throw new Error("a platformer needs its own task");
    const { taken, fixtures } = startState(map);
    const abilities = actions.flatMap(({ needs }) => needs ?? []);
    const gates = fixtures ? fixtures.doors.size + fixtures.locks.size + abilities.length : 0;
    this.fixtures = fixtures;
    this.rooms = world?.numbers;
    const { waypoints, denied = [] } = view;
    this.waypoints = waypoints ?? [];
    this.layers = 2 * this.waypoints.length + 3;
    this.factAt = memory.ints(this.layers * map.cells.length);
    this.kinds = kinds;
    this.masks = masksFor(actions, kinds, memory);
    const usable = (mask: number, action: number, bit: number): number =>
      actions[action].chance >= chance &&
      !actions[action].isSkill &&
      (fixtures || !(actions[action].needs ?? actions[action].uses))
        ? mask | (1 << bit)
        : mask;
    this.usable = this.masks.map((groups) => groups.map((it) => it.actions.reduce(usable, 0)));
    const start = [map.start.x, map.start.y, layerOf(posture, 0)] as const;
    if (map.start.perch) this.addFact(...start);
    else this.factFor(...start);
    for (const cell of waypoints ? [] : coins) {
      if (taken.has(cell)) continue;
      const { x, y } = pointOf(map, cell);
      this.coins.set(cell, this.factCount);
      this.goals.push(this.addFact(x, y, COIN_LAYER));
    }
    const hasCoins = this.goals.length > 0;
    const priced = prices.length > 0 ? [...actions, ...prices] : actions;
    this.actions = hasCoins ? [...priced, FINISH] : priced;
    this.ends = hasCoins || goals.size === 0 ? undefined : goals;
    this.endsAnywhere = waypoints !== undefined && (waypoints.length > 1 || endsWithLastCoin);
    if (fixtures && gates > 0) {
      const variableAt = (cell = 0): number =>
        this.addFact(cell % map.width, Math.floor(cell / map.width), KEY_LAYER);
      const keys = (this.keys = new Keys(this, fixtures, abilities, variableAt));
      const after: Changes["after"] = (edge, values) =>
        !this.allows(edge, values)
          ? undefined
          : keys.changes(edge, values)
            ? keys.apply(edge, new Set(values))
            : values;
      this.changes = { initial: keys.initial, after };
    }
    const variables = [SMASHABLE_CELL, ...(hasCoins ? [COIN] : []), ...(this.keys ? [KEY] : [])];
    const traits = traitsOf(variables, !!fixtures?.links.size || !!platformer);
    this.traits = traits.filter((trait) => !denied.includes(trait));
  }

  placeAt({ x, y }: Spot, posture: Posture, stage = 0): number {
    return this.factFor(x, y, layerOf(posture, stage));
  }

  step(edge: number): Action | undefined {
    const action = this.actions[this.action(edge)];
    return action === FINISH ? undefined : action;
  }

  /** The edge that must follow at a place that lies within one step of a plan. */
  onward?(place: number): number | undefined;

  /** The coins that the hero takes by being at a place. */
  coinsAt(place: number): number[] {
    if (this.coins.size === 0 || place < START) return [];
    const body = { feet: this.point(place), posture: this.posture(place) };
    return coinsTouched(this.map, body).flatMap((cell) => this.coins.get(cell) ?? []);
  }

  /** Whether the level ends at a place once no coin is left. The edge that says so is its last. */
  isFinish(place: number): boolean {
    if (this.coins.size === 0) return false;
    const last = this.expand(place) - 1;
    return last >= this.firstEdge(place) && this.actions[this.action(last)] === FINISH;
  }

  /** In a task with keys, whether an edge can be taken. A plan ends just when it can. */
  allows(edge: number, values: Values): boolean {
    if (!this.keys?.meets(edge, values)) return false;
    const isFinish = this.isFinish(this.source(edge));
    if (!isFinish && this.target(edge) !== END) return true;
    const hasAll = this.goals.every((goal) => values.has(goal));
    return hasAll
      ? !isFinish || this.actions[this.action(edge)] === FINISH
      : this.target(edge) !== END;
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
      fixtures: this.keys?.fixturesAt(new Set(variables)) ?? this.fixtures,
    };
  }

  protected ground(place: number): void {
    const posture = this.layer(place) % 2;
    const groups = this.masks[posture];
    this.unconditional = undefined;
    for (let group = 0; group < groups.length; group++)
      this.groundActions(place, groups[group], this.usable[posture][group]);
    this.groundMoves?.(place);
    if (this.coins.size === 0) return;
    const { goals, endsWithLastCoin } = settingOf(this.map);
    const body = { feet: this.point(place), posture: this.posture(place) };
    if (
      endsWithLastCoin
        ? this.coinsAt(place).length > 0
        : cellsThatFinish(this.map, body).some((it) => goals.has(it))
    )
      this.addEdge(place, END, this.actions.length - 1);
  }

  /** Adds the edges that are no pictures of the game. */
  protected groundMoves?(place: number): void;

  /** Whether the hero is held at a place in a way that allows no picture. */
  protected isPerch?(place: number): boolean;

  /** The place that the feet come to from another, or END. */
  private targetAt(to: Spot, posture: Posture, place: number): number {
    const stage = this.stageAfter(place, to.x, to.y, posture === "standing");
    return stage === ENDS ? END : this.placeAt(to, posture, stage);
  }

  /** The opposite of `isInside`, with no point made for each cell that grounding looks at. */
  private isOutside(x: number, y: number): boolean {
    const { width, height } = this.map;
    return x < 0 || y < 0 || x >= width || y >= height || this.rooms?.[y * width + x] === 0;
  }

  /** `place` is where the feet are, which in a world decides what lies in a gap. */
  private kindAt(x: number, y: number, place: number): number {
    const { width, cells } = this.map;
    return this.isOutside(x, y)
      ? cellAt(this.map, { x, y }, this.point(place))
      : cells[y * width + x];
  }

  /** The literal that says that a cell's door or lock is open, or shut. Undefined if it has none. */
  protected gateAt(x: number, y: number, isOpen: boolean): number | undefined {
    return x >= 0 && x < this.map.width
      ? this.keys?.gateAt(y * this.map.width + x, isOpen)
      : undefined;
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
      let kind = this.kindAt(x + dx[offset], y + dy[offset], place);
      if (kind === DEADLY && death !== undefined) {
        kind = EMPTY;
        fatal |= looking[offset];
      }
      let allows = allowed[kindCount * offset + kind];
      if (this.keys && this.gateAt(x + dx[offset], y + dy[offset], true)) {
        conditional |= allows ^ allowed[kindCount * offset + SOLID];
        allows |= allowed[kindCount * offset + SOLID];
      }
      possible &= allows;
      if (kind === SMASHABLE) conditional |= depending[offset];
    }
    for (; possible !== 0; possible &= possible - 1) {
      const bit = possible & -possible;
      const slot = 31 - Math.clz32(bit);
      const action = this.actions[masks.actions[slot]];
      if (action.uses) {
        this.groundUse(place, masks.actions[slot]);
        continue;
      }
      if (this.isPerch?.(place)) continue;
      const isNeedless = this.unconditional && isSameAction(action, this.unconditional);
      if (isNeedless && (fatal & bit) === 0) continue;
      const toX = x + action.move.dx;
      const toY = y + action.move.dy;
      const isStanding = action.to === "standing";
      const kills = (fatal & bit) !== 0 && this.killsAt({ x: toX, y: toY }, place);
      const stage = kills ? ENDS : this.stageAfter(place, toX, toY, isStanding);
      if (stage === BARRED) continue;
      if (conditional & bit) this.addCellLiterals(place, masks.cellModes[slot]);
      else if ((fatal & bit) === 0 && action.needs === undefined) this.unconditional = action;
      if (this.keys) this.addKeyLiterals(this.keys, { x, y }, action);
      const last = kills ? (death ?? END) : END;
      const target = stage === ENDS ? last : this.factFor(toX, toY, layerOf(action.to, stage));
      this.addArrival(place, target, masks.actions[slot]);
    }
  }

  /** Adds an edge, which takes what the body touches at its target. */
  protected addArrival(place: number, target: number, action: number): void {
    if (this.coins.size > 0)
      for (const coin of this.coinsAt(target)) this.addLiteral(literalOf(coin, TAKES));
    if (this.keys && target >= START) {
      for (const cell of cellsOfBody(this.map, {
        feet: this.point(target),
        posture: this.posture(target),
      })) {
        const item = this.keys.items.get(cell);
        if (item) this.addLiteral(literalOf(item, TAKES));
      }
    }
    this.addEdge(place, target, action);
  }

  /** `Unlock`, `Press` or `Enter`. */
  private groundUse(place: number, index: number): void {
    const { map, fixtures, keys } = this;
    const [feet, action] = [this.point(place), this.actions[index]];
    const cell = cellUsed(map, { feet, fixtures }, action);
    if (cell < 0) return;
    if (action.uses?.sort !== "link") {
      const literals =
        (action.uses?.sort === "lock" ? keys?.toUnlock(cell) : keys?.toPress(cell)) ?? [];
      for (const literal of literals) this.addLiteral(literal);
      return literals.length > 0 ? this.addEdge(place, place, index) : undefined;
    }
    const to = feetAfter(map, feet, action);
    const conditions = roomFor(map, action.to);
    const kinds = conditions.map((it) => cellAt(map, shifted(to, it), to));
    if (!kinds.every((kind) => kindMayMeet(this.kinds, kind, "open"))) return;
    for (const [at, { dx, dy }] of conditions.entries())
      if (kinds[at] === SMASHABLE)
        this.addLiteral(literalOf(this.factFor(to.x + dx, to.y + dy, CELL_LAYER), TRUE));
    if (keys) this.addKeyLiterals(keys, to, { conditions });
    this.addArrival(place, this.targetAt(to, action.to, place), index);
  }

  protected addKeyLiterals(
    keys: Keys,
    feet: Point,
    action: Pick<Action, "conditions" | "needs" | "flight">,
  ): void {
    for (const name of needsOf(action)) this.addLiteral(literalOf(keys.named(name).active, TRUE));
    for (const { dx, dy, need } of action.conditions) {
      const [x, y] = [feet.x + dx, feet.y + dy];
      if (!this.gateAt(x, y, true)) continue;
      const isOpen = kindMeets(this.kinds, this.map.cells[y * this.map.width + x], need);
      if (isOpen !== kindMeets(this.kinds, SOLID, need))
        this.addLiteral(this.gateAt(x, y, isOpen) as number);
    }
  }

  /** An action that needs a deadly cell kills, unless it takes the feet beyond an exit or an open edge. */
  private killsAt(feet: Point, place: number): boolean {
    return isInside(this.map, feet) || edgeAt(this.map, feet, this.point(place)) === "deadly";
  }

  /** The stage after the feet come to a cell, which may be outside the map; or ENDS, or BARRED. */
  protected stageAfter(place: number, x: number, y: number, isStanding: boolean): number {
    const { map, waypoints } = this;
    const stage = this.layer(place) >> 1;

    if (this.isOutside(x, y))
      return stage === waypoints.length && edgeAt(map, { x, y }, this.point(place)) === "exit"
        ? ENDS
        : BARRED;
    const feet = y * map.width + x;
    let next = stage;
    for (; next < waypoints.length; next++) {
      if (waypoints[next] !== feet && !(isStanding && waypoints[next] === feet - map.width))
        return next;
    }
    return this.endsAnywhere || this.ends?.has(feet) ? ENDS : next;
  }

  protected addCellLiterals(place: number, cellModes: ActionMasks["cellModes"][number]): void {
    const x = this.x(place);
    const y = this.y(place);
    for (const { dx, dy, mode } of cellModes) {
      if (this.kindAt(x + dx, y + dy, place) === SMASHABLE)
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
