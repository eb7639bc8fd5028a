/** Checks an answer against the rules alone. Nothing here comes from the search. */
import { InputError } from "../../base/errors.js";
import { counted, quote } from "../../base/text.js";
import type { Action, Need } from "../rules/action.js";
import { type Answer, parseAnswer } from "../formats/answer.js";
import { CELL_KINDS } from "../rules/cell-kinds.js";
import { chanceOf, makePercentage, meets } from "../rules/chance.js";
import { cellAt, isInside, type OfficeMap, type Point } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { effortOf, type Replay, replayNames } from "../rules/replay.js";
import { cellNow, coinsLeft, type State } from "../rules/state.js";
import { drawPointingAt } from "../tools/picture.js";
import { type Verdict, verdict } from "./verdict.js";

export interface Checked {
  /** `legal`, or the first fault. */
  readonly verdict: Verdict;
  /** The actions up to the first illegal one. Null if the answer holds no plan. */
  readonly plan: readonly Action[] | null;
}

const NEEDS: Readonly<Record<Need, string>> = {
  open: "an open cell",
  blocked: "a solid or smashable cell",
  ladder: "a ladder",
  smashable: "a smashable cell",
};

export function checkAnswer(puzzle: Puzzle, text: string): Checked {
  let answer: Answer;
  try {
    answer = parseAnswer(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { verdict: verdict("malformed", error.message), plan: null };
  }
  if (answer.plan === null) {
    return { verdict: verdict("legal", '"no hope" has no plan to replay'), plan: null };
  }
  const played = replayNames(puzzle.map, puzzle.actions, answer.plan);
  const { plan } = played;
  const fault = illegality(puzzle, played, answer.plan);
  return { verdict: fault ?? checkTotals(plan, answer.effort, puzzle.chance), plan };
}

function illegality(
  { map, actions }: Puzzle,
  { state, steps, obstacle, escapes }: Replay,
  names: readonly string[],
): Verdict | undefined {
  const picture = (cell: Point): string => drawPointingAt(map, state, cell);
  if (steps === names.length) {
    if (escapes) return undefined;
    const detail = `after ${counted(steps, "step")} the plan ends inside the map, at ${place(state.feet)}`;
    return verdict("illegal", detail, { picture: picture(state.feet) });
  }
  const step = steps + 1;
  const fault = (why: string, cell?: Point): Verdict =>
    verdict("illegal", `step ${step}, ${quote(names[steps])}, ${why}`, {
      step,
      ...(cell && { cell: { row: cell.y + 1, column: cell.x + 1 } }),
      picture: picture(cell ?? state.feet),
    });
  switch (obstacle?.kind) {
    case undefined:
      return fault(`is not an action${suggestion(actions, names[steps])}`);
    case "escaped":
      return fault("comes after the escape");
    case "posture":
      return fault(`cannot be done while ${state.posture}`);
    case "edge":
      return fault("would take the feet beyond an edge that is no exit", obstacle.cell);
    case "coins":
      return fault(
        `would leave with ${counted(coinsLeft(map, state), "coin")} left`,
        obstacle.cell,
      );
    case "cell": {
      const { cell, condition } = obstacle;
      const found = describeCell(map, state, cell);
      return fault(`needs ${NEEDS[condition.need]} at ${place(cell)}, which is ${found}`, cell);
    }
  }
}

function place({ x, y }: Point): string {
  return `row ${y + 1}, column ${x + 1}`;
}

function describeCell(map: OfficeMap, state: State, cell: Point): string {
  if (!isInside(map, cell)) return "outside the map";
  const kind = cellAt(map, cell);
  return kind === cellNow(map, state, cell) ? CELL_KINDS[kind].description : "already smashed";
}

function suggestion(actions: readonly Action[], name: string): string {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s!()_-]/g, "");
  const near = actions.find((action) => letters(action.name) === letters(name));
  return near ? `; did you mean ${quote(near.name)}?` : "";
}

function checkTotals(plan: readonly Action[], stated: number | null, least: number): Verdict {
  const effort = effortOf(plan);
  const chance = chanceOf(plan);
  const shown = makePercentage(chance);
  if (!meets(chance, least)) {
    return verdict("too-risky", `the plan's chance is ${shown}, and the case asks for ${least}%`);
  }
  if (stated !== effort) {
    return verdict("misstated-effort", `the answer says ${stated}, but its plan takes ${effort}`);
  }
  return verdict("legal", `the plan escapes with effort ${effort} and chance ${shown}`);
}
