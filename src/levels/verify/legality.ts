/** Checks an answer against the rules alone. Nothing here comes from the search. */
import { attempt, InputError } from "../../base/errors.js";
import { counted, quote } from "../../base/text.js";
import { describePoint } from "../formats/cell.js";
import type { Action } from "../rules/action.js";
import { parseAnswer } from "../formats/answer.js";
import { type Chance, chanceOfUses, makePercentage, meets } from "../rules/chance.js";
import { hasExit, roomAt, settingOf } from "../rules/map.js";
import { type Puzzle, wholeChance } from "../rules/puzzle.js";
import { type Replay, replayNames } from "../rules/replay.js";
import { coinsLeft } from "../rules/state.js";
import { drawPointingAt } from "../pictures/picture.js";
import { refusalOf } from "./refusal.js";
import { type Verdict, verdict } from "./verdict.js";

export interface Checked {
  /** `legal`, or the first fault. */
  readonly verdict: Verdict;
  /** That of the actions up to the first illegal one. Null if the answer holds no plan. */
  readonly effort: number | null;
}

/** Keeps only totals, for an answer may have millions of steps. `onStep` gets each legal action. */
export function checkAnswer(
  puzzle: Puzzle,
  text: string,
  onStep?: (action: Action) => void,
): Checked {
  const answer = attempt(() => parseAnswer(text));
  if (answer instanceof InputError)
    return { verdict: verdict("malformed", answer.message), effort: null };
  if (answer.plan === null) {
    return { verdict: verdict("legal", '"no hope" has no plan to replay'), effort: null };
  }
  let effort = 0;
  const uses = new Map<number, number>();
  const played = replayNames(puzzle.map, puzzle.actions, answer.plan, (action) => {
    effort += action.effort;
    uses.set(action.chance, (uses.get(action.chance) ?? 0) + 1);
    onStep?.(action);
  });
  const fault = illegality(puzzle, played, played.refused);
  return {
    verdict: fault ?? checkTotals(puzzle, effort, chanceOfUses(uses), answer.effort),
    effort,
  };
}

function unfinished({ map }: Puzzle, { state, steps }: Replay): Verdict {
  const { goals, edges } = settingOf(map);
  const left = coinsLeft(map, state);
  const lack =
    left > 0 ? `, with ${counted(left, "coin")} left` : goals.size > 0 ? ", which is no goal" : "";
  const inside = hasExit({ edges }) ? " inside the map," : "";
  const detail = `after ${counted(steps, "step")} the plan ends${inside} at ${describePoint(map, state.feet)}${lack}`;
  return verdict("illegal", detail, { picture: drawPointingAt(map, state, state.feet) });
}

function illegality(puzzle: Puzzle, played: Replay, refused?: string): Verdict | undefined {
  const { state, steps, escapes } = played;
  if (refused === undefined) return escapes ? undefined : unfinished(puzzle, played);
  const step = steps + 1;
  const { why, cell } = refusalOf(puzzle, state, refused);
  const room = cell && (roomAt(puzzle.map, cell) ?? roomAt(puzzle.map, state.feet));
  const [top, left] = [room?.y ?? 0, room?.x ?? 0];
  return verdict("illegal", `step ${step}, ${quote(refused)}, ${why}`, {
    step,
    ...(cell && {
      cell: { row: cell.y - top + 1, column: cell.x - left + 1, ...(room && { room: room.name }) },
    }),
    picture: drawPointingAt(puzzle.map, state, cell ?? state.feet),
  });
}

function checkTotals(
  puzzle: Puzzle,
  effort: number,
  chance: Chance,
  stated: number | null,
): Verdict {
  const least = puzzle.chance;
  const before = wholeChance(puzzle);
  const total = {
    numerator: before.numerator * chance.numerator,
    denominator: before.denominator * chance.denominator,
  };
  if (!meets(total, least)) {
    const whole = makePercentage(total);
    const past = puzzle.past ? " with the actions before it" : "";
    const detail = `the plan's chance is ${whole}${past}, and the case asks for ${least}%`;
    return verdict("too-risky", detail);
  }
  if (stated !== effort) {
    return verdict("misstated-effort", `the answer says ${stated}, but its plan takes ${effort}`);
  }
  const shown = makePercentage(chance);
  return verdict("legal", `the plan escapes with effort ${effort} and chance ${shown}`);
}
