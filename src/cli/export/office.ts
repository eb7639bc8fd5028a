import { InputError } from "../../base/errors.js";
import { between, randomStream } from "../../base/random.js";
import type { Files } from "../../node/files/folders.js";
import { loadSuite, type TestCase } from "../../node/office/suite.js";
import { packagePath } from "../../node/package.js";
import { puzzleGame } from "../../office/formats/builtin.js";
import { makeAnswer } from "../../office/formats/answer.js";
import { makeCase } from "../../office/formats/case.js";
import { solve } from "../../office/solve.js";
import { drawRubble } from "../../office/tools/generate/rubble.js";
import { drawTower } from "../../office/tools/generate/tower.js";
import type { Contents } from "./layout.js";

type Test = Pick<TestCase, "name" | "map" | "chance">;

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
  return {
    sample: filesOf(tests.filter((test) => isSample(test, published))),
    secret: filesOf(tests.filter((test) => !isSample(test, published))),
    wrong: "reckless",
    limits: { ROWS: most(({ map }) => map.height), COLUMNS: most(({ map }) => map.width) },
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

function filesOf(tests: readonly Test[]): Files {
  const entries = tests.flatMap((test, index) => {
    const input = makeCase(test);
    const solution = solve(input, { timeLimit: SECONDS_TO_SOLVE });
    if (solution.status === "unknown") {
      const message = `the case "${test.name}" has no proven answer after ${SECONDS_TO_SOLVE} s`;
      throw new InputError("unproven", `${message}, so it cannot be a test`);
    }
    const name = String(index + 1).padStart(String(tests.length).length + 1, "0");
    return [
      [`${name}.in`, input],
      [`${name}.ans`, makeAnswer(solution)],
    ];
  });
  return Object.fromEntries(entries) as Files;
}
