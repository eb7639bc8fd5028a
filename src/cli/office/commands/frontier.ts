import { asLines, mapped } from "../../../base/pieces.js";
import { counted } from "../../../base/text.js";
import { type Frontier, frontierJob, frontierOf } from "../../../office/frontier.js";
import { makeAnswer } from "../../../office/formats/answer.js";
import { frontierSvg } from "../../../office/tools/frontier-svg.js";
import { condensed, frontierPlot, frontierTable } from "../../../office/tools/frontier-text.js";
import { defineCommand } from "../../program.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP } from "../options.js";
import { withCaseOptions } from "../play-options.js";
import { prepared, write, writeJson } from "../output.js";
import { checkSvgTarget, writeSvg } from "../svg-file.js";
import { SearchRunner } from "../search-runner.js";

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
    const runner = new SearchRunner();
    const bounds = await runner.run(frontierJob(puzzle, runner.showBounds));
    const frontier = prepared(() => frontierOf(bounds));
    if (flags.svg !== "-") (flags.json ? writeJson : writeFrontier)(frontier);
    if (flags.svg !== undefined)
      writeSvg(
        flags.svg,
        prepared(() => frontierSvg(frontier)),
      );
    if (frontier.status !== "unknown") return;
    const found = counted(frontier.points.length, "point");
    runner.reportStop(`found ${found}; any other takes ${bounds.lowerBound} or more`);
  });

function writeFrontier({ status, points }: Frontier): void {
  if (status === "hopeless") write(makeAnswer({ effort: null, plan: null }));
  if (points.length === 0) return;
  const head = prepared(() => [
    ...frontierTable(points),
    ...(points.length > 1 ? ["", ...frontierPlot(points)] : []),
    "",
  ]);
  const plans = mapped(points, ({ effort, plan }) => [`${effort}: `, condensed(plan)]);
  write([asLines(head), asLines(plans)]);
}
