/** Items, doors, locks and switches in PDDL. A count is one of the facts `(holds NAME n0)`, `(holds NAME n1)` and so on. */
import type { Keys, Name } from "./search/task/keys.js";
import { flips, needsFalse, needsTrue, raises, sets, variableOf } from "./search/task/literal.js";
import { KEY_LAYER, type Task } from "./search/task/task.js";

export const KEY_PREDICATES = "(done ?thing) (on ?name) (holds ?name ?count)";

export class KeysInPddl {
  private readonly ids = new Map<Name, string>();
  /** The formula that says that a variable is true. */
  private readonly formulas = new Map<number, string>();
  private readonly things: string[] = [];

  constructor(
    private readonly task: Task,
    private readonly keys: Keys,
  ) {
    for (const [text, name] of keys.names) {
      const id = [
        `name${this.ids.size + 1}`,
        ...(text.toLowerCase().match(/[a-z0-9]+/g) ?? []),
      ].join("-");
      const [holds, on] = [`(not (holds ${id} n0))`, `(on ${id})`];
      this.ids.set(name, id);
      this.formulas.set(name.holds, holds).set(name.on, on).set(name.active, `(or ${holds} ${on})`);
    }
    for (const [sort, variables] of [
      ["item", keys.items.values()],
      ["lock", keys.locks.values()],
    ] as const) {
      for (const variable of variables) {
        const thing = `${sort}_${task.y(variable) + 1}_${task.x(variable) + 1}`;
        this.things.push(thing);
        this.formulas.set(variable, `(done ${thing})`);
      }
    }
  }

  constants(): string[] {
    const most = Math.max(0, ...Array.from(this.ids.keys(), mostOf));
    return [
      ...this.things,
      ...this.ids.values(),
      ...Array.from({ length: most + 1 }, (_, count) => `n${count}`),
    ];
  }

  initial(): string[] {
    return [...this.ids].flatMap(([{ held, on }, id]) => [
      `(holds ${id} n${held})`,
      ...(this.keys.initial.has(on) ? [`(on ${id})`] : []),
    ]);
  }

  needs(edge: number): string[] {
    return this.literalsOf(edge).flatMap((it) =>
      needsTrue(it) ? this.formulaOf(it) : needsFalse(it) ? `(not ${this.formulaOf(it)})` : [],
    );
  }

  effects(edge: number): string[] {
    const literals = this.literalsOf(edge).filter(sets);
    const effects = literals.map((literal) => {
      const formula = this.formulaOf(literal);
      return flips(literal)
        ? `(when ${formula} (not ${formula})) (when (not ${formula}) ${formula})`
        : formula;
    });
    const counted = literals.filter((it) => !flips(it));
    // The head and the feet may each touch an item, which may or may not be there still.
    for (let subset = 1; subset < 1 << counted.length; subset++) {
      const isNew = (at: number): boolean => (subset & (1 << at)) !== 0;
      const which = counted
        .map((it, at) => (isNew(at) ? `(not ${this.formulaOf(it)})` : this.formulaOf(it)))
        .join(" ");
      const gains = new Map<Name, number>();
      for (const literal of counted.filter((_, at) => isNew(at)))
        for (const name of this.keys.namesOf.get(variableOf(literal)) ?? [])
          gains.set(name, (gains.get(name) ?? 0) + (raises(literal) ? -1 : 1));
      for (const [name, gain] of gains) {
        const holds = (count: number): string => `(holds ${this.ids.get(name)} n${count})`;
        for (let count = Math.max(0, -gain); count <= mostOf(name) - Math.max(0, gain); count++)
          effects.push(
            `(when (and ${which} ${holds(count)}) (and (not ${holds(count)}) ${holds(count + gain)}))`,
          );
      }
    }
    return effects;
  }

  private literalsOf(edge: number): number[] {
    return [...this.task.literalsOf(edge)].filter(
      (it) => this.task.layer(variableOf(it)) === KEY_LAYER,
    );
  }

  private formulaOf(literal: number): string {
    return this.formulas.get(variableOf(literal)) as string;
  }
}

function mostOf({ held, items }: Name): number {
  return held + items.length;
}
