import type { Action, Posture, Spot } from "../../rules/action.js";
import type { LevelMap } from "../../rules/map.js";
import type { Memory } from "../stores/memory.js";
import { variableOf } from "./literal.js";
import type { Trait } from "./traits.js";

/** The place at which every plan ends. In the puzzle, that is everywhere outside the map. */
export const END = 0;
/** Where a hero who dies is, in a view that tells death from the end. */
export const DEAD = 1;
export const START = 2;

/** A place's layer is twice its stage, plus 1 if the hero crouches. A variable's is negative. */
export const CELL_LAYER = -1;
export const COIN_LAYER = -2;
export const KEY_LAYER = -3;

/**
 * A fact's record: x, y, layer, first edge out, end of the edges out, and newest edge in. The last
 * two are stored plus one, so that 0 means none yet.
 */
const FACT = 6;
/** An edge's record: source, target, action, first literal, next edge into the same target. */
const EDGE = 5;
/** In place of the next edge, for an edge that is on no list. */
const PRUNED = -2;

/** What the general searches ask of a task whose variables can become false again. */
export interface Changes {
  /** The variables that are true at the start. */
  readonly initial: ReadonlySet<number>;
  /** Those that are true after an edge, or undefined if it cannot be taken. Unchanged, they are the same object. */
  after(edge: number, values: ReadonlySet<number>): ReadonlySet<number> | undefined;
}

/** Which facts can hold together. */
export interface Mutexes {
  allowsAt(place: number, literal: number): boolean;
  allowsWith(literal: number, others: Int32Array, first: number, end: number): boolean;
}

/**
 * A planning task, grounded lazily as a search reaches each place. This class stores it, and a
 * subclass says which edges there are.
 *
 * A fact is a place (the feet's cell and the posture) or a variable, numbered in order of discovery.
 * An edge is an operator: an action from a place that the unchanging cells allow. Its literals say
 * what it needs of the variables, and which it sets. A plan comes to END with every goal variable true.
 */
export abstract class Task {
  factCount = 0;
  edgeCount = 0;
  /** How many partial plans the searches of this task have made. */
  labels = 0;
  /** Set once the whole task has been grounded and analysed. */
  mutexes?: Mutexes;
  changes?: Changes;
  literals: Int32Array;
  abstract readonly actions: readonly Action[];
  abstract readonly goals: readonly number[];
  protected abstract readonly traits: readonly Trait[];
  protected literalCount = 0;
  private facts: Int32Array;
  private edges: Int32Array;

  constructor(
    readonly map: LevelMap,
    readonly memory: Memory,
  ) {
    this.facts = memory.ints(64 * FACT);
    this.edges = memory.ints(128 * EDGE);
    this.literals = memory.ints(128);
    while (this.factCount < START) this.addFact(0, 0, 0);
  }

  has(traits: readonly Trait[]): boolean {
    return traits.every((trait) => this.traits.includes(trait));
  }

  x(fact: number): number {
    return this.facts[FACT * fact];
  }
  y(fact: number): number {
    return this.facts[FACT * fact + 1];
  }
  point(fact: number): Spot {
    return { x: this.x(fact), y: this.y(fact) };
  }
  layer(fact: number): number {
    return this.facts[FACT * fact + 2];
  }
  /** The Chebyshev distance between two facts' cells. */
  distance(a: number, b: number): number {
    return Math.max(Math.abs(this.x(a) - this.x(b)), Math.abs(this.y(a) - this.y(b)));
  }
  posture(place: number): Posture {
    return this.layer(place) % 2 === 0 ? "standing" : "crouching";
  }
  /** The index of a fact's cell in the map. */
  cellIndex(fact: number): number {
    return this.y(fact) * this.map.width + this.x(fact);
  }
  isVariable(fact: number): boolean {
    return this.facts[FACT * fact + 2] < 0;
  }
  /** Only after `expand`. */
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
  /** What a plan calls an edge. Undefined for one that is no step of it. */
  abstract step(edge: number): Action | undefined;
  effort(edge: number): number {
    return this.actions[this.action(edge)].effort;
  }
  /** An edge's literals are in rising order, and end where those of the next edge begin. */
  firstLiteral(edge: number): number {
    return this.edges[EDGE * edge + 3];
  }
  /** The same as an array, which is too slow for an inner loop. */
  literalsOf(edge: number): Int32Array {
    return this.literals.subarray(this.firstLiteral(edge), this.firstLiteral(edge + 1));
  }

  /** The variables of those of an edge's literals that pass a test. */
  variablesWith(edge: number, test: (literal: number) => boolean): number[] {
    const variables: number[] = [];
    for (let at = this.firstLiteral(edge); at < this.firstLiteral(edge + 1); at++)
      if (test(this.literals[at])) variables.push(variableOf(this.literals[at]));
    return variables;
  }

  /** Whether an edge has been shown to be in no plan. */
  isPruned(edge: number): boolean {
    return this.edges[EDGE * edge + 4] === PRUNED;
  }

  /** Only with a proof that they are in no plan: prunes the edges that are not live, and takes them off their lists. Returns whether there were any. */
  prune(isLive: (edge: number) => boolean): boolean {
    const { facts, edges } = this;
    let hasPruned = false;
    for (let fact = 0; fact < this.factCount; fact++) facts[FACT * fact + 5] = 0;
    for (let edge = 0; edge < this.edgeCount; edge++) {
      if (this.isPruned(edge)) continue;
      const stays = isLive(edge);
      edges[EDGE * edge + 4] = stays ? this.firstInto(this.target(edge)) : PRUNED;
      if (stays) facts[FACT * this.target(edge) + 5] = edge + 1;
      else hasPruned = true;
    }
    return hasPruned;
  }

  /** Grounds the edges out of a fact if need be, and returns the id after the last of them. */
  expand(fact: number): number {
    if (this.facts[FACT * fact + 4] === 0) {
      this.facts[FACT * fact + 3] = this.edgeCount;
      if (fact >= START && !this.isVariable(fact)) this.ground(fact);
      this.facts[FACT * fact + 4] = this.edgeCount + 1;
    }
    return this.facts[FACT * fact + 4] - 1;
  }

  /** Adds each edge out of a place. */
  protected abstract ground(place: number): void;

  protected addFact(x: number, y: number, layer: number): number {
    const at = FACT * this.factCount;
    if (at === this.facts.length) this.facts = this.memory.grow(this.facts);
    this.facts[at] = x;
    this.facts[at + 1] = y;
    this.facts[at + 2] = layer;
    return this.factCount++;
  }

  protected addLiteral(literal: number): void {
    if (this.literalCount === this.literals.length) this.literals = this.memory.grow(this.literals);
    this.literals[this.literalCount++] = literal;
  }

  /** Adds an edge, with the literals that were added since the last one. */
  protected addEdge(source: number, target: number, action: number): void {
    const at = EDGE * this.edgeCount++;
    if (at + 2 * EDGE > this.edges.length) this.edges = this.memory.grow(this.edges);
    const { edges } = this;
    edges[at] = source;
    edges[at + 1] = target;
    edges[at + 2] = action;
    edges[at + 4] = this.firstInto(target);
    edges[at + EDGE + 3] = this.literalCount;
    this.facts[FACT * target + 5] = this.edgeCount;
    if (this.literalCount > edges[at + 3] + 1)
      sort(this.literals, edges[at + 3], this.literalCount);
  }
}

/** Up to this many literals, an insertion sort is the quickest. */
const FEW = 64;

function sort(literals: Int32Array, first: number, end: number): void {
  if (end - first > FEW) return void literals.subarray(first, end).sort();
  for (let next = first + 1; next < end; next++) {
    const literal = literals[next];
    let at = next;
    for (; at > first && literals[at - 1] > literal; at--) literals[at] = literals[at - 1];
    literals[at] = literal;
  }
}
