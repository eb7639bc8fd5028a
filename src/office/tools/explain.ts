/** The text of `solve --explain`. */
import { makeTable } from "../../base/table.js";
import { counted } from "../../base/text.js";
import type { Action } from "../rules/action.js";
import { chanceOf, makeFraction, makePercentage } from "../rules/chance.js";
import type { Puzzle } from "../rules/puzzle.js";
import { effortOf } from "../rules/replay.js";
import type { Bounds, SearchOptions } from "../search/search.js";
import { reasonForNoHope } from "./no-hope.js";
import { routeOf } from "./route.js";
import { type Drawing, explainSealed } from "./sealed.js";

function describeChance(plan: readonly Action[]): string {
  const chance = chanceOf(plan);
  return `${makeFraction(chance)} (${makePercentage(chance)})`;
}

/** From the middle of a game, it is the chance of the whole that must meet P. */
function withPast({ after = [] }: Puzzle, plan: readonly Action[]): string {
  if (after.length === 0) return "";
  return `, or ${describeChance([...after, ...plan])} with the actions before it`;
}

/** A plan's exact chance, and each of its risky steps. */
export function explainPlan(puzzle: Puzzle, plan: readonly Action[]): string[] {
  const heading = `The plan's chance is ${describeChance(plan)}${withPast(puzzle, plan)}; the case asks for ${puzzle.chance}%.`;
  return [heading, ...riskySteps(puzzle, plan)];
}

function riskySteps({ map }: Puzzle, plan: readonly Action[]): string[] {
  const route = routeOf(map, plan);
  const soFar = { numerator: 1n, denominator: 1n };
  const rows = plan.flatMap((action, index) => {
    if (action.chance === 100) return [];
    soFar.numerator *= BigInt(action.chance);
    soFar.denominator *= 100n;
    const { x, y } = route[index];
    const cells = [index + 1, action.name, y + 1, x + 1, `${action.chance}%`];
    return [[...cells.map(String), makePercentage(soFar)]];
  });
  if (rows.length === 0) return ["No step is risky."];
  return [
    `${counted(rows.length, "risky step")}:`,
    ...makeTable([["step", "action", "row", "column", "chance", "so far"], ...rows], "rlrrrr"),
  ];
}

/** Why a case is hopeless, given the last result of the search for its safest plan. */
export function explainNoHope(
  puzzle: Puzzle,
  safest: Pick<Bounds, "status" | "plan">,
  { memoryBytes, ...drawing }: SearchOptions & Drawing = {},
): string[] {
  const reason = reasonForNoHope(puzzle, safest, { memoryBytes });
  const missed = `No plan has a chance of ${puzzle.chance}%.`;
  switch (reason.kind) {
    case "unknown":
      return [`${missed} The search was stopped before it knew whether there is a way out.`];
    case "risky": {
      const best = `${describeChance(reason.safest)}${withPast(puzzle, reason.safest)}, with effort ${effortOf(reason.safest)}`;
      return [
        `${missed} The best chance that any plan reaches is ${best}.`,
        ...riskySteps(puzzle, reason.safest),
      ];
    }
    case "sealed":
      return explainSealed(puzzle, reason.reach, drawing);
  }
}
