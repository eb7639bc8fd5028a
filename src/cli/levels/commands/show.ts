import { Option } from "commander";
import { counted } from "../../../base/text.js";
import { reading } from "../../../system/files/errors.js";
import { readText } from "../../../system/files/read.js";
import type { Action } from "../../../levels/rules/action.js";
import { parseAnswer } from "../../../levels/formats/answer.js";
import { searchable } from "../../../levels/midgame.js";
import { chanceOf, makePercentage } from "../../../levels/rules/chance.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import { effortOf } from "../../../levels/rules/replay.js";
import { createSoftlockSearch, type SoftlockBounds } from "../../../levels/search/softlocks.js";
import { NO_PLAN, pricePlan, progressOf, statusOf } from "../../../levels/solution.js";
import { drawWhole } from "../../../levels/pictures/picture.js";
import { planSvg } from "../../../levels/pictures/plan-svg.js";
import { routeLegend, routeScene, routeOf } from "../../../levels/pictures/route.js";
import {
  describeSoftlocks,
  isComplete,
  markStuck,
  softlockOf,
  stuckCells,
} from "../../../levels/explain/softlock.js";
import { checkAnswer } from "../../../levels/verify/legality.js";
import { defineCommand, EXIT } from "../../program.js";
import { note, printJson, printLines } from "../../terminal.js";
import { animate } from "../animate.js";
import { checkOneStandardInput } from "../input.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP, withCaseOptions } from "../options.js";
import { checkSvgTarget, writeSvg } from "../files/svg-file.js";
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
  const subject =
    answerPath === undefined
      ? await best(puzzle, runner, flags.softlocks ? 1 / 2 : 1)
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
  printLines(drawWhole(map, shown, painterFor(process.stdout)));
  const remarks = stuck ? describeSoftlocks(map, stuck) : [];
  printLines(["", caption, ...(plan ? [routeLegend(map)] : []), ...remarks]);
}

function writeRoute({ map }: Puzzle, { plan }: Subject, stuck?: SoftlockBounds): void {
  const price = plan ? pricePlan(plan) : NO_PLAN;
  printJson({
    version: 1,
    ...price,
    route: plan && routeOf(map, plan),
    ...(stuck && { softlock: softlockOf(stuck), stuck: stuckCells(map, stuck) }),
  });
}

async function findSoftlocks(puzzle: Puzzle, runner: SearchRunner): Promise<SoftlockBounds> {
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

async function best(puzzle: Puzzle, runner: SearchRunner, share: number): Promise<Subject> {
  const bounds = await runner.solve(puzzle, share);
  const { plan } = bounds;
  if (statusOf(bounds) !== "unknown") return { plan, caption: describe(plan) };
  runner.reportBounds(progressOf(bounds));
  return { plan, caption: plan ? `${describe(plan)}, not proven least` : "No plan was found" };
}

/** A wrong plan is drawn as far as it is legal. */
function given(puzzle: Puzzle, path: string): Subject {
  const text = readText(path);
  // A malformed answer leaves nothing to draw, so it is reported as bad input.
  if (!reading(path, () => parseAnswer(text)).plan) {
    return { plan: null, caption: "The answer says that there is no hope" };
  }
  const plan: Action[] = [];
  const { verdict } = reading(path, () => checkAnswer(puzzle, text, (action) => plan.push(action)));
  if (verdict.ok) return { plan, caption: describe(plan) };
  note(`getaway: ${verdict.message}`);
  process.exitCode = EXIT.checkFailed;
  return { plan, caption: `${describe(plan)}, of a wrong answer` };
}
