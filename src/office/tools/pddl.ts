/** A case as grounded STRIPS with action costs, for classical planners. */
import { InputError } from "../../base/errors.js";
import type { Action, Posture } from "../rules/action.js";
import { EMPTY, kindMayMeet, kindMeets, SMASHABLE } from "../rules/cell-kinds.js";
import { cellAt, edgeAt, isInside, type OfficeMap, type Point, settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { coinsTouched, hasEscaped, indexOf, pointOf, shifted, startState } from "../rules/state.js";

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
  const { operators, goals } = ground(puzzle);
  const { posture, coins } = settingOf(map);
  const start = placeName(map, map.start, posture);
  const places = new Set([start, OUTSIDE]);
  const cells = new Set<string>();
  for (const operator of operators) {
    places.add(destination(map, operator));
    for (const { cell } of smashablesNeeded(map, operator)) cells.add(cellName(cell));
  }
  const facts = [
    `(at ${start})`,
    ...[...cells].map((cell) => `(whole ${cell})`),
    ...takenFacts(map, startState(map).taken),
  ];
  const constants = [...places, ...cells, ...[...coins].map((cell) => coinName(map, cell))];
  const actions = [...operators.map((it) => makeOperator(map, it)), ...goals.map(makeFinish)];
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
      ` (:constants\n  ${constants.join("\n  ")})`,
      // With a predicate for each fact, Fast Downward spends minutes looking for invariants.
      ` (:predicates (at ?place) (whole ?cell) (smashed ?cell)${coins.size > 0 ? " (taken ?coin)" : ""})`,
      " (:functions (total-cost) - number)",
      // The validator VAL refuses a domain with no action, so such a domain gets one that is of no use.
      ...(actions.length > 0 ? actions : [makeAction("wait", [`(at ${OUTSIDE})`], [], 0)]),
      ")",
    ]),
    problem: file([
      "(define (problem escape)",
      " (:domain office)",
      ` (:init\n  ${["(= (total-cost) 0)", ...facts].join("\n  ")})`,
      ` (:goal ${goalOf(map, start)})`,
      " (:metric minimize (total-cost)))",
    ]),
  };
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

/**
 * The operators, and the names of the places in a goal, that are reachable from the start. This is
 * relaxed so that a smashable cell is both intact and open.
 */
function ground({ map, actions }: Puzzle): { operators: Operator[]; goals: string[] } {
  const operators: Operator[] = [];
  const places: [Point, Posture][] = [];
  const seen = new Uint8Array(2 * map.cells.length);
  const visit = (feet: Point, posture: Posture): void => {
    const place = 2 * indexOf(map, feet) + Number(posture === "crouching");
    if (!isInside(map, feet) || seen[place]) return;
    seen[place] = 1;
    places.push([feet, posture]);
  };
  visit(map.start, settingOf(map).posture);
  for (const [feet, posture] of places) {
    for (const [index, action] of actions.entries()) {
      if (action.from !== posture || !mayApply(map, feet, action)) continue;
      if (operators.push({ action, index, feet }) > MOST_OPERATORS) {
        throw new InputError("too-large", "the case is over the limit of 1 million PDDL actions");
      }
      visit(shifted(feet, action.move), action.to);
    }
  }
  const inGoals = places.filter(([feet]) => settingOf(map).goals.has(indexOf(map, feet)));
  return { operators, goals: inGoals.map((place) => placeName(map, ...place)) };
}

function mayApply(map: OfficeMap, feet: Point, { conditions, move }: Action): boolean {
  const end = shifted(feet, move);
  if (!isInside(map, end) && edgeAt(map, end) !== "exit") return false;
  return conditions.every((it) =>
    kindMayMeet(settingOf(map).kinds, cellAt(map, shifted(feet, it)), it.need),
  );
}

/** Only these conditions can change; `mayApply` has settled all others. */
function smashablesNeeded(
  map: OfficeMap,
  { action, feet }: Operator,
): { cell: Point; whole: boolean }[] {
  const { kinds } = settingOf(map);
  return action.conditions.flatMap((condition) => {
    const cell = shifted(feet, condition);
    if (cellAt(map, cell) !== SMASHABLE) return [];
    const whole = kindMeets(kinds, SMASHABLE, condition.need);
    return whole && kindMeets(kinds, EMPTY, condition.need) ? [] : [{ cell, whole }];
  });
}

function makeOperator(map: OfficeMap, operator: Operator): string {
  const { action, index, feet } = operator;
  const before = `(at ${placeName(map, feet, action.from)})`;
  const after = `(at ${destination(map, operator)})`;
  const needs = smashablesNeeded(map, operator).map(
    ({ cell, whole }) => `(${whole ? "whole" : "smashed"} ${cellName(cell)})`,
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
