import type { Action, Posture } from "../../rules/action.js";
import { type CellKind, DEADLY, EMPTY, kindMeets, SMASHABLE } from "../../rules/cell-kinds.js";
import { cellAt, edgeAt, isInside, type OfficeMap, settingOf } from "../../rules/map.js";
import type { Memory } from "../stores/memory.js";
import { type ActionMasks, keyOf, masksFor } from "./action-masks.js";
import { literalOf, type Mode, OPEN, SMASHES, WHOLE } from "./literal.js";
import { BARRED, END, LevelEnd, type Objective } from "./objective.js";

/** The fact at which every plan ends. In the puzzle, that is everywhere outside the map. */
export const OUTSIDE = 0;
export const START = 1;

/** A place's layer is twice its stage, plus one of these. */
const STANDING = 0;
const CROUCHING = 1;
/** The layer of a smashable cell. */
const CELL = -1;

/**
 * A fact's record: x, y, layer, first edge out, end of the edges out, and newest edge in. The last
 * two are stored plus one, so that 0 means none yet.
 */
const FACT = 6;
/** An edge's record: source, target, action, first literal, next edge into the same target. */
const EDGE = 5;
/** In place of the next edge, for an edge that is on no list. */
const PRUNED = -2;

/** What is known of the facts that can hold together. */
export interface Pairs {
  allowsAt(place: number, literal: number): boolean;
  allowsWith(literal: number, others: Int32Array, first: number, end: number): boolean;
}

/** For up to this many conditions, a linear search and an insertion sort are the quickest. */
const FEW = 64;

const smashSets = new WeakMap<Action, ReadonlySet<number>>();

function smashesOf(action: Action): ReadonlySet<number> {
  const keys = smashSets.get(action) ?? new Set(action.smashes.map(keyOf));
  smashSets.set(action, keys);
  return keys;
}

/**
 * The grounded task, built lazily as a search reaches each place.
 *
 * A fact is a place (the feet's cell and the posture) or a smashable cell, numbered in order of
 * discovery. An edge is an action from a place that the unchanging cells allow. Its literals say
 * what it needs of the smashable cells, and which of them it smashes.
 */
export class Graph {
  factCount = 1;
  edgeCount = 0;
  /** Set once the whole graph has been built and analysed. */
  pairs?: Pairs;
  private facts: Int32Array;
  private edges: Int32Array;
  literals: Int32Array;
  private literalCount = 0;
  /** The last action from the place in hand that got an edge with no literals. Its other pictures need none, unless they kill. */
  private unconditional?: Action;
  /** The fact at each cell and layer, or 0. */
  private readonly factAt: Int32Array;
  private readonly layers: number;
  /** What a deadly cell counts as, so that an action that enters it can be an edge. */
  private readonly deadlyAs: number;
  private readonly kinds: readonly CellKind[];
  private readonly masks: ActionMasks[][];
  /** For each group of masks, the actions whose own chance is not already below P. */
  private readonly usable: number[][];

  constructor(
    readonly map: OfficeMap,
    readonly actions: readonly Action[],
    leastChance: number,
    readonly memory: Memory,
    private readonly objective: Objective = new LevelEnd(map),
  ) {
    this.layers = 2 * objective.stages + 1;
    this.factAt = memory.ints(this.layers * map.cells.length);
    this.facts = memory.ints(64 * FACT);
    this.edges = memory.ints(128 * EDGE);
    this.literals = memory.ints(128);
    const { kinds, posture } = settingOf(map);
    this.kinds = kinds;
    this.deadlyAs = objective.endsWithDeath ? EMPTY : DEADLY;
    this.masks = masksFor(actions, kinds, memory);
    const usable = (mask: number, action: number, bit: number): number =>
      actions[action].chance >= leastChance ? mask | (1 << bit) : mask;
    this.usable = this.masks.map((groups) => groups.map((it) => it.actions.reduce(usable, 0)));
    this.factFor(map.start.x, map.start.y, posture === "standing" ? STANDING : CROUCHING);
  }

  x(fact: number): number {
    return this.facts[FACT * fact];
  }
  y(fact: number): number {
    return this.facts[FACT * fact + 1];
  }
  /** The Chebyshev distance between two facts' cells. */
  distance(a: number, b: number): number {
    return Math.max(Math.abs(this.x(a) - this.x(b)), Math.abs(this.y(a) - this.y(b)));
  }
  posture(place: number): Posture {
    return this.facts[FACT * place + 2] % 2 === STANDING ? "standing" : "crouching";
  }
  /** The index of a fact's cell in the map. */
  cellIndex(fact: number): number {
    return this.y(fact) * this.map.width + this.x(fact);
  }
  isCell(fact: number): boolean {
    return this.facts[FACT * fact + 2] === CELL;
  }
  firstEdge(place: number): number {
    return this.facts[FACT * place + 3];
  }
  /** The edges built so far into a place form a linked list, which ends with -1. */
  firstInto(place: number): number {
    return this.facts[FACT * place + 5] - 1;
  }
  nextInto(edge: number): number {
    return this.edges[EDGE * edge + 4];
  }
  source(edge: number): number {
    return this.edges[EDGE * edge];
  }
  target(edge: number): number {
    return this.edges[EDGE * edge + 1];
  }
  action(edge: number): number {
    return this.edges[EDGE * edge + 2];
  }
  /** An edge's literals are in rising order, and end where those of the next edge begin. */
  firstLiteral(edge: number): number {
    return this.edges[EDGE * edge + 3];
  }

  /** Whether an edge has been shown to be in no plan. */
  isPruned(edge: number): boolean {
    return this.edges[EDGE * edge + 4] === PRUNED;
  }

  /** Prunes each edge that has no 1 in `live`, and takes it off the list into its target. */
  prune(live: Int32Array): void {
    const { facts, edges } = this;
    for (let fact = 0; fact < this.factCount; fact++) facts[FACT * fact + 5] = 0;
    for (let edge = 0; edge < this.edgeCount; edge++) {
      const isLive = live[edge] === 1 && !this.isPruned(edge);
      edges[EDGE * edge + 4] = isLive ? this.firstInto(this.target(edge)) : PRUNED;
      if (isLive) facts[FACT * this.target(edge) + 5] = edge + 1;
    }
  }

  /** Builds the edges out of a place if need be, and returns the id after the last of them. */
  expand(place: number): number {
    if (this.facts[FACT * place + 4] === 0) this.makeEdges(place);
    return this.facts[FACT * place + 4] - 1;
  }

  private makeEdges(place: number): void {
    this.facts[FACT * place + 3] = this.edgeCount;
    const posture = this.facts[FACT * place + 2] % 2;
    const groups = this.masks[posture];
    this.unconditional = undefined;
    for (let group = 0; group < groups.length; group++) {
      this.addEdges(place, groups[group], this.usable[posture][group]);
    }
    this.facts[FACT * place + 4] = this.edgeCount + 1;
  }

  private kindAt(x: number, y: number): number {
    const { width, height, cells } = this.map;
    return x < 0 || y < 0 || x >= width || y >= height
      ? cellAt(this.map, { x, y })
      : cells[y * width + x];
  }

  private addEdges(place: number, masks: ActionMasks, usable: number): void {
    const { dx, dy, allowed, looking, depending } = masks;
    const kindCount = this.kinds.length;
    const x = this.x(place);
    const y = this.y(place);
    const stage = this.facts[FACT * place + 2] >> 1;
    let possible = usable;
    let conditional = 0;
    let fatal = 0;
    for (let offset = 0; offset < dx.length && possible !== 0; offset++) {
      if ((possible & looking[offset]) === 0) continue;
      let kind = this.kindAt(x + dx[offset], y + dy[offset]);
      if (kind === DEADLY) {
        kind = this.deadlyAs;
        fatal |= looking[offset];
      }
      possible &= allowed[kindCount * offset + kind];
      if (kind === SMASHABLE) conditional |= depending[offset];
    }
    for (; possible !== 0; possible &= possible - 1) {
      const bit = possible & -possible;
      const index = masks.actions[31 - Math.clz32(bit)];
      const action = this.actions[index];
      const isNeedless = this.unconditional && isSameAction(action, this.unconditional);
      if (isNeedless && (fatal & bit) === 0) continue;
      const toX = x + action.move.dx;
      const toY = y + action.move.dy;
      const isStanding = action.to === "standing";
      const next =
        fatal & bit && this.kills(toX, toY)
          ? END
          : this.objective.next(stage, toX, toY, isStanding);
      if (next === BARRED) continue;
      if (conditional & bit) this.addLiterals(x, y, action);
      else if ((fatal & bit) === 0) this.unconditional = action;
      const layer = 2 * next + (isStanding ? STANDING : CROUCHING);
      const target = next === END ? OUTSIDE : this.factFor(toX, toY, layer);
      const at = EDGE * this.edgeCount++;
      if (at + 2 * EDGE > this.edges.length) this.edges = this.memory.grow(this.edges);
      this.edges[at] = place;
      this.edges[at + 1] = target;
      this.edges[at + 2] = index;
      this.edges[at + 4] = this.firstInto(target);
      this.edges[at + EDGE + 3] = this.literalCount;
      this.facts[FACT * target + 5] = this.edgeCount;
    }
  }

  /**
   * Whether an action that needs a deadly cell kills when it takes the feet here. If not, the feet
   * are beyond an exit or an open edge, and the objective decides.
   */
  private kills(x: number, y: number): boolean {
    return isInside(this.map, { x, y }) || edgeAt(this.map, { x, y }) === "deadly";
  }

  private addLiterals(x: number, y: number, action: Action): void {
    const { conditions, smashes } = action;
    const many = conditions.length > FEW ? smashesOf(action) : undefined;
    const first = this.literalCount;
    const room = first + conditions.length;
    if (room > this.literals.length) this.literals = this.memory.grow(this.literals, room);
    const { literals } = this;
    for (const { dx, dy, need } of conditions) {
      if (this.kindAt(x + dx, y + dy) !== SMASHABLE) continue;
      const mayBeOpen = kindMeets(this.kinds, EMPTY, need);
      if (mayBeOpen && kindMeets(this.kinds, SMASHABLE, need)) continue;
      let mode: Mode = mayBeOpen ? OPEN : WHOLE;
      if (many?.has(keyOf({ dx, dy }))) mode = SMASHES;
      if (!many)
        for (const smash of smashes) if (smash.dx === dx && smash.dy === dy) mode = SMASHES;
      const literal = literalOf(this.factFor(x + dx, y + dy, CELL), mode);
      let at = this.literalCount++;
      for (; !many && at > first && literals[at - 1] > literal; at--)
        literals[at] = literals[at - 1];
      literals[at] = literal;
    }
    if (many) literals.subarray(first, this.literalCount).sort();
  }

  private factFor(x: number, y: number, layer: number): number {
    const slot = this.layers * (y * this.map.width + x) + layer - CELL;
    if (this.factAt[slot] !== 0) return this.factAt[slot];
    const at = FACT * this.factCount;
    if (at === this.facts.length) this.facts = this.memory.grow(this.facts);
    this.facts[at] = x;
    this.facts[at + 1] = y;
    this.facts[at + 2] = layer;
    return (this.factAt[slot] = this.factCount++);
  }
}

/** Whether two entries of the rules are pictures of one action. */
function isSameAction(a: Action, b: Action): boolean {
  return a.name === b.name && a.effort === b.effort && a.chance === b.chance;
}
