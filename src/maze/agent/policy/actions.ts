/**
 * What the policy chooses among: each step or a wait, without a hurl and with one. The hurl is the
 * least that does the job. More units at once hold a monster no longer than one each move does.
 */
import { NOWHERE, STEP } from "../grid.js";
import type { Knowledge } from "../knowledge.js";

/** Farther monsters are not worth juice yet. */
const HURL_RANGE = 3;
/** One unit to step onto a monster's square, and one to step off it. */
const PASSING = 2;

export interface Action {
  /** A direction, or `NOWHERE` to wait. */
  readonly step: number;
  readonly units: number;
  readonly aim: number;
}

/** The action with or without a hurl, unless it cannot be taken or would surely be fatal. */
export function actionOf(knowledge: Knowledge, step: number, hurls: boolean): Action | undefined {
  const { gap, held, heldUnderfoot } = knowledge.sightings;
  const aim = hurls ? targetOf(knowledge, step) : NOWHERE;
  const passes = step !== NOWHERE && gap[step] === 1;
  const units = !hurls ? 0 : passes && aim === step ? PASSING : 1;
  if (hurls && (aim === NOWHERE || units > knowledge.flask)) return undefined;
  if (passes && aim !== step && held[step] < PASSING) return undefined;
  // Waiting takes a wall to walk into.
  const { terrain, chart } = knowledge;
  if (step === NOWHERE && (terrain.ways[chart.you] === 15 || heldUnderfoot > 0)) return undefined;
  for (let way = 0; way < 4; way++) {
    const reaches = step === NOWHERE ? gap[way] === 1 : way === step && gap[way] === 2;
    const escapes = step !== NOWHERE && chart.exit === chart.you + STEP[step];
    if (reaches && held[way] === 0 && way !== aim && !escapes) return undefined;
  }
  return { step, units, aim };
}

/** The direction of the monster that the step would otherwise be fatal with, or else of the nearest. */
function targetOf({ sightings: { gap, held } }: Knowledge, step: number): number {
  if (step !== NOWHERE) {
    if (gap[step] === 1 ? held[step] < PASSING : gap[step] === 2 && held[step] === 0) return step;
  }
  let target = NOWHERE;
  let least = HURL_RANGE + 1;
  for (let way = 0; way < 4; way++) {
    // Of two as near, the one that will still see you matters more.
    const rank = gap[way] - (way === (step ^ 2) ? 0.5 : 0);
    if (gap[way] === 0 || gap[way] > HURL_RANGE || held[way] > 0 || rank >= least) continue;
    least = rank;
    target = way;
  }
  return target;
}
