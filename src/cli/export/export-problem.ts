import { randomInt } from "node:crypto";
import { basename, resolve } from "node:path";
import { Argument } from "commander";
import { misuse } from "../../base/errors.js";
import { MAX_SEED } from "../../base/random.js";
import { DEFAULT_RUN } from "../../maze/judging/run.js";
import type { Layout } from "../../maze/rules/layouts/layout.js";
import { sourceName } from "../../system/files/errors.js";
import { checkVacant, writeFolder } from "../../system/files/folders.js";
import { wholeNumber } from "../arguments.js";
import { layoutOption, runFrom } from "../maze/options.js";
import { defineCommand } from "../program.js";
import { note, print } from "../terminal.js";
import { type Contents, layOut, type Problem } from "./layout.js";
import { mazeContents } from "./maze.js";
import { officeContents } from "./office.js";
import { checkNewZip, writeZip } from "./zip.js";

/** With fewer, luck could fail a strong agent or pass a weak one. */
const FEWEST_MAZES = 100;
const DEFAULT_MAZES = 200;
const MOST_MAZES = 10_000;

interface Options {
  readonly seed?: number;
  readonly mazes?: number;
  readonly layout?: Layout;
  readonly cases?: string;
}

export const command = defineCommand(
  "export-problem",
  "Write an ICPC problem package (legacy layout), for DOMjudge or Kattis.",
  "getaway export-problem maze escape.zip",
  "getaway export-problem office office --cases my-cases.jsonl",
)
  .addArgument(new Argument("<PROBLEM>", "which problem").choices(["office", "maze"]))
  .argument("<TARGET>", "a new or empty folder, or a new file that ends in .zip")
  .option("--seed <S>", "seeds the secret data (default: a random one)", wholeNumber(0, MAX_SEED))
  .option(
    "--mazes <N>",
    `maze: how many are in the secret test (default: ${DEFAULT_MAZES})`,
    wholeNumber(FEWEST_MAZES, MOST_MAZES),
  )
  .addOption(layoutOption("maze: "))
  .option("--cases <PATH>", "office: your own secret cases, as a folder or .jsonl")
  .action(async (problem: Problem, target: string, options: Options) => {
    const zipped = /\.zip$/i.test(target);
    (zipped ? checkNewZip : checkVacant)(target);
    const seed = options.seed ?? randomInt(MAX_SEED - MOST_MAZES);
    (zipped ? writeZip : writeFolder)(
      target,
      layOut(problem, await contentsOf(problem, seed, options)),
    );
    const seeded = options.cases === undefined ? `, with --seed ${seed}` : "";
    print(`Wrote the ${problem} problem to ${sourceName(target)}${seeded}.`);
    if (/^[a-z0-9]+$/.test(basename(resolve(target), ".zip"))) return;
    note(
      `Before you upload it, rename the ${zipped ? "file" : "folder"}: the format allows only a-z and 0-9.`,
    );
  });

async function contentsOf(problem: Problem, seed: number, options: Options): Promise<Contents> {
  const others = problem === "office" ? (["mazes", "layout"] as const) : (["cases"] as const);
  const foreign = others.find((name) => options[name] !== undefined);
  if (foreign) misuse(`--${foreign} is not an option of the ${problem} problem`);
  if (problem === "office") return officeContents(seed, options.cases);
  const { mazes = DEFAULT_MAZES, layout = DEFAULT_RUN.layout } = options;
  return mazeContents(runFrom({ ...DEFAULT_RUN, seed, mazes, layout }));
}
