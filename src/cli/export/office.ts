import { InputError } from "../../base/errors.js";
import { between, randomStream } from "../../base/random.js";
import type { Files } from "../../system/files/folders.js";
import { loadSuite, type TestCase } from "../levels/files/suite.js";
import { packagePath } from "../../system/package.js";
import { puzzleGame } from "../../levels/formats/game/game-file.js";
import { makeAnswer } from "../../levels/formats/answer.js";
import { makeCase } from "../../levels/formats/case.js";
import { solve } from "../../levels/solve.js";
import { drawRubble } from "../../levels/generate/rubble.js";
import { drawTower } from "../../levels/generate/tower.js";
import type { Contents } from "./layout.js";

type Test = Pick<TestCase, "name" | "map" | "chance">;

interface Solved {
  readonly input: string;
  readonly output: string;
  readonly seconds: number;
}

const SAMPLES = ["door-50", "door-100"];
const DRAWN = 20;
const SECONDS_TO_SOLVE = 60;

/** The published cases, and either the host's own or some drawn from a seed. */
export function officeContents(seed: number, ownCases?: string): Contents {
  const published = loadSuite(packagePath("cases/published"), { game: puzzleGame() });
  const tests = [
    ...published,
    ...(ownCases === undefined ? drawn(seed) : loadSuite(ownCases, { game: puzzleGame() })),
  ];
  const most = (size: (test: Test) => number): number =>
    tests.reduce((largest, test) => Math.max(largest, size(test)), 0);
  const samples = tests.filter((test) => isSample(test, published)).map(solved);
  const secrets = tests.filter((test) => !isSample(test, published)).map(solved);
  return {
    sample: filesOf(samples),
    secret: filesOf(secrets),
    shown: samples.map(({ input, output }) => ({ input, output })),
    seconds: timeLimitOf(secrets),
    wrong: "reckless",
    marks: { ROWS: most(({ map }) => map.height), COLUMNS: most(({ map }) => map.width) },
  };
}

function isSample(test: Test, published: readonly Test[]): boolean {
  return SAMPLES.includes(test.name) && published.includes(test);
}

/** Small enough for a plain search that remembers every smashed cell. */
function drawn(seed: number): Test[] {
  const random = randomStream(seed);
  return Array.from({ length: DRAWN }, (_, index) => ({
    name: `drawn ${index + 1}`,
    map: index % 2 === 0 ? drawRubble(12, 8, random) : drawTower(30, 11, random),
    chance: between(random, 1, 60),
  }));
}

function solved(test: Test): Solved {
  const input = makeCase(test);
  const start = performance.now();
  const solution = solve(input, { timeLimit: SECONDS_TO_SOLVE });
  if (solution.status === "unknown") {
    const message = `the case "${test.name}" has no proven answer after ${SECONDS_TO_SOLVE} s`;
    throw new InputError("unproven", `${message}, so it cannot be a test`);
  }
  return { input, output: makeAnswer(solution), seconds: (performance.now() - start) / 1000 };
}

/** Four times the slowest test's time on this machine, rounded up to tens of seconds. */
function timeLimitOf(tests: readonly Solved[]): number {
  const slowest = tests.reduce((most, { seconds }) => Math.max(most, seconds), 0);
  return 10 * Math.max(1, Math.ceil((4 * slowest) / 10));
}

function filesOf(tests: readonly Solved[]): Files {
  const entries = tests.flatMap(({ input, output }, index) => {
    const name = String(index + 1).padStart(String(tests.length).length + 1, "0");
    return [
      [`${name}.in`, input],
      [`${name}.ans`, output],
    ];
  });
  return Object.fromEntries(entries) as Files;
}
