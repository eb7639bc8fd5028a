/** Checks an answer against the rules alone. Nothing here comes from the search. */
import { InputError } from "../../base/errors.js";
import { counted, quote } from "../../base/text.js";
import type { Action } from "../rules/action.js";
import { type Answer, parseAnswer } from "../formats/answer.js";
import { chanceOf, makePercentage } from "../rules/chance.js";
import { settingOf } from "../rules/map.js";
import { isSafeEnough, type Puzzle } from "../rules/puzzle.js";
import { effortOf, type Replay, replayNames } from "../rules/replay.js";
import { coinsLeft } from "../rules/state.js";
import { describePoint, drawPointingAt } from "../tools/picture.js";
import { refusalOf } from "./refusal.js";
import { type Verdict, verdict } from "./verdict.js";

export interface Checked {
  /** `legal`, or the first fault. */
  readonly verdict: Verdict;
  /** The actions up to the first illegal one. Null if the answer holds no plan. */
  readonly plan: readonly Action[] | null;
}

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
  return { verdict: fault ?? checkTotals(puzzle, plan, answer.effort), plan };
}

function unfinished({ map }: Puzzle, { state, steps }: Replay): Verdict {
  const { goals, edges } = settingOf(map);
  const left = coinsLeft(map, state);
  const lack =
    left > 0 ? `, with ${counted(left, "coin")} left` : goals.size > 0 ? ", which is no goal" : "";
  const inside = Object.values(edges).includes("exit") ? " inside the map," : "";
  const detail = `after ${counted(steps, "step")} the plan ends${inside} at ${describePoint(state.feet)}${lack}`;
  return verdict("illegal", detail, { picture: drawPointingAt(map, state, state.feet) });
}

function illegality(puzzle: Puzzle, played: Replay, names: readonly string[]): Verdict | undefined {
  const { state, steps, escapes } = played;
  if (steps === names.length) return escapes ? undefined : unfinished(puzzle, played);
  const step = steps + 1;
  const { why, cell } = refusalOf(puzzle, state, names[steps]);
  return verdict("illegal", `step ${step}, ${quote(names[steps])}, ${why}`, {
    step,
    ...(cell && { cell: { row: cell.y + 1, column: cell.x + 1 } }),
    picture: drawPointingAt(puzzle.map, state, cell ?? state.feet),
  });
}

function checkTotals(puzzle: Puzzle, plan: readonly Action[], stated: number | null): Verdict {
  const effort = effortOf(plan);
  const { after = [], chance: least } = puzzle;
  if (!isSafeEnough(puzzle, plan)) {
    const whole = makePercentage(chanceOf([...after, ...plan]));
    const past = after.length > 0 ? " with the actions before it" : "";
    const detail = `the plan's chance is ${whole}${past}, and the case asks for ${least}%`;
    return verdict("too-risky", detail);
  }
  if (stated !== effort) {
    return verdict("misstated-effort", `the answer says ${stated}, but its plan takes ${effort}`);
  }
  const shown = makePercentage(chanceOf(plan));
  return verdict("legal", `the plan escapes with effort ${effort} and chance ${shown}`);
}
