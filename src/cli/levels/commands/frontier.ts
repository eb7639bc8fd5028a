import { counted } from "../../../base/text.js";
import { type Frontier, frontierJob, frontierOf } from "../../../levels/frontier.js";
import { makeAnswer } from "../../../levels/formats/answer.js";
import { frontierSvg } from "../../../levels/pictures/frontier-svg.js";
import {
  condensePlan,
  frontierPlot,
  frontierTable,
} from "../../../levels/pictures/frontier-text.js";
import { defineCommand } from "../../program.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP, withCaseOptions } from "../options.js";
import { checkSvgTarget, writeSvg } from "../files/svg-file.js";
import { SearchRunner } from "../search-runner.js";
import { printJson, printLines, write } from "../../terminal.js";

interface FrontierFlags extends MidgameFlags {
  readonly svg?: string;
}

export const command = withCaseOptions(
  defineCommand(
    "frontier",
    "List every best trade of effort against chance, down to P.",
    "getaway frontier case.txt",
    "getaway frontier case.txt -p 1 --svg frontier.svg",
  ),
)
  .argument("[CASE]", CASE_HELP, "-")
  .option("--svg <FILE>", "also write the plot as a picture")
  .action(async (path: string, flags: FrontierFlags) => {
    checkSvgTarget(flags.svg);
    const puzzle = readMidgame(path, flags);
    const runner = new SearchRunner(flags);
    const bounds = await runner.run(frontierJob(puzzle, runner.showBounds));
    const frontier = frontierOf(bounds);
    if (flags.svg !== "-") (flags.json ? printJson : writeFrontier)(frontier);
    if (flags.svg !== undefined) writeSvg(flags.svg, frontierSvg(frontier));
    if (frontier.status !== "unknown") return;
    const found = counted(frontier.points.length, "point");
    runner.reportStop(`found ${found}; any other takes ${bounds.lowerBound} or more`);
  });

function writeFrontier({ status, points }: Frontier): void {
  if (status === "hopeless") write(makeAnswer({ effort: null, plan: null }));
  if (points.length === 0) return;
  const plot = points.length > 1 ? ["", ...frontierPlot(points)] : [];
  const plans = points.map(({ effort, plan }) => `${effort}: ${condensePlan(plan)}`);
  printLines([...frontierTable(points), ...plot, "", ...plans]);
}
