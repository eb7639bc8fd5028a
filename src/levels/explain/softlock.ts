/** Softlocks in words and pictures. */
import { counted } from "../../base/text.js";
import { describePoint } from "../formats/cell.js";
import type { Action } from "../rules/action.js";
import type { LevelMap, Point } from "../rules/map.js";
import { effortOf, replay } from "../rules/replay.js";
import { pointOf } from "../rules/state.js";
import type { SoftlockBounds } from "../search/softlocks.js";
import { condensePlan } from "../pictures/frontier-text.js";
import { drawExcerpt, type Glyph, marked, type Scene } from "../pictures/picture.js";
import { routeLegend, routeScene, routeOf } from "../pictures/route.js";

const STUCK: Glyph = { symbol: "?", ink: "stuck" };

/** A cheapest way into a softlock, false if there is none, or null if that is undecided. */
export type Softlock = { readonly effort: number; readonly plan: readonly string[] } | false | null;

export function softlockOf({ status, plan }: Pick<SoftlockBounds, "status" | "plan">): Softlock {
  if (plan) return { effort: effortOf(plan), plan: plan.map(({ name }) => name) };
  return status === "hopeless" ? false : null;
}

export function isComplete({ status }: SoftlockBounds): boolean {
  return status === "optimal" || status === "hopeless";
}

export function stuckCells(map: LevelMap, { cells }: SoftlockBounds): Point[] {
  return [...cells.keys()].filter((cell) => cells[cell] === 1).map((cell) => pointOf(map, cell));
}

/** The lines below a picture from `markStuck`. */
export function describeSoftlocks(map: LevelMap, found: SoftlockBounds): string[] {
  const { plan } = found;
  if (!plan) return [isComplete(found) ? "There is no softlock." : "No softlock was found so far."];
  const count =
    counted(
      found.cells.reduce((sum, mark) => sum + mark, 0),
      "cell",
    ) + (isComplete(found) ? "" : " or more");
  const way = plan.length > 0 ? `: ${condensePlan(plan.map(({ name }) => name))}` : ".";
  return [
    `${STUCK.symbol} the hero can get stuck here: ${count}`,
    `The nearest is the ${describeSoftlock(map, plan)}${way}`,
  ];
}

/** `plan` is a way into the softlock. */
export function describeSoftlock(map: LevelMap, plan: readonly Action[]): string {
  const when = plan.length === 0 ? "from the start" : `after ${counted(plan.length, "step")}`;
  return `softlock at ${describePoint(map, replay(map, plan).state.feet)}, ${when}`;
}

/** The way into a softlock, with the hero at its end. */
export function drawSoftlock(map: LevelMap, plan: readonly Action[]): string[] {
  const { feet, posture, fixtures } = replay(map, plan).state;
  const end = { ...feet, posture, smashed: [] };
  const legend = routeLegend(map, { posture: end.posture, label: "stuck from here on" });
  return [
    ...drawExcerpt(map, routeScene(map, routeOf(map, plan), { feet, posture, fixtures }), end),
    legend,
  ];
}

/** Marks each cell that has a 1. */
export function markStuck(map: LevelMap, scene: Scene, cells: Uint8Array): Scene {
  return marked(map, scene, (index, under) => (cells[index] ? STUCK : under));
}
