/** The agent's own model of one monster: the rules of the game, as far as it can apply them. */
import { type Style, STYLE_TRAITS, type StyleTraits } from "../../protocol/style.js";
import { type Cell, NOWHERE, STEP } from "../grid.js";
import type { Terrain } from "../map/terrain.js";

/** A monster's cell, the direction of the cell it last left, and the moves for which it is held. */
export type Pose = number;

/** Where a hunter last saw you, and the direction in which you then stepped; 0 for no trail. */
export type Trail = number;

const MOST_HELD = 15;

export function makePose(cell: Cell, back: number, held: number): Pose {
  return cell | (back << 14) | ((held < MOST_HELD ? held : MOST_HELD) << 17);
}

export function cellOf(pose: Pose): Cell {
  return pose & 0x3fff;
}

export function backOf(pose: Pose): number {
  return (pose >> 14) & 7;
}

export function heldOf(pose: Pose): number {
  return pose >> 17;
}

/** The pose after a hurl of `units` has hit. */
export function struck(pose: Pose, units: number): Pose {
  return makePose(cellOf(pose), backOf(pose), Math.max(heldOf(pose), units));
}

/** The pose after a step in `direction`, or after a move spent in place. */
export function moved(pose: Pose, direction: number): Pose {
  if (direction === NOWHERE) return heldOf(pose) > 0 ? pose - (1 << 17) : pose;
  return makePose(cellOf(pose) + STEP[direction], direction ^ 2, 0);
}

/** Predicts a monster's answer to your step. The results are fields, so that nothing is allocated. */
export class MonsterModel {
  /** Whether it chooses freely, and so may take a corridor that you have not seen. */
  wanders = false;
  trail: Trail = 0;
  private readonly traits: StyleTraits;

  constructor(
    private readonly terrain: Terrain,
    style: Style,
  ) {
    this.traits = STYLE_TRAITS[style];
  }

  /**
   * The ways among which it chooses evenly; none if it stays. You took `step` from `from`. `saw` is
   * whether it saw you before that, and `toward` the direction in which it sees you now, if any.
   */
  choices(
    pose: Pose,
    trail: Trail,
    from: Cell,
    step: number,
    saw: boolean,
    toward: number,
  ): number {
    const { startles, hunts, reverses } = this.traits;
    const cell = cellOf(pose);
    const ways = this.terrain.ways[cell];
    this.wanders = false;
    this.trail = toward !== NOWHERE || !hunts ? 0 : saw ? (from << 3) | step : trail;
    if (heldOf(pose) > 0) return 0;
    if (toward !== NOWHERE) {
      if (saw || !startles) return 1 << toward;
      return ways & (1 << (toward ^ 2)) || ways & ~(1 << toward);
    }
    if (this.trail !== 0) {
      const goal = this.trail >> 3;
      const direction = goal === cell ? this.trail & 7 : this.terrain.sightline(cell, goal);
      if (goal === cell || direction === NOWHERE) this.trail = 0;
      if (direction !== NOWHERE) return 1 << direction;
    }
    this.wanders = true;
    return reverses ? ways : ways & ~(1 << backOf(pose));
  }

  /** Its direction if another monster takes its chosen cell: a wanderer turns back, others stay. */
  whenBlocked(pose: Pose): number {
    const back = backOf(pose);
    return this.wanders && this.terrain.ways[cellOf(pose)] & (1 << back) ? back : NOWHERE;
  }
}
