import { Option } from "commander";
import { asLines } from "../../../base/pieces.js";
import { counted } from "../../../base/text.js";
import { sourceName } from "../../../node/files/errors.js";
import { readText } from "../../../node/files/read.js";
import { checkFits } from "../../../node/limits.js";
import type { Action } from "../../../office/rules/action.js";
import { parseAnswer } from "../../../office/formats/answer.js";
import { searchable } from "../../../office/midgame.js";
import { chanceOf, makePercentage } from "../../../office/rules/chance.js";
import type { Puzzle } from "../../../office/rules/puzzle.js";
import { effortOf } from "../../../office/rules/replay.js";
import { createSoftlockSearch } from "../../../office/search/softlocks.js";
import { pricePlan, progressOf, statusOf } from "../../../office/solution.js";
import { sceneRows, wholeMap } from "../../../office/tools/picture.js";
import { planSvg } from "../../../office/tools/plan-svg.js";
import { routeLegend, routeScene, waypointsOf } from "../../../office/tools/route.js";
import {
  describeSoftlocks,
  isComplete,
  markStuck,
  type Softlocks,
  softlockOf,
  stuckCells,
} from "../../../office/tools/softlock.js";
import { checkAnswer } from "../../../office/verify/legality.js";
import { defineCommand, EXIT } from "../../program.js";
import { note } from "../../terminal.js";
import { animate } from "../animate.js";
import { checkOneStandardInput, reading } from "../input.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP } from "../options.js";
import { withCaseOptions } from "../play-options.js";
import { prepared, write, writeJson, writeLines } from "../output.js";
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

/** Room for the list of steps to grow once more, and for a list of their names. */
const BYTES_PER_STEP = 20;
const STEPS_PER_CHECK = 1 << 18;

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
  const runner = new SearchRunner();
  // A long proof of the least effort must leave time for the softlocks.
  const subject =
    answerPath === undefined
      ? await best(puzzle, runner, flags.softlocks ? 1 / 2 : 1)
      : given(puzzle, answerPath);
  const stuck = flags.softlocks ? await findSoftlocks(puzzle, runner) : undefined;
  const { plan, caption } = subject;
  const title = stuck?.plan ? `${caption}; softlocks in purple` : caption;
  if (flags.svg !== undefined)
    writeSvg(
      flags.svg,
      prepared(() => planSvg(map, plan ?? [], title, stuck?.cells)),
    );
  if (flags.svg === "-") return;
  if (flags.json) return writeRoute(puzzle, subject, stuck);
  if (flags.animate && plan) await animate(map, plan);
  const scene = prepared(() => routeScene(map, waypointsOf(map, plan ?? [])));
  const shown = stuck ? markStuck(map, scene, stuck.cells) : scene;
  write(asLines(sceneRows(shown, wholeMap(map), painterFor(process.stdout))));
  const remarks = stuck ? prepared(() => describeSoftlocks(map, stuck)) : [];
  writeLines(["", caption, ...(plan ? [routeLegend(map)] : []), ...remarks]);
}

function writeRoute({ map }: Puzzle, { plan }: Subject, stuck?: Softlocks): void {
  const price = plan ? prepared(() => pricePlan(plan)) : { effort: null, chance: null, plan: null };
  writeJson({
    version: 1,
    ...price,
    route: plan && waypointsOf(map, plan),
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
  const chance = prepared(() => makePercentage(chanceOf(plan)));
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
  const keep = (action: Action): void => {
    if (plan.push(action) % STEPS_PER_CHECK === 0) {
      checkFits(`keeping the plan of ${sourceName(path)}`, BYTES_PER_STEP * plan.length);
    }
  };
  const { verdict } = reading(path, () => checkAnswer(puzzle, text, keep));
  if (verdict.ok) return { plan, caption: describe(plan) };
  note(`getaway: ${verdict.message}`);
  process.exitCode = EXIT.checkFailed;
  return { plan, caption: `${describe(plan)}, of a wrong answer` };
}
