import { Argument, InvalidArgumentError } from "commander";
import { misuse } from "../../../base/errors.js";
import { MAX_SEED } from "../../../base/random.js";
import { makeCase } from "../../../levels/formats/case.js";
import { makeRows } from "../../../levels/formats/map-rows.js";
import { createGenerator, FAMILIES, type Family } from "../../../levels/generate/generate.js";
import type { EffortRange } from "../../../levels/generate/order.js";
import { LEAST_POINTS } from "../../../levels/generate/puzzle.js";
import { wholeNumber } from "../../arguments.js";
import { defineCommand, EXIT } from "../../program.js";
import { note, printJson, write } from "../../terminal.js";
import { readLevelOptions, type SharedOptions } from "../input.js";
import { withSharedOptions } from "../options.js";
import { SearchRunner } from "../search-runner.js";

interface GenerateFlags extends SharedOptions {
  readonly seed: number;
  readonly effort?: EffortRange;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

const definition = defineCommand(
  "generate",
  "Print a solvable case.",
  "getaway generate tower 120x41 --seed 7",
  "getaway generate puzzle 14x8 --seed 1 --effort 40..80",
)
  .addArgument(
    new Argument("<FAMILY>", `a puzzle has ${LEAST_POINTS} frontier points or more`).choices(
      FAMILIES,
    ),
  )
  .argument("<WxH>", "the width and height, such as 40x16", parseSize)
  .option("--seed <S>", "the same seed gives the same case", wholeNumber(0, MAX_SEED), 1)
  .option("--effort <MIN..MAX>", "the least effort of a puzzle", parseRange);

export const command = withSharedOptions(definition, {
  level: null,
  start: null,
  goal: null,
  chance: "the case's least chance (default: 1; 0 for wide rubble)",
  pad: null,
  delimiter: null,
}).action(generate);

function parseSize(text: string): Size {
  const parts = /^(\d+)[xX×](\d+)$/.exec(text.trim());
  if (parts) return { width: Number(parts[1]), height: Number(parts[2]) };
  throw new InvalidArgumentError("Expected a width and a height, such as 40x16.");
}

function parseRange(text: string): EffortRange {
  const [least, most] = (/^(\d+)\.\.(\d+)$/.exec(text.trim()) ?? []).slice(1).map(Number);
  if (least <= most) return { least, most };
  throw new InvalidArgumentError("Expected two whole numbers in rising order, such as 40..80.");
}

async function generate(family: Family, size: Size, flags: GenerateFlags): Promise<void> {
  if (flags.effort && family !== "puzzle") misuse("--effort goes only with the family puzzle");
  const { game } = readLevelOptions(flags);
  if (!game.isPuzzle) {
    const message =
      "generate draws only the puzzle's maps, so it takes no rules file with a header";
    misuse(message);
  }
  const request = { ...flags, ...size, family, actions: game.actions };
  const runner = new SearchRunner(flags);
  const { status, map, chance } = await runner.run({
    start: (options) => createGenerator(request, options),
    report: () => runner.show(`a ${family} map`),
  });
  if (map && flags.json) return printJson({ version: 1, chance, map: makeRows(map) });
  if (map) return write(makeCase({ map, chance }));
  if (status !== "failed") return runner.reportStop("no solvable map was found");
  const advice = `another size or seed, or a lower -p${flags.effort ? " or a wider --effort" : ""}`;
  note(`getaway: gave up: found no such ${family} map at P=${chance}; try ${advice}`);
  process.exitCode = EXIT.outOfBudget;
}
