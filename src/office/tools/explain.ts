/** The text of `solve --explain`. */
import { makeTable } from "../../base/table.js";
import { counted } from "../../base/text.js";
import type { Action } from "../rules/action.js";
import { chanceOf, makeFraction, makePercentage } from "../rules/chance.js";
import type { Puzzle } from "../rules/puzzle.js";
import { effortOf } from "../rules/replay.js";
import { startState } from "../rules/state.js";
import type { Reach } from "../search/reachable.js";
import type { Bounds, SearchOptions } from "../search/search.js";
import { reasonForNoHope } from "./no-hope.js";
import { drawScene, marked, type Painter, sceneOf, wholeMap } from "./picture.js";
import { routeOf } from "./route.js";

interface DrawingOptions extends SearchOptions {
  readonly paint?: Painter;
}

const NO_WAY_OUT = "No way out exists, at any chance.";

function describeChance(plan: readonly Action[]): string {
  const chance = chanceOf(plan);
  return `${makeFraction(chance)} (${makePercentage(chance)})`;
}

/** A plan's exact chance, and each of its risky steps. */
export function explainPlan(puzzle: Puzzle, plan: readonly Action[]): string[] {
  const heading = `The plan's chance is ${describeChance(plan)}; the case asks for ${puzzle.chance}%.`;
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
  { paint, ...options }: DrawingOptions = {},
): string[] {
  const reason = reasonForNoHope(puzzle, safest, options);
  const missed = `No plan has a chance of ${puzzle.chance}%.`;
  switch (reason.kind) {
    case "unknown":
      return [`${missed} The search was stopped before it knew whether there is a way out.`];
    case "risky": {
      const best = `${describeChance(reason.safest)}, with effort ${effortOf(reason.safest)}`;
      return [
        `${missed} The best chance that any plan reaches is ${best}.`,
        ...riskySteps(puzzle, reason.safest),
      ];
    }
    case "sealed":
      if (reason.reach) return drawReach(puzzle, reason.reach, paint);
      return [`${NO_WAY_OUT} There is too little memory to draw the reachable cells.`];
  }
}

function drawReach({ map }: Puzzle, { cells, exact }: Reach, paint?: Painter): string[] {
  const scene = marked(map, sceneOf(map, startState(map)), (index, under) =>
    cells[index] ? { symbol: ".", ink: "reachable" } : under,
  );
  const legend = `The feet ${exact ? "can reach" : "cannot leave"} the cells marked ".":`;
  return [`${NO_WAY_OUT} ${legend}`, ...drawScene(scene, wholeMap(map), paint)];
}
