import { Option } from "commander";
import { misuse } from "../../../base/errors.js";
import { MAX_SEED } from "../../../base/random.js";
import {
  megabytesLeft,
  restartClock,
  searchMegabytes,
  setTimeLimit,
  stopClock,
} from "../../../system/limits.js";
import { inputFor, loadSuite, type TestCase } from "../files/suite.js";
import { packagePath } from "../../../system/package.js";
import { type Run, runOnce } from "../../../system/process/run-once.js";
import { runSearchAsync } from "../../../levels/budget.js";
import type { Action } from "../../../levels/rules/action.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import { type Solution, solutionOf } from "../../../levels/solution.js";
import { solverJob } from "../../../levels/solver-jobs.js";
import { judgeAnswer, WrongListing } from "../../../levels/verify/judge.js";
import { wholeNumber } from "../../arguments.js";
import { defineCommand, EXIT } from "../../program.js";
import { colorsFor, note, printJson, printLines, unreadWrites } from "../../terminal.js";
import { DEFAULT_SEED, type FuzzFlags, runFuzz } from "../fuzz.js";
import { checkOneStandardInput, readLevelOptions } from "../input.js";
import { withSharedOptions } from "../options.js";

interface TestFlags extends FuzzFlags {
  readonly fuzz?: number;
  readonly cases?: string;
}

const DEFAULT_SECONDS = 1800;

export const command = withSharedOptions(
  defineCommand(
    "test",
    "Run any solver on cases, and check its answers.",
    "getaway test -- python3 solver.py",
    "getaway test --fuzz 300 --save bug.txt -- python3 solver.py",
    "getaway test --cases traps.jsonl --time-limit 10 -- ./solver {P}",
  ),
  {
    timeLimit: `for each case (default: ${DEFAULT_SECONDS})`,
    memoryLimit: "for getaway's own solver, not for COMMAND",
  },
)
  .usage("[options] -- COMMAND...")
  .argument("<COMMAND...>", "gets the case on standard input; with {P} in it, only the map")
  .option("--cases <PATH>", "a folder of NAME.txt, or a .jsonl file (default: the published cases)")
  .addOption(
    new Option("--fuzz <N>", "run up to N small generated cases, and shrink the first that fails")
      .argParser(wholeNumber(1))
      .conflicts(["cases", "start", "goal"]),
  )
  .option(
    "--seed <S>",
    `other cases for --fuzz (default: ${DEFAULT_SEED})`,
    wholeNumber(0, MAX_SEED),
  )
  .option("--save <FILE>", "write the case that fails under --fuzz")
  .action(runTests);

async function runTests(words: string[], flags: TestFlags): Promise<void> {
  if (words[0] === "") misuse("the command is empty");
  checkOneStandardInput(flags.cases, flags.rules);
  const options = readLevelOptions(flags);
  if (flags.fuzz !== undefined) {
    // The time limit is the solver's, and drawing cases has bounds of its own.
    setTimeLimit(Infinity);
    return runFuzz(flags.fuzz, options.game, (drawn) => runSolver(drawn, words, flags), flags);
  }
  const stray = (["seed", "save"] as const).find((name) => flags[name] !== undefined);
  if (stray) misuse(`--${stray} needs --fuzz N`);
  const { actions } = options.game;
  const suite = loadSuite(flags.cases ?? packagePath("cases/published"), options);
  const colors = colorsFor(process.stdout);
  const cases = [];
  for (const testCase of suite) {
    for (const text of testCase.notes) note(`getaway: ${testCase.name}: ${text}`);
    const result = { name: testCase.name, ...(await runCase(testCase, actions, words, flags)) };
    cases.push(result);
    const mark = result.passed ? colors.green("pass") : colors.red("FAIL");
    const detail = result.passed ? "" : `: ${result.message}`;
    if (!flags.json)
      printLines([`${mark}  ${result.name} (${result.seconds.toFixed(2)} s)${detail}`]);
    if (!result.passed && unreadWrites() > 0) break;
  }
  const passed = cases.filter((result) => result.passed).length;
  const failed = cases.length - passed;
  if (flags.json) printJson({ version: 1, passed, failed, cases });
  else printLines([`${passed} passed, ${failed} failed`]);
  if (failed > 0) process.exitCode = EXIT.checkFailed;
}

async function runCase(
  testCase: TestCase,
  actions: readonly Action[],
  words: readonly string[],
  flags: TestFlags,
): Promise<{ passed: boolean; message: string; seconds: number }> {
  const { map, chance, listed } = testCase;
  const { output, failure, seconds } = await runSolver(testCase, words, flags);
  if (failure !== undefined) return { passed: false, message: failure, seconds };
  // A listed effort may not hold under another P, rules, start or goal, so then the solver decides.
  const isChanged = (flags.chance ?? flags.rules ?? flags.start ?? flags.goal) !== undefined;
  const puzzle = { map, chance, actions };
  const reference = isChanged || listed === undefined ? () => solved(puzzle, flags) : listed;
  try {
    const { verdict } = await judgeAnswer(puzzle, output, reference);
    return { passed: verdict.ok, message: verdict.message, seconds };
  } catch (error) {
    if (!(error instanceof WrongListing)) throw error;
    return { passed: false, message: error.message, seconds };
  }
}

function runSolver(
  given: Omit<TestCase, "name" | "notes">,
  words: readonly string[],
  { timeLimit = DEFAULT_SECONDS }: TestFlags,
): Promise<Run> {
  const mapOnly = words.some((word) => word.includes("{P}"));
  const [file, ...args] = words.map((word) => word.replaceAll("{P}", String(given.chance)));
  stopClock();
  return runOnce({ file, args }, inputFor(given, !mapOnly), timeLimit).finally(restartClock);
}

async function solved(puzzle: Puzzle, flags: TestFlags): Promise<Solution> {
  const { timeLimit = DEFAULT_SECONDS } = flags;
  const memoryLimit = searchMegabytes(megabytesLeft(flags.memoryLimit));
  restartClock();
  return solutionOf(await runSearchAsync(solverJob(puzzle), { timeLimit, memoryLimit }));
}
