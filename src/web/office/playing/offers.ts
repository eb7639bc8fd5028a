/** Where the legal actions are shown on the map, and which of them a tap means. */
import type { Action } from "../../../levels/rules/action.js";
import type { Point } from "../../../levels/rules/map.js";
import { shifted } from "../../../levels/rules/state.js";
import { targetOf } from "../stage/script.js";

/** The actions that have a number, and a key. */
export const NUMBERED = 9;
/** In cells. */
const TAP_RADIUS = 0.75;

/** A place on the map, in cells and fractions of them. */
export interface Offer extends Point {
  readonly action: Action;
  readonly number?: number;
}

/** Each action is on the cell that it leads to or smashes. Those that share a cell stand side by side. */
export function offersAt(feet: Point, legal: readonly Action[]): Offer[] {
  const cells = legal.map((action) => shifted(feet, targetOf(action)));
  return cells.flatMap(({ x, y }, index) => {
    const sharing = cells.flatMap((cell, other) => (cell.x === x && cell.y === y ? [other] : []));
    // Of those without a number, only the cheapest way to a cell is worth a mark.
    const shown = sharing.filter((other, rank) => other < NUMBERED || rank === 0);
    if (!shown.includes(index)) return [];
    const across = 0.5 * (shown.indexOf(index) - (shown.length - 1) / 2);
    const number = index < NUMBERED ? index + 1 : undefined;
    return [{ x: x + 0.5 + across, y: y + 0.6, action: legal[index], number }];
  });
}

export function offerNear(offers: readonly Offer[], { x, y }: Point): Offer | undefined {
  const distance = (offer: Offer): number => Math.hypot(offer.x - x, offer.y - y);
  return offers
    .filter((offer) => distance(offer) <= TAP_RADIUS)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}
