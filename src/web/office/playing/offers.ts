/** Where the legal actions are shown on the map, and which of them a tap means. */
import { arcOf } from "../../../levels/pictures/route.js";
import type { Action } from "../../../levels/rules/action.js";
import type { Point } from "../../../levels/rules/map.js";
import { trueSpot } from "../../../levels/rules/platformer/physics.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import { applyAction, legalActions, shifted, startState } from "../../../levels/rules/state.js";
import { targetOf } from "../stage/script.js";

/** The actions that have a number, and a key. */
export const NUMBERED = 9;
/** In cells. */
const TAP_RADIUS = 0.75;

/** A place on the map, in cells and fractions of them. */
export interface Offer extends Point {
  readonly action: Action;
  readonly number?: number;
  /** The runs along a platformer's ledge that lead to where the action begins. */
  readonly runUp?: readonly Action[];
  readonly arc?: readonly Point[];
}

/** The most cells to look along a ledge, each way. */
const LONGEST_RUN_UP = 16;

/** A platformer has each flight only at its best take-off, so these are the flights from further along the ledge. */
function flightsAlong({ map, actions }: Puzzle): Pick<Offer, "action" | "runUp">[] {
  return (map.setting?.platformer ? ["Run Left", "Run Right"] : []).flatMap((name) => {
    const found: Pick<Offer, "action" | "runUp">[] = [];
    let state = startState(map);
    for (let runUp: Action[] = []; runUp.length < LONGEST_RUN_UP;) {
      const legal = legalActions(map, state, actions);
      const flights = legal.filter(({ flight }) => runUp.length > 0 && flight && flight.index >= 0);
      found.push(...flights.map((action) => ({ action, runUp })));
      const run = legal.find((it) => it.name === name);
      if (!run) break;
      [state, runUp] = [applyAction(map, state, run), [...runUp, run]];
    }
    return found;
  });
}

/** Each action is on the cell that it leads to or smashes. Those that share a cell stand side by side. */
export function offersIn(puzzle: Puzzle, legal: readonly Action[]): Offer[] {
  const all = [...legal.map((action) => ({ action })), ...flightsAlong(puzzle)];
  const arcs = all.map(({ action }) => arcOf(puzzle.map, action));
  const cells = all.map(({ action }, index) => {
    const { x, y } = arcs[index].at(-1) ?? shifted(trueSpot(puzzle.map.start), targetOf(action));
    return { x: Math.round(x), y: Math.round(y) };
  });
  const numbered = Math.min(NUMBERED, legal.length);
  return cells.flatMap(({ x, y }, index) => {
    const sharing = cells.flatMap((cell, other) => (cell.x === x && cell.y === y ? [other] : []));
    // Of those without a number, only the cheapest way to a cell is worth a mark.
    const shown = sharing.filter((other, rank) => other < numbered || rank === 0);
    if (!shown.includes(index)) return [];
    const across = 0.5 * (shown.indexOf(index) - (shown.length - 1) / 2);
    const number = index < numbered ? index + 1 : undefined;
    return [{ ...all[index], x: x + 0.5 + across, y: y + 0.6, number, arc: arcs[index] }];
  });
}

export function offerNear(offers: readonly Offer[], { x, y }: Point): Offer | undefined {
  const distance = (offer: Offer): number => Math.hypot(offer.x - x, offer.y - y);
  return offers
    .filter((offer) => distance(offer) <= TAP_RADIUS)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}
