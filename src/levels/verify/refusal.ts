/** Says why an action cannot be taken. */
import { counted, printable, quote } from "../../base/text.js";
import { describePoint } from "../formats/cell.js";
import type { Action, Need } from "../rules/action.js";
import { kindMeets, SMASHABLE } from "../rules/cell-kinds.js";
import {
  cellAt,
  edgeAt,
  isInside,
  type LevelMap,
  type Point,
  settingOf,
  sideAt,
} from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import {
  actionsAt,
  cellNow,
  coinsLeft,
  hasEscaped,
  legalActions,
  type Obstacle,
  obstacleTo,
  shifted,
  type State,
} from "../rules/state.js";

export interface Refusal {
  /** Ends a sentence that begins with the action's name. */
  readonly why: string;
  /** The cell that is in the way. */
  readonly cell?: Point;
}

/** A puzzle that remembers the actions which were taken out of it. */
export interface Restricted extends Puzzle {
  readonly forbidden?: readonly Action[];
}

const MOST_CHOICES = 12;

const NEEDS: ReadonlyMap<Need, string> = new Map([
  ["open", "an open cell"],
  ["blocked", "a solid or smashable cell"],
  ["ladder", "a ladder"],
  ["smashable", "a smashable cell"],
]);

/** For a name that is unknown, or whose pictures are all illegal in this state. */
export function refusalOf(
  { map, actions, forbidden }: Restricted,
  state: State,
  name: string,
): Refusal {
  const here = actionsAt(map, actions, state.feet);
  const pictures = here.filter((action) => action.name === name);
  const [nearest] = pictures.toSorted((a, b) => misfit(map, state, a) - misfit(map, state, b));
  const obstacle = nearest && obstacleTo(map, state, nearest);
  if (obstacle) return describeObstacle(map, state, obstacle, pictures.length);
  if (
    forbidden &&
    actionsAt(map, [...actions, ...forbidden], state.feet).some((action) => action.name === name)
  )
    return { why: "is forbidden" };
  const names = here.map((action) => action.name);
  if (map.setting?.platformer) {
    if (hasEscaped(map, state)) return describeObstacle(map, state, { kind: "escaped" }, 1);
    const legal = legalActions(map, state, actions).map((it) => quote(it.name));
    const choices =
      legal.length > 0
        ? `; there are ${legal.slice(0, MOST_CHOICES).join(", ")}${legal.length > MOST_CHOICES ? " and more" : ""}`
        : "";
    return {
      why: `is no move from ${describePoint(map, state.feet)}${suggestion(names, name) || choices}`,
    };
  }
  return { why: `is not an action${suggestion(names, name)}` };
}

/** How far a picture is from fitting. The one that nearly fits is most likely the one that was meant. */
function misfit(map: LevelMap, state: State, { conditions, from }: Action): number {
  const { kinds } = settingOf(map);
  const unmet = conditions.filter(
    (it) => !kindMeets(kinds, cellNow(map, state, shifted(state.feet, it)), it.need),
  );
  return from === state.posture ? unmet.length : Number.MAX_SAFE_INTEGER;
}

function describeObstacle(
  map: LevelMap,
  state: State,
  obstacle: Obstacle,
  pictures: number,
): Refusal {
  switch (obstacle.kind) {
    case "escaped":
      return { why: `comes after ${isInside(map, state.feet) ? "the level's end" : "the escape"}` };
    case "posture":
      return { why: `cannot be done while ${state.posture}` };
    case "footing":
      return { why: "needs the hero to stand" };
    case "death":
      return {
        why:
          coinsLeft(map, state) > 0
            ? `would kill the hero, with ${counted(coinsLeft(map, state), "coin")} left`
            : "would kill the hero",
      };
    case "item":
      return {
        why: `needs ${obstacle.name.startsWith("#") ? "its key" : quote(obstacle.name)}, which the hero does not have`,
      };
    case "fixture":
      return { why: `has no ${obstacle.sort} there to use` };
    case "edge": {
      const { cell } = obstacle;
      return { why: `would take the feet beyond ${describeEdge(map, cell, state.feet)}`, cell };
    }
    case "coins": {
      const left = counted(coinsLeft(map, state), "coin");
      return { why: `would leave with ${left} left`, cell: obstacle.cell };
    }
    case "cell": {
      const { cell, condition } = obstacle;
      const need = `${describeNeed(map, condition.need)} at ${describePoint(map, cell, state.feet)}`;
      const among = pictures > 1 ? ` (in the nearest of its ${pictures} pictures)` : "";
      return { why: `needs ${need}, which is ${describeCell(map, state, cell)}${among}`, cell };
    }
  }
}

function describeNeed(map: LevelMap, need: Need): string {
  const fitting = settingOf(map).kinds.filter(({ meets }) => meets.includes(need));
  const choices = fitting.map(({ description }) => description).join(" or ");
  return NEEDS.get(need) ?? printable(`a cell that is ${choices}`);
}

function describeEdge(map: LevelMap, cell: Point, feet: Point): string {
  const edge = edgeAt(map, cell, feet);
  return `the ${sideAt(map, cell, feet)} edge, which is ${edge === "wall" ? "a wall" : edge}`;
}

function describeCell(map: LevelMap, state: State, cell: Point): string {
  if (!isInside(map, cell)) {
    const edge = edgeAt(map, cell, state.feet);
    if (edge === "wall") return "in the wall around the map";
    return edge === "deadly" ? "beyond a deadly edge" : "outside the map";
  }
  const kind = cellAt(map, cell);
  if (kind !== cellNow(map, state, cell)) return kind === SMASHABLE ? "already smashed" : "shut";
  return printable(settingOf(map).kinds[kind].description);
}

/** Offers the name that differs from the given one only in letter case and punctuation, if any. */
export function suggestion(names: readonly string[], name: string): string {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s!()_-]/g, "");
  const near = names.find((known) => letters(known) === letters(name));
  return near === undefined ? "" : `; did you mean ${quote(near)}?`;
}
