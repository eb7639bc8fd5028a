/** Turns what the searches found into a level's verdict, with a picture for each failure. */
import { counted, printable, quote } from "../../base/text.js";
import { obstacleOf } from "../explain/sealed.js";
import { describeMiss } from "../explain/miss.js";
import { storyOf, whatStaysShut } from "../explain/story.js";
import { describePoint } from "../formats/cell.js";
import { rounded } from "../pictures/svg.js";
import type { Action } from "../rules/action.js";
import { isInside, type LevelMap, type Point, roomAt, settingOf, sideAt } from "../rules/map.js";
import { mapFrom, type Puzzle } from "../rules/puzzle.js";
import { effortOf, replay } from "../rules/replay.js";
import type { Reason } from "../search/no-hope.js";
import { cellsThatFinish, pointOf, startState } from "../rules/state.js";
import type { Reach } from "../search/reachable.js";
import { type Solution, solutionOf } from "../solution.js";
import { explainNoHope } from "../explain/explain.js";
import { condensePlan } from "../pictures/frontier-text.js";
import { drawExcerpt, sceneOf } from "../pictures/picture.js";
import { routeLegend, routeScene, routeOf } from "../pictures/route.js";
import { describeSoftlock, drawSoftlock, type Softlock, softlockOf } from "../explain/softlock.js";
import { type Demands, type Findings, type Found, weakened } from "./findings.js";

/**
 * What the least effort is held against: the stored one (null for no plan), `missing` if none is
 * stored, or `update` if it is to be stored, and so must be proven.
 */
export type Expected = number | null | "missing" | "update";

export interface Criteria extends Demands {
  readonly baseline?: Expected;
  /** Whether the failures keep their evidence. */
  readonly withEvidence?: boolean;
}

/** What a failure's picture shows, for those who draw their own. */
export interface Evidence {
  /** Where the trouble is, the chief place first. */
  readonly points: readonly Point[];
  readonly sentences: readonly string[];
  readonly plan?: readonly Action[];
  /** Where the hero can get, from the end of the plan if there is one. */
  readonly reach?: Reach;
}

/** A criterion that the level fails, or that could not be decided. */
export interface Problem {
  readonly criterion: "plan" | "goal" | "softlock" | "baseline" | "require" | "margin";
  readonly outcome: "failed" | "undecided";
  /** One line for people. */
  readonly message: string;
  /** Lines that show a failure. */
  readonly picture?: string;
  /** Only for the reports of the command. */
  readonly evidence?: Evidence;
}

export interface Report extends Solution {
  /** Whether every criterion is proven to hold. */
  readonly ok: boolean;
  readonly outcome: "passed" | "failed" | "undecided";
  /** How the plan ends the level, if there is one: at which goal, over which edge, or with the last coin. */
  readonly ending?: string;
  /** What the plan takes, opens and presses, in order. Missing in a level with nothing of the kind. */
  readonly story?: readonly string[];
  /** The rooms of a world that are proven out of reach. */
  readonly unentered?: readonly string[];
  /** Missing in a game that allows softlocks, unless they were asked about. */
  readonly softlock?: Softlock;
  readonly problems: readonly Problem[];
}

const MOST_STEPS_LISTED = 60;

export function reportOf(
  puzzle: Puzzle,
  { require = [], baseline, margin = 0, withEvidence }: Criteria,
  findings: Findings,
): Report {
  const { status, best, softlock, shortcuts } = findings;
  const all = [
    goalProblem(puzzle, findings),
    planProblem(puzzle, findings),
    softlock && softlockProblem(puzzle, softlock, findings),
    marginProblem(puzzle, margin, findings),
    baseline === undefined ? undefined : baselineProblem(puzzle, findings, baseline),
    ...require.map((name, index) => shortcutProblem(puzzle, name, shortcuts[index])),
  ].filter((problem) => problem !== undefined);
  const failures = all.filter(({ outcome }) => outcome === "failed");
  const isFailed = failures.length > 0;
  // What the check left open because the level had failed is no problem of its own.
  const problems = isFailed && status === "done" && !findings.outOfMemory ? failures : all;
  return {
    ...solutionOf(best),
    ok: problems.length === 0,
    outcome: isFailed ? "failed" : problems.length > 0 ? "undecided" : "passed",
    ...(best.plan && { ending: endingOf(puzzle, best.plan) }),
    ...(best.plan && puzzle.map.setting?.fixtures && { story: storyOf(puzzle.map, best.plan) }),
    ...(findings.reach && { unentered: unenteredRooms(puzzle.map, findings.reach) }),
    ...(softlock && { softlock: softlockOf(softlock) }),
    problems: withEvidence ? problems : problems.map(withoutEvidence),
  };
}

export function withoutEvidence({ criterion, outcome, message, picture }: Problem): Problem {
  return { criterion, outcome, message, ...(picture !== undefined && { picture }) };
}

type Shown = readonly [picture: string[], evidence: Evidence];

function failed(criterion: Problem["criterion"], message: string, shown?: Shown): Problem {
  const [picture, evidence] = shown ?? [];
  return { criterion, outcome: "failed", message, picture: picture?.join("\n"), evidence };
}

function undecided(criterion: Problem["criterion"], goal: string, { status }: Found): Problem {
  const cause = status === "unknown" ? "out of memory" : "stopped";
  return { criterion, outcome: "undecided", message: `${cause} before ${goal}` };
}

function endingOf({ map }: Puzzle, plan: readonly Action[]): string {
  const lift = plan.some(({ flight }) => flight?.skills.includes("Ride"));
  return placeOfEnding(map, plan) + (lift ? ", by a lift whose timing is not checked" : "");
}

function placeOfEnding(map: LevelMap, plan: readonly Action[]): string {
  const [before, after] = [plan.slice(0, -1), plan].map((it) => replay(map, it).state);
  const { feet } = after;
  const room = roomAt(map, before.feet);
  if (!isInside(map, feet))
    return `over the ${sideAt(map, feet, before.feet)} edge${room ? ` of ${printable(room.name)}` : ""}`;
  if (settingOf(map).endsWithLastCoin) return "with the last coin";
  const goal = cellsThatFinish(map, after).find((it) => settingOf(map).goals.has(it));
  return `at the goal at ${describePoint(map, goal === undefined ? feet : pointOf(map, goal))}`;
}

function unenteredRooms({ setting }: LevelMap, { cells }: Reach): string[] {
  const { rooms = [], numbers = [] } = setting?.world ?? {};
  const entered = new Set<number>();
  for (let cell = cells.indexOf(1); cell >= 0; cell = cells.indexOf(1, cell + 1))
    entered.add(numbers[cell]);
  return rooms.flatMap(({ name }, index) => (entered.has(index + 1) ? [] : name));
}

/** An exit or the last coin may end a plan, but neither stands in for a goal. */
function goalProblem({ map }: Puzzle, { goal }: Findings): Problem | undefined {
  const { goals, needsGoal } = settingOf(map);
  if (needsGoal && goals.size === 0) return failed("goal", "the level has no goal");
  if (!goal || goal.plan) return undefined;
  if (goal.status !== "hopeless") return undecided("goal", "a goal was reached or ruled out", goal);
  const points = Array.from(goals, (cell) => pointOf(map, cell));
  const picture = drawExcerpt(map, sceneOf(map, startState(map)), points[0]);
  return failed("goal", "no goal can be reached", [picture, { points, sentences: [] }]);
}

/** Any plan will do here. Only a baseline asks for the least. */
function planProblem(puzzle: Puzzle, { best, reason }: Findings): Problem | undefined {
  if (best.plan) return undefined;
  if (!reason) return undecided("plan", "a plan was found or ruled out", best);
  return failed("plan", "no plan", shownNoPlan(puzzle, reason));
}

function shownNoPlan(puzzle: Puzzle, reason: Reason, opening: string[] = []): [string[], Evidence] {
  const picture = explainNoHope(puzzle, reason, { crop: true });
  const evidence = evidenceOfNoPlan(puzzle, reason, picture[0]);
  return [
    [...opening, ...picture],
    { ...evidence, sentences: [...opening, ...evidence.sentences] },
  ];
}

function evidenceOfNoPlan(puzzle: Puzzle, reason: Reason, summary: string): Evidence {
  if (reason.kind === "risky") return { points: [], sentences: [summary], plan: reason.safest };
  const reach = reason.kind === "sealed" ? reason.reach : undefined;
  if (!reach) return { points: [], sentences: [summary] };
  const { cause, points } = obstacleOf(puzzle, reach);
  return {
    points,
    sentences: [
      cause,
      ...whatStaysShut(puzzle.map, reach),
      ...describeMiss(puzzle.map, reach.miss),
    ],
    reach,
  };
}

function softlockProblem(
  { map }: Puzzle,
  found: Found,
  { best, stuckReach }: Findings,
): Problem | undefined {
  const { status, plan } = found;
  if (status === "hopeless") return undefined;
  if (!plan) return undecided("softlock", "a softlock was found or ruled out", found);
  const message = describeSoftlock(map, plan);
  // The picture of a level with no plan has shown all that this one would.
  if (best.status === "hopeless" && plan.length === 0) return failed("softlock", message);
  const { state } = replay(map, plan);
  const story = storyOf(map, plan).map((event, at) => `${at + 1}. ${event}`);
  const shut = stuckReach
    ? [...whatStaysShut(mapFrom(map, state), stuckReach), ...describeMiss(map, stuckReach.miss)]
    : [];
  const steps = story.length > 0 ? [] : listed(plan);
  return failed("softlock", message, [
    [...story, ...shut, ...drawSoftlock(map, plan), ...steps],
    { points: [state.feet], sentences: [...shut, ...steps], plan, reach: stuckReach },
  ]);
}

function marginProblem(puzzle: Puzzle, margin: number, { weaker }: Findings): Problem | undefined {
  if (!weaker || weaker.plan) return undefined;
  const hero = `a hero ${margin}% weaker`;
  if (weaker.status !== "hopeless")
    return undecided("margin", `a plan for ${hero} was found or ruled out`, weaker);
  const { jump = 0, run = 0 } = weakened(puzzle, margin).map.setting?.platformer?.physics ?? {};
  const numbers = `That hero has "jump: ${rounded(jump)}" and "run: ${rounded(run)}".`;
  return failed(
    "margin",
    `no plan for ${hero}`,
    weaker.reason && shownNoPlan(puzzle, weaker.reason, [numbers]),
  );
}

function baselineProblem(
  puzzle: Puzzle,
  { best }: Findings,
  expected: Expected,
): Problem | undefined {
  const { status, plan, lowerBound } = best;
  const isProven = status === "optimal" || status === "hopeless";
  const effort = plan ? effortOf(plan) : Infinity;
  const picture = (): Shown | undefined => (plan ? drawPlan(puzzle, plan) : undefined);
  if (expected === "missing") return failed("baseline", "not in the baseline", picture());
  const stored = expected ?? Infinity;
  if (stored !== "update" && (effort < stored || lowerBound > stored)) {
    const bound = effort < stored ? `${effort} or less` : `${lowerBound} or more`;
    const now =
      plan || !isProven ? `the least effort is ${isProven ? effort : bound}` : "no effort";
    return failed("baseline", `${now}, and the baseline has ${expected ?? "no plan"}`, picture());
  }
  return isProven ? undefined : undecided("baseline", "the least effort was proven", best);
}

function shortcutProblem(puzzle: Puzzle, name: string, found: Found): Problem | undefined {
  const { status, plan } = found;
  if (status === "hopeless") return undefined;
  if (plan)
    return failed("require", `can be finished without ${quote(name)}`, drawPlan(puzzle, plan));
  return undecided("require", `a plan without ${quote(name)} was found or ruled out`, found);
}

function drawPlan({ map }: Puzzle, plan: readonly Action[]): Shown {
  const sentences = listed(plan);
  const excerpt = drawExcerpt(map, routeScene(map, routeOf(map, plan)), map.start);
  return [[...excerpt, routeLegend(map), ...sentences], { points: [], sentences, plan }];
}

function listed(plan: readonly Action[]): string[] {
  if (plan.length === 0) return [];
  const names = plan.slice(0, MOST_STEPS_LISTED).map(({ name }) => name);
  const rest = plan.length - names.length;
  const more = rest > 0 ? `, and ${counted(rest, "more step")}` : "";
  return [`Effort ${effortOf(plan)}: ${condensePlan(names)}${more}`];
}
