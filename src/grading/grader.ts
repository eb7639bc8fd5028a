/**
 * Builds and judges a submission. It plays public practice mazes first, and all that a student is
 * shown in detail comes from those: by then the agent has seen nothing secret that it could pass on.
 */
import type { InputError } from "../base/errors.js";
import type { Grade } from "../maze/formats/grades.js";
import type { Judging } from "../maze/judging/judge.js";
import type { Run } from "../maze/judging/run.js";
import { figuresFor } from "../maze/judging/score.js";
import { NO_GAMES } from "../maze/judging/statistics.js";
import { judgeAgent, type PoolOptions } from "../agents/judging/pool.js";
import { adviceOnGames, adviceOnRefusal, kindOfFault } from "./advice.js";
import { Copies } from "./copies.js";
import { type Attempt, type HandIn, prepare, type PrepareOptions, type Ready } from "./hand-in.js";
import { Performance } from "./performance.js";

const PRACTICE_MAZES = 20;
const PRACTICE_MOVES = 2000;
/** Practice is on the first of these seeds whose mazes are not graded ones. */
const PRACTICE_SEEDS = [1, 4_000_000_001];
/** An agent that needs this many times the total time is too slow on any machine. */
const TOO_SLOW = 10;

export type GraderOptions = PrepareOptions & { readonly totalTime: number };

/** A grade, and what a student's feedback may show besides. */
export interface Graded extends Attempt {
  readonly grade: Grade;
  readonly practice?: Performance;
  /** What broke a graded game, in words that tell nothing of its maze. */
  readonly fault?: string;
  /** Why it never played, if so. */
  readonly error?: InputError;
}

export class Grader {
  private readonly copies: Copies;
  private readonly practice: Run;

  constructor(
    private readonly run: Run,
    private readonly options: GraderOptions,
  ) {
    const mazes = Math.min(run.mazes, PRACTICE_MAZES);
    const seed = PRACTICE_SEEDS[run.seed < PRACTICE_SEEDS[0] + mazes ? 1 : 0];
    this.practice = { ...run, seed, mazes, maxMoves: Math.min(run.maxMoves, PRACTICE_MOVES) };
    this.copies = new Copies(run);
  }

  async grade(handIn: HandIn): Promise<Graded> {
    const prepared = await prepare(handIn, this.options);
    const { filesHash } = handIn;
    if (!("error" in prepared))
      return { ...prepared, ...(await this.judge(prepared, filesHash).finally(prepared.remove)) };
    const { error, isBlank } = prepared;
    const [problem, advice] = [error.message, adviceOnRefusal(error)];
    const games = { totals: NO_GAMES, movesHash: "", sameAs: [] };
    const grade = { ...games, blank: isBlank ? problem : "", problem, advice, filesHash };
    return { ...prepared, grade };
  }

  private async judge(
    work: Ready,
    filesHash: string,
  ): Promise<Pick<Graded, "grade" | "practice" | "fault">> {
    const { run } = this;
    const { startTime, totalTime } = this.options;
    const play = (judging: Judging, more: Partial<PoolOptions> = {}): Promise<boolean> =>
      judgeAgent(work.agent, { ...this.options, jobs: 1, tooSlow: TOO_SLOW, ...more }, judging);
    const practice = new Performance(this.practice);
    const share = Math.ceil(startTime + (totalTime * practice.run.mazes) / run.mazes);
    const inPractice = { totalTime: Math.min(totalTime, share), keepErrors: true };
    await play(practice.judging, { ...inPractice, hearError: practice.hearError });
    const graded = new Performance(run);
    const moveLimit = figuresFor(run).moves;
    await play({ ...graded.judging, moveLimit }, { hearError: graded.hearError });

    const original = await this.copies.originalOf(graded, practice, work.sources, play);
    const copy = original && `a copy or near copy of ${original}`;
    const fault = graded.fault && kindOfFault(graded.fault).words;
    // A fault that practice shows too can be told in full. Practice has a total time of its own.
    const isAsInPractice = !graded.isOutOfTime && kindOfFault(practice.fault ?? "").words === fault;
    const grade = {
      totals: graded.totals,
      blank: copy ?? doubtAbout(graded, work),
      problem: (practice.fault && isAsInPractice ? summaryOf(practice.fault) : fault) ?? "",
      advice: adviceOnGames(practice, graded.fault, original),
      movesHash: graded.movesHash(),
      sameAs: original === undefined ? [] : [original],
      filesHash,
    };
    return { grade, practice, fault };
  }
}

/** Why these games may say more about this machine than about the work. Empty if they do not. */
function doubtAbout({ run, totals, fault, errors, isOutOfTime }: Performance, work: Ready): string {
  if (fault === undefined) return "";
  if (isOutOfTime && (totals.mazes - 1) * TOO_SLOW >= run.mazes) {
    const played = `${totals.mazes - 1} of ${run.mazes} mazes`;
    return `it used up the total time after ${played}, and may finish with more (--total-time)`;
  }
  const unstarted = /^[^\n]*?: the agent (could not be started: the machine .*)/.exec(fault);
  return unstarted
    ? `it ${unstarted[1]}`
    : (work.missingLibrary([fault, ...errors].join("\n")) ?? "");
}

/** A fault's first line, and the error that the agent wrote. */
function summaryOf(fault: string): string {
  const [first, heading, ...rest] = fault.split("\n");
  if (!heading?.includes("standard error")) return first;
  const error = rest.findLast((line) => /error|exception/i.test(line)) ?? rest.at(-1) ?? "";
  return `${first}: ${error.trim()}`;
}
