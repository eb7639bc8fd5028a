import { Option } from "commander";
import { fromSource } from "../../../base/errors.js";
import { counted } from "../../../base/text.js";
import { sourceName } from "../../../node/files/errors.js";
import { readText } from "../../../node/files/read.js";
import type { Action } from "../../../office/rules/action.js";
import { parseAnswer } from "../../../office/formats/answer.js";
import { searchable } from "../../../office/midgame.js";
import { chanceOf, makePercentage } from "../../../office/rules/chance.js";
import type { Puzzle } from "../../../office/rules/puzzle.js";
import { effortOf } from "../../../office/rules/replay.js";
import { createSoftlockSearch } from "../../../office/search/softlocks.js";
import { pricePlan, solutionOf } from "../../../office/solution.js";
import { drawScene, wholeMap } from "../../../office/tools/picture.js";
import { planSvg } from "../../../office/tools/plan-svg.js";
import { routeLegend, routeOf, routeScene } from "../../../office/tools/route.js";
import {
  describeSoftlocks,
  isComplete,
  markStuck,
  type Softlocks,
  softlockOf,
  stuckCells,
} from "../../../office/tools/softlock.js";
import { judgeAnswer } from "../../../office/verify/judge.js";
import { defineCommand, EXIT } from "../../program.js";
import { note } from "../../terminal.js";
import { animate } from "../animate.js";
import { checkOneStandardInput } from "../input.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP } from "../options.js";
import { withCaseOptions } from "../play-options.js";
import { writeJson, writeLines } from "../output.js";
import { checkSvgTarget, writeSvg } from "../svg-file.js";
import { painterFor } from "../paint.js";
import { SearchRunner } from "../search-runner.js";

interface ShowFlags extends MidgameFlags {
  readonly svg?: string;
  readonly animate?: boolean;
  readonly softlocks?: boolean;
}

/** A legal plan, which need not reach the outside, and a line about it. */
interface Subject {
  readonly plan: readonly Action[] | null;
  readonly caption: string;
}

export const command = withCaseOptions(
  defineCommand(
    "show",
    "Draw a plan on its map.",
    "getaway show case.txt --animate",
    "getaway show case.txt answer.txt --svg plan.svg",
  ),
)
  .argument("[CASE]", CASE_HELP, "-")
  .argument("[ANSWER]", "the plan to draw (default: a best one)")
  .option("--svg <FILE>", "also write an animated picture")
  .addOption(new Option("--animate", "play the plan in the terminal").conflicts("json"))
  .option("--softlocks", "also mark each cell in which the hero can get stuck")
  .action(show);

async function show(path: string, answerPath: string | undefined, flags: ShowFlags): Promise<void> {
  checkOneStandardInput(path, answerPath, flags.rules, flags.after);
  checkSvgTarget(flags.svg);
  const puzzle = readMidgame(path, flags);
  const { map } = puzzle;
  const runner = new SearchRunner(flags);
  // A long proof of the least effort must leave time for the softlocks.
  const timeLimit = flags.timeLimit && flags.timeLimit / (flags.softlocks ? 2 : 1);
  const subject =
    answerPath === undefined
      ? await best(puzzle, { ...flags, timeLimit })
      : given(puzzle, answerPath);
  const stuck = flags.softlocks ? await findSoftlocks(puzzle, runner) : undefined;
  const { plan, caption } = subject;
  const title = stuck?.plan ? `${caption}; softlocks in purple` : caption;
  if (flags.svg !== undefined) writeSvg(flags.svg, planSvg(map, plan ?? [], title, stuck?.cells));
  if (flags.svg === "-") return;
  if (flags.json) return writeRoute(puzzle, subject, stuck);
  if (flags.animate && plan) await animate(map, plan);
  const scene = routeScene(map, routeOf(map, plan ?? []));
  const shown = stuck ? markStuck(map, scene, stuck.cells) : scene;
  writeLines([
    ...drawScene(shown, wholeMap(map), painterFor(process.stdout)),
    "",
    caption,
    ...(plan ? [routeLegend(map)] : []),
    ...(stuck ? describeSoftlocks(map, stuck) : []),
  ]);
}

function writeRoute({ map }: Puzzle, { plan }: Subject, stuck?: Softlocks): void {
  const price = plan ? pricePlan(plan) : { effort: null, chance: null, plan: null };
  writeJson({
    version: 1,
    ...price,
    route: plan && routeOf(map, plan),
    ...(stuck && { softlock: softlockOf(stuck), stuck: stuckCells(map, stuck) }),
  });
}

async function findSoftlocks(puzzle: Puzzle, runner: SearchRunner): Promise<Softlocks> {
  const found = await runner.run({
    start: (options) => createSoftlockSearch(searchable(puzzle), { ...options, everywhere: true }),
    report: ({ labels }) => runner.show(`softlocks, ${labels} labels`),
  });
  if (!isComplete(found)) runner.reportStop("the hero may get stuck in more cells than are marked");
  return found;
}

function describe(plan: readonly Action[] | null): string {
  if (!plan) return "There is no hope!";
  const chance = makePercentage(chanceOf(plan));
  return `Effort ${effortOf(plan)}, chance ${chance}, ${counted(plan.length, "step")}`;
}

async function best(puzzle: Puzzle, flags: ShowFlags): Promise<Subject> {
  const runner = new SearchRunner(flags);
  const bounds = await runner.solve(puzzle);
  const { plan } = bounds;
  const solution = solutionOf(bounds);
  if (solution.status !== "unknown") return { plan, caption: describe(plan) };
  runner.reportBounds(solution);
  return { plan, caption: plan ? `${describe(plan)}, not proven least` : "No plan was found" };
}

/** A wrong plan is drawn as far as it is legal. */
function given(puzzle: Puzzle, path: string): Subject {
  const text = readText(path);
  // A malformed answer leaves nothing to draw, so it is reported as bad input.
  fromSource(sourceName(path), () => parseAnswer(text));
  const { verdict, plan } = judgeAnswer(puzzle, text);
  if (!plan) return { plan, caption: "The answer says that there is no hope" };
  if (verdict.ok) return { plan, caption: describe(plan) };
  note(`getaway: ${verdict.message}`);
  process.exitCode = EXIT.checkFailed;
  return { plan, caption: `${describe(plan)}, of a wrong answer` };
}
