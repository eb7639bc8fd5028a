/** The numbers of a platformer for one frame: across in units, and up or down in cells. */
import { FRAMES_A_SECOND, type LevelPhysics } from "./physics.js";
import { TINY, UNIT } from "./terrain.js";

export interface Motion {
  readonly step: number;
  /** Gravity on a rising body, and on any other. */
  readonly up: number;
  readonly down: number;
  readonly jump: number;
  readonly fall: number;
  readonly shortHops: boolean;
  readonly airJumps: number;
  readonly dropsThrough: boolean;
  readonly stepUp: number;
  readonly wallJump?: { readonly speed: number; readonly frames: number };
  /** From pixels a second. */
  readonly speedOf: (speed: number) => number;
  /** The height at which a short hop or an air jump begins: the next line below, of a fine grid. */
  readonly rounded: (y: number) => number;
}

export function motionOf(physics: LevelPhysics): Motion {
  const { cell, body, gravity, wallJump, shortHops, airJumps } = physics;
  const speedOf = (speed: number): number => speed / FRAMES_A_SECOND / cell.height;
  const [jump, up] = [speedOf(physics.jump), speedOf(gravity.up / FRAMES_A_SECOND)];
  // A line lies within 5% of a jump's height, and one passes through any gap that the body fits.
  const slack = Math.ceil(body.height / cell.height) - body.height / cell.height;
  const lines = Math.ceil(
    Math.min(128, Math.max(8, (40 * up) / jump ** 2, Math.min(16, 1 / slack))),
  );
  return {
    step: Math.round((physics.run / FRAMES_A_SECOND / cell.width) * UNIT),
    up,
    down: speedOf(gravity.down / FRAMES_A_SECOND),
    jump,
    fall: physics.fall === undefined ? 1 : speedOf(physics.fall),
    shortHops,
    airJumps,
    dropsThrough: physics.dropsThrough,
    stepUp: physics.stepUp / cell.height,
    wallJump: wallJump && {
      speed: speedOf(wallJump.speed),
      frames: Math.round(wallJump.away * FRAMES_A_SECOND),
    },
    speedOf,
    rounded: (y) => Math.ceil(y * lines - TINY) / lines,
  };
}
