/** A case as grounded STRIPS with action costs, for classical planners. */
import { asLines, chained, mapped, type Pieces, separated } from "../../base/pieces.js";
import type { Posture } from "../rules/action.js";
import { isInside, type OfficeMap, type Point, settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { coinsTouched, hasEscaped, indexOf, pointOf, shifted, startState } from "../rules/state.js";
import { Grounding, type Operator } from "./pddl/ground.js";

/** The first line of both files. */
export const PDDL_MARK = "; Written by getaway pddl.";

const OUTSIDE = "outside";

export function makePddl(puzzle: Puzzle): { domain: Pieces; problem: Pieces } {
  const { map, chance } = puzzle;
  const task = new Grounding(puzzle);
  const { posture, coins } = settingOf(map);
  const start = placeName(map, map.start, posture);
  const cells = (): Iterable<string> =>
    mapped(task.cells(), (cell) => cellName(pointOf(map, cell)));
  const facts = chained(
    ["(= (total-cost) 0)", `(at ${start})`],
    mapped(cells(), (cell) => `(whole ${cell})`),
    takenFacts(map, startState(map).taken),
  );
  const constants = chained(
    [OUTSIDE],
    mapped(task.places(), (place) => placeName(map, ...place)),
    cells(),
    mapped(coins, (cell) => coinName(map, cell)),
  );
  const file = (lines: Pieces[]): Pieces =>
    asLines([
      PDDL_MARK,
      `; Plain PDDL cannot hold the chance limit, so P=${chance} is left out: an optimal plan of`,
      "; this task has the least effort at any chance, and may be too risky for the case.",
      "; Names end in a cell's row and column, counted from 1 at the top left.",
      ...lines,
    ]);
  return {
    domain: file([
      "(define (domain office)",
      " (:requirements :strips :action-costs)",
      [" (:constants\n  ", separated(constants, "\n  "), ")"],
      // With a predicate for each fact, Fast Downward spends minutes looking for invariants.
      ` (:predicates (at ?place) (whole ?cell) (smashed ?cell)${coins.size > 0 ? " (taken ?coin)" : ""})`,
      " (:functions (total-cost) - number)",
      separated(actionsOf(map, task), "\n"),
      ")",
    ]),
    problem: file([
      "(define (problem escape)",
      " (:domain office)",
      [" (:init\n  ", separated(facts, "\n  "), ")"],
      ` (:goal ${goalOf(map, start)})`,
      " (:metric minimize (total-cost)))",
    ]),
  };
}

function* actionsOf(map: OfficeMap, task: Grounding): Generator<string> {
  let count = task.operatorCount;
  for (const operator of task.operators()) yield makeOperator(map, task, operator);
  for (const [feet, posture] of task.places()) {
    if (!settingOf(map).goals.has(indexOf(map, feet))) continue;
    count++;
    yield makeFinish(placeName(map, feet, posture));
  }
  // The validator VAL refuses a domain with no action, so such a domain gets one that is of no use.
  if (count === 0) yield makeAction("wait", [`(at ${OUTSIDE})`], [], 0);
}

/**
 * No action leads on from `outside`, so to ask for the coins here is to ask for them before the end.
 * A plan may run on past the level's end, but then its beginning is a plan too, and no dearer.
 */
function goalOf(map: OfficeMap, start: string): string {
  if (hasEscaped(map, startState(map))) return `(at ${start})`;
  const { coins, endsWithLastCoin } = settingOf(map);
  const facts = [...(endsWithLastCoin ? [] : [`(at ${OUTSIDE})`]), ...takenFacts(map, coins)];
  return facts.length === 1 ? facts[0] : `(and ${facts.join(" ")})`;
}

function makeOperator(map: OfficeMap, task: Grounding, operator: Operator): string {
  const { action, index, feet } = operator;
  const before = `(at ${placeName(map, feet, action.from)})`;
  const after = `(at ${destination(map, operator)})`;
  const needs: string[] = [];
  task.forEachNeed(operator, (cell, demand) =>
    needs.push(`(${demand} ${cellName(pointOf(map, cell))})`),
  );
  const effects = [
    ...(before === after ? [] : [`(not ${before})`, after]),
    ...action.smashes
      .map((offset) => cellName(shifted(feet, offset)))
      .map((cell) => `(not (whole ${cell})) (smashed ${cell})`),
    ...takenFacts(map, coinsTouched(map, { feet: shifted(feet, action.move), posture: action.to })),
  ];
  // The number keeps names apart that differ only in symbols which PDDL does not allow.
  const name = [`a${index + 1}`, ...(action.name.toLowerCase().match(/[a-z0-9]+/g) ?? [])];
  return makeAction(name.join("-") + suffix(feet), [before, ...needs], effects, action.effort);
}

/** Ends the plan in a goal, at no cost. */
function makeFinish(place: string): string {
  const before = `(at ${place})`;
  return makeAction(`finish-${place}`, [before], [`(not ${before})`, `(at ${OUTSIDE})`], 0);
}

function makeAction(name: string, needs: string[], effects: string[], cost: number): string {
  return [
    ` (:action ${name} :parameters ()`,
    `  :precondition (and ${needs.join(" ")})`,
    `  :effect (and ${[...effects, `(increase (total-cost) ${cost})`].join(" ")}))`,
  ].join("\n");
}

function takenFacts(map: OfficeMap, coins: Iterable<number>): string[] {
  return Array.from(coins, (cell) => `(taken ${coinName(map, cell)})`);
}

function coinName(map: OfficeMap, cell: number): string {
  return `coin${suffix(pointOf(map, cell))}`;
}

function suffix({ x, y }: Point): string {
  return `_${y + 1}_${x + 1}`;
}

function placeName(map: OfficeMap, feet: Point, posture: Posture): string {
  return isInside(map, feet) ? posture + suffix(feet) : OUTSIDE;
}

function destination(map: OfficeMap, { action, feet }: Operator): string {
  return placeName(map, shifted(feet, action.move), action.to);
}

function cellName(cell: Point): string {
  return `cell${suffix(cell)}`;
}
