import type { Action } from "../../rules/action.js";
import { type Chance, chanceOf, compareChances } from "../../rules/chance.js";
import type { Memory } from "../stores/memory.js";
import { ROUNDING, riskOf } from "../heuristics/cost-function.js";

/** The product of no percentages. */
export const CERTAIN = 0;

/**
 * Interned exact chances. Each product of the actions' percentages has one id, whatever the order
 * of its factors, so most comparisons are settled by ids or by risks, and few need fractions.
 */
export class Chances {
  /** The percentages below 100, and for each action the index of its own, or -1. */
  private readonly factors: number[];
  private readonly factorOf: number[];
  private readonly stride: number;
  /** For each id: its last factor in index order, the id without that, and its product with each. */
  private records: Int32Array;
  private risks: Float64Array;
  private count = 1;

  constructor(
    actions: readonly Action[],
    private readonly memory: Memory,
  ) {
    this.factors = [...new Set(actions.map(({ chance }) => chance))].filter((it) => it < 100);
    this.factorOf = actions.map(({ chance }) => this.factors.indexOf(chance));
    this.stride = 2 + this.factors.length;
    this.records = memory.ints(32 * this.stride);
    this.risks = memory.floats(32);
  }

  risk(id: number): number {
    return this.risks[id];
  }

  /** The chance with one more action. */
  times(id: number, action: number): number {
    const factor = this.factorOf[action];
    if (factor < 0) return id;
    return this.records[id * this.stride + 2 + factor] || this.insert(id, factor);
  }

  exact(id: number): Chance {
    const factors: { chance: number }[] = [];
    for (let at = id; at !== CERTAIN; at = this.records[at * this.stride + 1]) {
      factors.push({ chance: this.factors[this.records[at * this.stride]] });
    }
    return chanceOf(factors);
  }

  isAtLeast(a: number, b: number): boolean {
    if (a === b) return true;
    const margin = this.risks[b] - this.risks[a];
    if (Math.abs(margin) > ROUNDING * this.risks[a]) return margin > 0;
    return compareChances(this.exact(a), this.exact(b)) >= 0;
  }

  /**
   * Keeps a product's factors sorted: removes those that sort after the new one, appends the new
   * one, and appends them again.
   */
  private insert(id: number, factor: number): number {
    const { stride } = this;
    const later: number[] = [];
    let base = id;
    while (this.records[base * stride] > factor && !this.records[base * stride + 2 + factor]) {
      later.push(base);
      base = this.records[base * stride + 1];
    }
    let product = this.append(base, factor);
    for (const above of later.reverse()) {
      product = this.append(product, this.records[above * stride]);
      this.records[above * stride + 2 + factor] = product;
    }
    return product;
  }

  private append(id: number, factor: number): number {
    const { stride } = this;
    const known = this.records[id * stride + 2 + factor];
    if (known) return known;
    if (this.count === this.risks.length) {
      this.records = this.memory.grow(this.records);
      this.risks = this.memory.grow(this.risks);
    }
    const product = this.count++;
    this.records[product * stride] = factor;
    this.records[product * stride + 1] = id;
    this.risks[product] = this.risks[id] + riskOf(this.factors[factor] / 100);
    return (this.records[id * stride + 2 + factor] = product);
  }
}
