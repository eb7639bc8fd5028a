/** Where the escapee is, and in what pose, at any moment of a script. */
import type { Posture } from "../../../levels/rules/action.js";
import type { Point } from "../../../levels/rules/map.js";
import { clamp, mix, smooth } from "../../state/numbers.js";
import type { XY } from "../../ui/pen.js";
import type { Gait, Script } from "../stage/script.js";

/** In cells from the ground under the feet, facing right; `lean` is in radians. */
export interface Pose {
  readonly hip: XY;
  readonly lean: number;
  /** The near limb, then the far one. */
  readonly feet: readonly [XY, XY];
  readonly hands: readonly [XY, XY];
}

/** How far through a smashing action, from 0 to 1, its cells break. */
export const IMPACT = 0.35;

// prettier-ignore
const POSES: Readonly<Record<Gait | Posture | "cheer", Pose>> = {
  standing:  { hip: [0, -0.76],     lean: 0,     feet: [[0.1, -0.05], [-0.1, -0.05]],  hands: [[-0.12, -0.7], [0.2, -0.72]] },
  crouching: { hip: [-0.28, -0.26], lean: 1.12,  feet: [[0.02, -0.05], [-0.3, -0.05]], hands: [[0.3, -0.07], [0.18, -0.07]] },
  cheer:     { hip: [0, -0.78],     lean: -0.08, feet: [[0.2, -0.05], [-0.2, -0.05]],  hands: [[-0.42, -1.68], [0.42, -1.68]] },
  walk:      { hip: [0, -0.7],      lean: 0.2,   feet: [[0.42, -0.08], [-0.42, -0.2]], hands: [[-0.3, -0.85], [0.48, -1]] },
  crawl:     { hip: [-0.28, -0.3],  lean: 1.2,   feet: [[0.1, -0.05], [-0.6, -0.05]],  hands: [[0.1, -0.07], [0.6, -0.12]] },
  jump:      { hip: [0, -0.62],     lean: 0.4,   feet: [[0.5, -0.3], [-0.55, -0.35]],  hands: [[-0.3, -1], [0.7, -1.3]] },
  clamber:   { hip: [-0.1, -0.4],   lean: 0.8,   feet: [[0.25, -0.25], [-0.2, 0.25]],  hands: [[0.55, -0.3], [0.65, -0.35]] },
  fall:      { hip: [0, -0.76],     lean: -0.1,  feet: [[0.22, -0.2], [-0.15, -0.08]], hands: [[-0.45, -1.55], [0.4, -1.6]] },
  climb:     { hip: [-0.06, -0.76], lean: 0.1,   feet: [[0.2, -0.45], [0.02, -0.02]],  hands: [[0.3, -1.1], [0.3, -1.75]] },
  bend:      { hip: [-0.16, -0.5],  lean: 0.6,   feet: [[0.08, -0.05], [-0.2, -0.05]], hands: [[0.3, -0.5], [0.4, -0.5]] },
  punch:     { hip: [0.08, -0.72],  lean: 0.28,  feet: [[0.32, -0.05], [-0.35, -0.05]], hands: [[0.85, -1.35], [0, -0.95]] },
  kick:      { hip: [0.02, -0.76],  lean: -0.35, feet: [[0.8, -0.6], [-0.08, -0.05]],  hands: [[-0.6, -1], [0.25, -1.2]] },
  stamp:     { hip: [0, -0.55],     lean: 0.3,   feet: [[0.14, 0.12], [-0.2, -0.1]],   hands: [[-0.35, -1.2], [0.55, -1.2]] },
  charge:    { hip: [-0.05, -0.66], lean: 0.65,  feet: [[0.3, -0.12], [-0.6, -0.12]],  hands: [[0.62, -1.1], [0.5, -0.85]] },
};

export interface Stance {
  /** The ground under the feet, on the map. */
  readonly at: XY;
  readonly facing: number;
  readonly pose: Pose;
}

function between([x, y]: XY, [toX, toY]: XY, part: number): XY {
  return [mix(x, toX, part), mix(y, toY, part)];
}

function blend(from: Pose, to: Pose, part: number): Pose {
  const pair = (limbs: "feet" | "hands"): [XY, XY] => [
    between(from[limbs][0], to[limbs][0], part),
    between(from[limbs][1], to[limbs][1], part),
  ];
  const [hip, lean] = [between(from.hip, to.hip, part), mix(from.lean, to.lean, part)];
  return { hip, lean, feet: pair("feet"), hands: pair("hands") };
}

/** A uniform quadratic B-spline through a jump's cells, with its ends doubled so that it reaches them. */
function alongFlight(cells: readonly Point[], part: number): XY {
  const along = Math.min(part * cells.length, cells.length - 1e-9);
  const [at, t] = [Math.floor(along), along % 1];
  const [before, cell, after] = [at - 1, at, at + 1].map((index): XY => {
    const { x, y } = cells[clamp(index, 0, cells.length - 1)];
    return [x + 0.5, y + 1];
  });
  return between(between(before, cell, (1 + t) / 2), between(cell, after, t / 2), t);
}

/** Between two frames of a platformer's flight, unless the map wraps round between them. */
function alongArc(frames: readonly Point[], part: number): XY {
  const along = Math.min(part * (frames.length - 1), frames.length - 1 - 1e-9);
  const [from, to] = frames
    .slice(Math.floor(along), Math.floor(along) + 2)
    .map(({ x, y }): XY => [x + 0.5, y + 1]);
  return between(from, to, Math.abs(to[0] - from[0]) > 2 ? 0 : along % 1);
}

/** The ground under the feet when `part` of a step is done. */
export function placeAt({ plan, gaits, route }: Script, step: number, part: number): XY {
  const { x, y } = route[step];
  if (step >= plan.length) return [x + 0.5, y + 1];
  const { through, arc } = route[step + 1];
  if (arc) return alongArc([route[step], ...arc], part);
  if (Math.abs(route[step + 1].x - x) > 2 && plan[step].flight) return [x + 0.5, y + 1];
  if (through) return alongFlight([route[step], ...through, route[step + 1]], part);
  const { dx, dy } = plan[step].move;
  const gait = gaits[step];
  // Going up, rise first and then cross, or the corner of the ledge would be cut.
  const rises = dy < 0 && dx !== 0;
  const across = rises ? part ** 2 : gait === "charge" ? smooth((part - 0.15) / 0.6) : part;
  const down = rises ? 1 - (1 - part) ** 2 : part;
  const hop = gait === "jump" ? (0.3 + 0.13 * Math.abs(dx)) * 4 * part * (1 - part) : 0;
  return [x + 0.5 + dx * across, y + 1 + dy * down - hop];
}

export function stanceAt(script: Script, position: number): Stance {
  const { plan, gaits, route, facings, finishes, isSmall } = script;
  const step = Math.min(Math.floor(position), plan.length);
  const part = position - step;
  const at = placeAt(script, step, part);
  const restAt = (index: number): Pose => {
    if (index === plan.length && finishes) return POSES.cheer;
    const falls = index > 0 && index < plan.length && gaits[index] === "fall";
    return falls ? POSES.fall : POSES[isSmall ? "standing" : route[index].posture];
  };
  if (step === plan.length || part === 0) return { at, facing: facings[step], pose: restAt(step) };

  const gait = gaits[step];
  const peak = plan[step].smashes.length > 0 ? IMPACT : 0.5;
  const effort = Math.sin((Math.PI / 2) * (part < peak ? part / peak : (1 - part) / (1 - peak)));
  const { feet, hands, ...trunk } = POSES[gait];
  const swaps = step % 2 === 1 && ["walk", "crawl", "climb"].includes(gait);
  const height: Pose = swaps
    ? { ...trunk, feet: [feet[1], feet[0]], hands: [hands[1], hands[0]] }
    : POSES[gait];
  const rest = blend(restAt(step), restAt(step + 1), smooth(part));
  return { at, facing: facings[step + 1], pose: blend(rest, height, effort) };
}
