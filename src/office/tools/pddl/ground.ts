/** Finds the actions that a case's PDDL must list, without holding them. */
import { InputError } from "../../../base/errors.js";
import type { Action, Need, Posture } from "../../rules/action.js";
import { EMPTY, kindMayMeet, kindMeets, SMASHABLE } from "../../rules/cell-kinds.js";
import {
  cellAt,
  edgeAt,
  isInside,
  type OfficeMap,
  type Point,
  settingOf,
} from "../../rules/map.js";
import type { Puzzle } from "../../rules/puzzle.js";
import { indexOf, pointOf, shifted } from "../../rules/state.js";

const MOST_OPERATORS = 1_000_000;
const MOST_BYTES = 512 * 2 ** 20;
/** The least that a condition on a smashable cell adds to the domain, and that a smash does. */
const [NEED_BYTES, SMASH_BYTES] = [17, 42];

/** An action at one place. `index` is the action's position in the rules. */
export interface Operator {
  readonly action: Action;
  readonly index: number;
  readonly feet: Point;
}

/** What a need asks of a cell of some kind. A cell that is `whole` or `smashed` can change. */
type Demand = "impossible" | "nothing" | "whole" | "smashed";

/** What is reachable from the start, relaxed so that a smashable cell is both intact and open. */
export class Grounding {
  /** Twice a cell's index, plus 1 for crouching, in order of discovery. */
  private readonly found: number[] = [];
  /** 1 for each smashable cell that an operator depends on. */
  private readonly needed: Uint8Array;
  /** For each action and each of its conditions, the demand on each kind of cell. */
  private readonly demands: (readonly Demand[])[][];
  private readonly map: OfficeMap;
  private readonly actions: readonly Action[];
  readonly operatorCount: number = 0;

  constructor({ map, actions }: Puzzle) {
    this.map = map;
    this.actions = actions;
    this.needed = new Uint8Array(map.cells.length);
    const known = new Map<Need, Demand[]>();
    this.demands = actions.map(({ conditions }) =>
      conditions.map(({ need }) => {
        const demands = known.get(need) ?? demandsOf(map, need);
        known.set(need, demands);
        return demands;
      }),
    );
    const seen = new Uint8Array(2 * map.cells.length);
    const visit = (feet: Point, posture: Posture): void => {
      const place = 2 * indexOf(map, feet) + Number(posture === "crouching");
      if (!isInside(map, feet) || seen[place]) return;
      seen[place] = 1;
      this.found.push(place);
    };
    visit(map.start, settingOf(map).posture);
    let bytes = 0;
    for (const operator of this.operators()) {
      const { action, feet } = operator;
      bytes += SMASH_BYTES * action.smashes.length;
      this.forEachNeed(operator, (cell) => {
        this.needed[cell] = 1;
        bytes += NEED_BYTES;
      });
      if (++this.operatorCount > MOST_OPERATORS) throw tooLarge("1 million PDDL actions");
      if (bytes > MOST_BYTES) throw tooLarge("512 MB of PDDL");
      visit(shifted(feet, action.move), action.to);
    }
  }

  *places(): Generator<readonly [feet: Point, posture: Posture]> {
    for (const place of this.found) {
      yield [pointOf(this.map, place >> 1), place & 1 ? "crouching" : "standing"];
    }
  }

  /** The indices of the smashable cells that matter. */
  *cells(): Generator<number> {
    const { needed } = this;
    for (let cell = needed.indexOf(1); cell >= 0; cell = needed.indexOf(1, cell + 1)) yield cell;
  }

  *operators(): Generator<Operator> {
    for (const [feet, posture] of this.places()) {
      for (let index = 0; index < this.actions.length; index++) {
        const action = this.actions[index];
        if (action.from === posture && this.mayApply(index, feet)) yield { action, index, feet };
      }
    }
  }

  /** Visits the conditions that can change. `mayApply` has settled all others. */
  forEachNeed(
    { action, index, feet }: Operator,
    visit: (cell: number, demand: Demand) => void,
  ): void {
    const [{ map }, { conditions }, demands] = [this, action, this.demands[index]];
    for (let at = 0; at < conditions.length; at++) {
      const cell = shifted(feet, conditions[at]);
      const demand = demands[at][cellAt(map, cell)];
      if (demand !== "nothing") visit(indexOf(map, cell), demand);
    }
  }

  private mayApply(index: number, feet: Point): boolean {
    const [{ map }, { conditions, move }, demands] = [
      this,
      this.actions[index],
      this.demands[index],
    ];
    const end = shifted(feet, move);
    if (!isInside(map, end) && edgeAt(map, end) !== "exit") return false;
    for (let at = 0; at < conditions.length; at++) {
      if (demands[at][cellAt(map, shifted(feet, conditions[at]))] === "impossible") return false;
    }
    return true;
  }
}

function demandsOf(map: OfficeMap, need: Need): Demand[] {
  const { kinds } = settingOf(map);
  return kinds.map((_, kind) => {
    if (!kindMayMeet(kinds, kind, need)) return "impossible";
    if (kind !== SMASHABLE) return "nothing";
    if (!kindMeets(kinds, SMASHABLE, need)) return "smashed";
    return kindMeets(kinds, EMPTY, need) ? "nothing" : "whole";
  });
}

function tooLarge(limit: string): InputError {
  return new InputError("too-large", `the case is over the limit of ${limit}`);
}
