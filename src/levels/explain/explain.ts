/** The text of `solve --explain`. */
import { makeTable } from "../../base/table.js";
import { counted, printable } from "../../base/text.js";
import type { Action } from "../rules/action.js";
import { type Chance, chanceOf, makeFraction, makePercentage } from "../rules/chance.js";
import { type LevelMap, roomAt } from "../rules/map.js";
import { type Puzzle, wholeChance } from "../rules/puzzle.js";
import { effortOf } from "../rules/replay.js";
import { feetAfter } from "../rules/state.js";
import type { Reason } from "../search/no-hope.js";
import { type Drawing, explainSealed } from "./sealed.js";
import { storyOf } from "./story.js";

const MOST_STEPS_CROPPED = 30;

function describeChance(chance: Chance): string {
  return `${makeFraction(chance)} (${makePercentage(chance)})`;
}

/** From the middle of a game, it is the chance of the whole that must meet P. */
function withPast(puzzle: Puzzle, plan: readonly Action[]): string {
  if (!puzzle.past) return "";
  return `, or ${describeChance(wholeChance(puzzle, plan))} with the actions before it`;
}

/** A plan's exact chance, and each of its risky steps. */
export function explainPlan(puzzle: Puzzle, plan: readonly Action[]): string[] {
  const chance = `${describeChance(chanceOf(plan))}${withPast(puzzle, plan)}`;
  return [
    `The plan's chance is ${chance}; the case asks for ${puzzle.chance}%.`,
    ...riskySteps(puzzle, plan),
    ...storyOf(puzzle.map, plan).map((event, at) => `${at + 1}. ${event}`),
  ];
}

function riskySteps({ map }: Puzzle, plan: readonly Action[], most = Infinity): string[] {
  const count = plan.reduce((sum, { chance }) => sum + Number(chance < 100), 0);
  if (count === 0) return ["No step is risky."];
  const heading = `${counted(count, "risky step")}${count > most ? `, of which the first ${most}` : ""}:`;
  return [heading, ...makeTable([...riskyRows(map, plan, most)], "rlrrrr")];
}

function* riskyRows(map: LevelMap, plan: readonly Action[], most: number): Generator<string[]> {
  yield ["step", "action", "row", "column", "chance", "so far"];
  const soFar = { numerator: 1n, denominator: 1n };
  let shown = "";
  let feet = map.start;
  for (let step = 0, rows = 0; step < plan.length && rows < most; step++) {
    const { name, chance } = plan[step];
    const room = roomAt(map, feet);
    const [x, y] = [feet.x - (room?.x ?? 0), feet.y - (room?.y ?? 0)];
    feet = feetAfter(map, feet, plan[step]);
    if (chance === 100) continue;
    // Once the chance is too small to show it stays so, and its digits need not grow any more.
    if (!shown.startsWith("<")) {
      soFar.numerator *= BigInt(chance);
      soFar.denominator *= 100n;
      shown = makePercentage(soFar);
    }
    rows++;
    yield [
      `${step + 1}`,
      room ? `${name}, in ${printable(room.name)}` : name,
      `${y + 1}`,
      `${x + 1}`,
      `${chance}%`,
      shown,
    ];
  }
}

/** Puts the reason why a case is hopeless into words. */
export function explainNoHope(puzzle: Puzzle, reason: Reason, drawing: Drawing = {}): string[] {
  const missed = `No plan has a chance of ${puzzle.chance}%.`;
  switch (reason.kind) {
    case "unknown":
      return [`${missed} The search was stopped before it knew whether there is a way out.`];
    case "risky": {
      const best = `${describeChance(chanceOf(reason.safest))}${withPast(puzzle, reason.safest)}, with effort ${effortOf(reason.safest)}`;
      return [
        `${missed} The best chance that any plan reaches is ${best}.`,
        ...riskySteps(puzzle, reason.safest, drawing.crop ? MOST_STEPS_CROPPED : Infinity),
      ];
    }
    case "sealed":
      return explainSealed(puzzle, reason.reach, drawing);
  }
}
