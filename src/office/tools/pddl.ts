/** A case as grounded STRIPS with action costs, for classical planners. */
import { InputError } from "../../base/errors.js";
import type { Action, Need, Posture } from "../rules/action.js";
import { kindMayMeet, SMASHABLE } from "../rules/cell-kinds.js";
import { cellAt, isInside, type OfficeMap, type Point, settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { indexOf, shifted } from "../rules/state.js";

/** The first line of both files. */
export const PDDL_MARK = "; Written by getaway pddl.";

const MOST_OPERATORS = 1_000_000;
const OUTSIDE = "outside";

/** An action at one place. `index` is the action's position in the rules. */
interface Operator {
  readonly action: Action;
  readonly index: number;
  readonly feet: Point;
}

export function makePddl(puzzle: Puzzle): { domain: string; problem: string } {
  const { map, chance } = puzzle;
  const operators = ground(puzzle);
  const start = placeName(map, map.start, "standing");
  const places = new Set([start, OUTSIDE]);
  const cells = new Set<string>();
  for (const operator of operators) {
    places.add(destination(map, operator));
    for (const { cell } of smashablesNeeded(map, operator)) cells.add(cellName(cell));
  }
  const facts = [`(at ${start})`, ...[...cells].map((cell) => `(whole ${cell})`)];
  const file = (lines: string[]): string =>
    [
      PDDL_MARK,
      `; Plain PDDL cannot hold the chance limit, so P=${chance} is left out: an optimal plan of`,
      "; this task has the least effort at any chance, and may be too risky for the case.",
      "; Names end in a cell's row and column, counted from 1 at the top left.",
      ...lines,
      "",
    ].join("\n");
  return {
    domain: file([
      "(define (domain office)",
      " (:requirements :strips :action-costs)",
      ` (:constants\n  ${[...places, ...cells].join("\n  ")})`,
      // With a predicate for each fact, Fast Downward spends minutes looking for invariants.
      " (:predicates (at ?place) (whole ?cell) (smashed ?cell))",
      " (:functions (total-cost) - number)",
      ...operators.map((operator) => makeOperator(map, operator)),
      ")",
    ]),
    problem: file([
      "(define (problem escape)",
      " (:domain office)",
      ` (:init\n  ${["(= (total-cost) 0)", ...facts].join("\n  ")})`,
      ` (:goal (at ${OUTSIDE}))`,
      " (:metric minimize (total-cost)))",
    ]),
  };
}

/** The operators reachable from the start, relaxed so that a smashable cell is both intact and open. */
function ground({ map, actions }: Puzzle): Operator[] {
  const operators: Operator[] = [];
  const places: [Point, Posture][] = [];
  const seen = new Uint8Array(2 * map.cells.length);
  const visit = (feet: Point, posture: Posture): void => {
    const place = 2 * indexOf(map, feet) + Number(posture === "crouching");
    if (!isInside(map, feet) || seen[place]) return;
    seen[place] = 1;
    places.push([feet, posture]);
  };
  visit(map.start, "standing");
  for (const [feet, posture] of places) {
    for (const [index, action] of actions.entries()) {
      if (action.from !== posture || !mayApply(map, feet, action)) continue;
      if (operators.push({ action, index, feet }) > MOST_OPERATORS) {
        throw new InputError("too-large", "the case is over the limit of 1 million PDDL actions");
      }
      visit(shifted(feet, action.move), action.to);
    }
  }
  return operators;
}

function mayApply(map: OfficeMap, feet: Point, { conditions }: Action): boolean {
  return conditions.every((it) =>
    kindMayMeet(settingOf(map).kinds, cellAt(map, shifted(feet, it)), it.need),
  );
}

/** Only these conditions can change; `mayApply` has settled all others. */
function smashablesNeeded(
  map: OfficeMap,
  { action, feet }: Operator,
): { cell: Point; need: Need }[] {
  return action.conditions
    .map((condition) => ({ cell: shifted(feet, condition), need: condition.need }))
    .filter(({ cell }) => cellAt(map, cell) === SMASHABLE);
}

function makeOperator(map: OfficeMap, operator: Operator): string {
  const { action, index, feet } = operator;
  const before = `(at ${placeName(map, feet, action.from)})`;
  const after = `(at ${destination(map, operator)})`;
  const needs = smashablesNeeded(map, operator).map(
    ({ cell, need }) => `(${need === "open" ? "smashed" : "whole"} ${cellName(cell)})`,
  );
  const effects = [
    ...(before === after ? [] : [`(not ${before})`, after]),
    ...action.smashes
      .map((offset) => cellName(shifted(feet, offset)))
      .map((cell) => `(not (whole ${cell})) (smashed ${cell})`),
    `(increase (total-cost) ${action.effort})`,
  ];
  // The number keeps names apart that differ only in symbols which PDDL does not allow.
  const name = [`a${index + 1}`, ...(action.name.toLowerCase().match(/[a-z0-9]+/g) ?? [])];
  return [
    ` (:action ${name.join("-")}${suffix(feet)} :parameters ()`,
    `  :precondition (and ${[before, ...needs].join(" ")})`,
    `  :effect (and ${effects.join(" ")}))`,
  ].join("\n");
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
