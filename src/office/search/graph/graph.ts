import type { Action, Posture } from "../../rules/action.js";
import { type CellKind, EMPTY, kindMeets, SMASHABLE } from "../../rules/cell-kinds.js";
import { cellAt, edgeAt, type OfficeMap, settingOf } from "../../rules/map.js";
import type { Memory } from "../stores/memory.js";
import { type ActionMasks, masksFor } from "./action-masks.js";
import { literalOf, type Mode, OPEN, SMASHES, WHOLE } from "./literal.js";

/** The fact at which every plan ends: beyond an exit, or in a goal of a level with no coins. */
export const OUTSIDE = 0;
export const START = 1;

const STANDING = 0;
const CROUCHING = 1;
const CELL = 2;

/**
 * A fact's record: x, y, layer, first edge out, end of the edges out, and newest edge in. The last
 * two are stored plus one, so that 0 means none yet.
 */
const FACT = 6;
/** An edge's record: source, target, action, first literal, next edge into the same target. */
const EDGE = 5;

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
  private facts: Int32Array;
  private edges: Int32Array;
  literals: Int32Array;
  private literalCount = 0;
  /** The fact at each cell and layer, or 0. */
  private readonly factAt: Int32Array;
  private readonly kinds: readonly CellKind[];
  /** The goals at which an edge leads to OUTSIDE, if there are any. */
  private readonly goals?: ReadonlySet<number>;
  private readonly masks: ActionMasks[][];
  /** For each group of masks, the actions whose own chance is not already below P. */
  private readonly usable: number[][];

  constructor(
    readonly map: OfficeMap,
    readonly actions: readonly Action[],
    leastChance: number,
    readonly memory: Memory,
  ) {
    this.factAt = memory.ints(3 * map.cells.length);
    this.facts = memory.ints(64 * FACT);
    this.edges = memory.ints(128 * EDGE);
    this.literals = memory.ints(128);
    const { kinds, posture, goals, coins } = settingOf(map);
    this.kinds = kinds;
    this.goals = goals.size > 0 && coins.size === 0 ? goals : undefined;
    this.masks = masksFor(actions, kinds);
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
    return this.facts[FACT * place + 2] === STANDING ? "standing" : "crouching";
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

  /** Builds the edges out of a place if need be, and returns the id after the last of them. */
  expand(place: number): number {
    if (this.facts[FACT * place + 4] === 0) this.makeEdges(place);
    return this.facts[FACT * place + 4] - 1;
  }

  private makeEdges(place: number): void {
    this.facts[FACT * place + 3] = this.edgeCount;
    const layer = this.facts[FACT * place + 2];
    const groups = this.masks[layer];
    for (let group = 0; group < groups.length; group++) {
      this.addEdges(place, groups[group], this.usable[layer][group]);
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
    let possible = usable;
    let conditional = 0;
    for (let offset = 0; offset < dx.length && possible !== 0; offset++) {
      if ((possible & looking[offset]) === 0) continue;
      const kind = this.kindAt(x + dx[offset], y + dy[offset]);
      possible &= allowed[kindCount * offset + kind];
      if (kind === SMASHABLE) conditional |= depending[offset];
    }
    for (; possible !== 0; possible &= possible - 1) {
      const bit = possible & -possible;
      const index = masks.actions[31 - Math.clz32(bit)];
      const action = this.actions[index];
      const isEnd = this.endsPlan(x + action.move.dx, y + action.move.dy);
      if (isEnd === undefined) continue;
      if (conditional & bit) this.addLiterals(x, y, action);
      const layer = action.to === "standing" ? STANDING : CROUCHING;
      const target = isEnd ? OUTSIDE : this.factFor(x + action.move.dx, y + action.move.dy, layer);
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

  /** Whether feet that come to a cell end the plan. Undefined if they may not come there. */
  private endsPlan(x: number, y: number): boolean | undefined {
    const { width, height } = this.map;
    if (x >= 0 && y >= 0 && x < width && y < height) return this.goals?.has(y * width + x) ?? false;
    return edgeAt(this.map, { x, y }) === "exit" || undefined;
  }

  private addLiterals(x: number, y: number, { conditions, smashes }: Action): void {
    const first = this.literalCount;
    const room = first + conditions.length;
    if (room > this.literals.length) this.literals = this.memory.grow(this.literals, room);
    const { literals } = this;
    for (const { dx, dy, need } of conditions) {
      if (this.kindAt(x + dx, y + dy) !== SMASHABLE) continue;
      const mayBeOpen = kindMeets(this.kinds, EMPTY, need);
      if (mayBeOpen && kindMeets(this.kinds, SMASHABLE, need)) continue;
      let mode: Mode = mayBeOpen ? OPEN : WHOLE;
      for (const smash of smashes) if (smash.dx === dx && smash.dy === dy) mode = SMASHES;
      const literal = literalOf(this.factFor(x + dx, y + dy, CELL), mode);
      let at = this.literalCount++;
      for (; at > first && literals[at - 1] > literal; at--) literals[at] = literals[at - 1];
      literals[at] = literal;
    }
  }

  private factFor(x: number, y: number, layer: number): number {
    const slot = 3 * (y * this.map.width + x) + layer;
    if (this.factAt[slot] !== 0) return this.factAt[slot];
    const at = FACT * this.factCount;
    if (at === this.facts.length) this.facts = this.memory.grow(this.facts);
    this.facts[at] = x;
    this.facts[at + 1] = y;
    this.facts[at + 2] = layer;
    return (this.factAt[slot] = this.factCount++);
  }
}
