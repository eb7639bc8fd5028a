/** The options that decide points: `--baseline` and `--mark`. */
import { InvalidArgumentError, Option } from "commander";
import { misuse } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { BUNDLED_AGENTS, type BundledName } from "../../../maze/agent/bundled.js";
import type { Student } from "../../../maze/formats/grades.js";
import type { Baseline } from "../../../maze/judging/gradebook.js";
import { type Run, seedsOf } from "../../../maze/judging/run.js";
import { figuresFor, scoreOf } from "../../../maze/judging/score.js";
import { NO_GAMES, withGame } from "../../../maze/judging/statistics.js";
import { playReference } from "../../../grading/references.js";
import { Progress } from "../output/progress.js";

type WhoAndPoints = readonly [string, number];

export interface PointOptions {
  /** Each for a bundled agent or a number of escapes. */
  readonly baseline?: readonly WhoAndPoints[];
  /** Each for a student's id or name. */
  readonly mark?: readonly WhoAndPoints[];
}

const DEFAULT_BASELINES: readonly WhoAndPoints[] = [
  ["sample_escape2", 50],
  ["escape2 --plain", 80],
  ["escape2", 100],
];

const WHO_AND_POINTS = /^(.+)=(\d{1,6}(?:\.\d+)?)$/s;

export function baselineOption(): Option {
  const defaults = DEFAULT_BASELINES.map((pair) => pair.join("=")).join(", ");
  return new Option(
    "--baseline <WHO=POINTS>",
    `the points for matching a bundled agent, or for a number of escapes; may be repeated (default: ${defaults})`,
  ).argParser<WhoAndPoints[]>((text, earlier = []) => {
    const [, who = "", points] = WHO_AND_POINTS.exec(text) ?? [];
    if (Number(points) > 0 && (/^\d{1,10}$/.test(who) || Object.hasOwn(BUNDLED_AGENTS, who)))
      return [...earlier, [who, Number(points)]];
    const names = Object.keys(BUNDLED_AGENTS).join(", ");
    throw new InvalidArgumentError(
      `Expected WHO=POINTS, such as 150=60. WHO is a number or one of ${names}, and POINTS is above 0.`,
    );
  });
}

export function markOption(): Option {
  return new Option(
    "--mark <WHO=POINTS>",
    "decide the points of a student, named by id or name; may be repeated",
  ).argParser<WhoAndPoints[]>((text, earlier = []) => {
    const [, who, points] = WHO_AND_POINTS.exec(text) ?? [];
    if (who !== undefined) return [...earlier, [who, Number(points)]];
    throw new InvalidArgumentError("Expected WHO=POINTS, such as 1001=50.");
  });
}

/** The points of the highest baseline. */
export function fullMarks({ baseline = DEFAULT_BASELINES }: PointOptions): number {
  return Math.max(...baseline.map(([, points]) => points));
}

/** Plays the baselines on the run's mazes, as a submission would be played. */
export async function measureBaselines(run: Run, options: PointOptions): Promise<Baseline[]> {
  const baselines: Baseline[] = [];
  for (const [who, points] of options.baseline ?? DEFAULT_BASELINES) {
    const agent = /^\d/.test(who) ? undefined : (who as BundledName);
    const escaped = agent ? await scoreOfBundled(agent, run) : Number(who);
    baselines.push({ agent, escaped, points });
  }
  return baselines;
}

async function scoreOfBundled(name: BundledName, run: Run): Promise<number> {
  const progress = new Progress(`Baseline ${name}`, run.mazes);
  const judging = { run, seeds: seedsOf(run), moveLimit: figuresFor(run).moves };
  const onGame = (): void => progress.advance();
  const games = await playReference(BUNDLED_AGENTS[name], { ...judging, onGame }).finally(() =>
    progress.stop(),
  );
  return scoreOf(run, games.reduce(withGame, NO_GAMES));
}

/** The points of each `--mark`, by the submission that it names. */
export function marksFor<S extends { readonly students: readonly Student[] }>(
  submissions: readonly S[],
  options: PointOptions,
): Map<S, number> {
  const entries = (options.mark ?? []).map(([who, points]) => {
    const having = (field: keyof Student): S[] =>
      submissions.filter(({ students }) => students.some((it) => it[field] === who.normalize()));
    const named = having("id").length > 0 ? having("id") : having("name");
    const refuse = (why: string): never => {
      misuse(`--mark ${quote(`${who}=${points}`, 200)}: ${why}`);
    };
    if (named.length === 0) refuse("no student has that id or name");
    if (named.length > 1) refuse("that fits several submissions");
    if (points > fullMarks(options)) refuse(`full marks are ${fullMarks(options)} points`);
    return [named[0], points] as const;
  });
  return new Map(entries);
}
