/** Runs someone's solver on small cases until it fails one, and shrinks that. */
import { makeAnswer } from "../formats/answer.js";
import type { Game } from "../rules/game.js";
import { judgeAnswer } from "../verify/judge.js";
import { caseOf, drawCases, type SmallCase } from "./cases.js";
import { simplerMaps } from "./shrink.js";
import { Tiles } from "./tiles.js";

export interface Attempt {
  readonly output: string;
  /** Set if the solver crashed or passed a limit. */
  readonly failure?: string;
  readonly seconds: number;
}

export type Solver = (smallCase: SmallCase) => Promise<Attempt>;

export interface Trial extends Attempt {
  readonly smallCase: SmallCase;
  readonly passed: boolean;
  readonly message: string;
}

export interface FuzzOptions {
  readonly count: number;
  readonly seed: number;
  /** One P for all cases, in place of those that are drawn. */
  readonly chance?: number;
  /** Is told of each case, but not of those that shrinking tries. */
  readonly onTrial?: (trial: Trial) => void;
}

/** Shrinking ends once the solver has taken this long over it. */
const SHRINK_SECONDS = 30;

/** The first failure, shrunk. Undefined if the solver passes every case. */
export async function fuzz(
  game: Game,
  solver: Solver,
  { count, seed, chance, onTrial }: FuzzOptions,
): Promise<Trial | undefined> {
  const tiles = new Tiles(game);
  const cases = drawCases(tiles, seed);
  for (let done = 0; done < count; done++) {
    const drawn = cases.next().value;
    const fixed = chance === undefined ? undefined : caseOf(drawn.rows, chance, tiles);
    const trial = await runTrial(solver, fixed ?? drawn);
    onTrial?.(trial);
    if (!trial.passed) return shrink(trial, solver, tiles);
  }
  return undefined;
}

export function rightAnswer({ best }: SmallCase): string {
  const plan = best?.plan.map(({ name }) => name) ?? null;
  return makeAnswer({ effort: best?.effort ?? null, plan });
}

async function runTrial(solver: Solver, smallCase: SmallCase): Promise<Trial> {
  const attempt = await solver(smallCase);
  const { ok, message } =
    attempt.failure === undefined
      ? judgeAnswer(smallCase, attempt.output, smallCase.best?.effort ?? null).verdict
      : { ok: false, message: attempt.failure };
  return { ...attempt, smallCase, passed: ok, message };
}

/** Takes the first simpler map that fails too, until none does. A wrong answer never becomes a crash. */
async function shrink(first: Trial, solver: Solver, tiles: Tiles): Promise<Trial> {
  const tried = new Set<string>();
  let seconds = first.seconds;
  const simplerFailure = async ({ smallCase, failure }: Trial): Promise<Trial | undefined> => {
    for (const rows of simplerMaps(smallCase.rows, tiles)) {
      if (seconds >= SHRINK_SECONDS) break;
      const key = rows.join("\n");
      const simpler = tried.has(key) ? undefined : caseOf(rows, smallCase.chance, tiles);
      if (!simpler) continue;
      tried.add(key);
      const trial = await runTrial(solver, simpler);
      seconds += trial.seconds;
      if (!trial.passed && (trial.failure === undefined) === (failure === undefined)) return trial;
    }
    return undefined;
  };
  for (let smallest = first; ;) {
    const next = await simplerFailure(smallest);
    if (!next) return smallest;
    smallest = next;
  }
}
