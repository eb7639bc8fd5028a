/** The part `features`: each feature for levels, through each way that users call it. */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { below, randomStream } from "../../src/base/random.js";
import { makeAnswer } from "../../src/levels/formats/answer.js";
import * as getaway from "../../src/levels/index.js";
import { puzzleOf } from "../../src/levels/solve.js";
import { LocalOfficeEngine } from "../../src/web/workers/office-engine.js";
import { type Draw, dungeon, office, type Sample, side, tiled } from "./samples.js";
import { figure, inScratchFolder, median, runCommand, startTable } from "./timing.js";

const SECONDS = 5;
const SEEDS = [101, 102, 103];
const HINTS = 60;

/** A sample, with a plan for it if the feature needs one. */
interface Input extends Sample {
  readonly plan: readonly string[];
  readonly effort: number;
}

/** Says whether it came to a verdict. It may also give the time that counts, in place of its whole. */
type Call<Argument> = (argument: Argument) => Promise<boolean | number> | boolean | number;

interface Feature {
  readonly name: string;
  readonly inputs: Readonly<Record<string, Draw>>;
  readonly needsPlan?: true;
  /** LEVEL, ANSWER and OUT stand for paths. */
  readonly command: string;
  readonly library?: Call<Input>;
  readonly worker?: Call<{ engine: LocalOfficeEngine; input: Input }>;
}

const optionsFor = ({ rules }: Sample): getaway.SolveOptions => ({ rules, timeLimit: SECONDS });
const isSettled = ({ status }: { status: string }): boolean => status !== "unknown";
const ignore = (): void => undefined;

/** As a worker gets it. */
function posted({ text, rules }: Sample): getaway.Level {
  return structuredClone(puzzleOf(text, { rules }));
}

/** The slowest hint after the first, for a player who strays at every third step. */
async function slowestHint(
  { text, rules }: Sample,
  ask: (level: getaway.Level, done: readonly string[]) => Promise<string | undefined>,
): Promise<number> {
  const random = randomStream(1);
  const done: string[] = [];
  let [level, slowest] = [getaway.loadLevel(text, { rules }), 0];
  for (let turn = 0; turn < HINTS && !getaway.isFinished(level); turn++) {
    const start = performance.now();
    const hint = await ask(level, done);
    if (turn > 0) slowest = Math.max(slowest, performance.now() - start);
    const legal = getaway.legalActions(level);
    if (hint === undefined) break;
    done.push(turn % 3 === 2 ? legal[below(random, legal.length)].name : hint);
    level = getaway.step(level, done[turn]);
  }
  return slowest;
}

const SOLVING = {
  command: "solve LEVEL",
  library: (input) => isSettled(getaway.solve(input.text, optionsFor(input))),
  worker: async ({ engine, input }) => isSettled(await engine.solve(posted(input), ignore)),
} satisfies Partial<Feature>;

const OFFICES = {
  "rubble 40x16": office("rubble", [40, 16, 1]),
  "tower 1000x201": office("tower", [1000, 201, 1]),
};

const FEATURES: readonly Feature[] = [
  { name: "solve", inputs: OFFICES, ...SOLVING },
  {
    name: "solve with coins",
    inputs: { "60x14, 4": side(60, 4, "lasting"), "400x14, 16": side(400, 16, "lasting") },
    ...SOLVING,
  },
  {
    name: "solve with keys",
    inputs: { "3 rooms": dungeon(3), "20 rooms": dungeon(20) },
    ...SOLVING,
  },
  {
    name: "frontier",
    inputs: {
      "rubble 20x10": office("rubble", [20, 10, 1]),
      "tower 300x101": office("tower", [300, 101, 1]),
    },
    command: "frontier LEVEL",
    library: (input) => isSettled(getaway.frontier(input.text, optionsFor(input))),
    worker: async ({ engine, input }) => isSettled(await engine.frontier(posted(input), ignore)),
  },
  {
    name: "verify",
    inputs: OFFICES,
    needsPlan: true,
    command: "verify LEVEL ANSWER",
    library: (input) => getaway.verify(input.text, input, optionsFor(input)).ok,
  },
  {
    name: "why no hope",
    inputs: {
      "rubble 40x16": office("rubble", [40, 16, 50], "hopeless"),
      "tower 300x101": office("tower", [300, 101, 90], "hopeless"),
    },
    command: "solve LEVEL --explain",
    library: (input) => getaway.check(input.text, optionsFor(input)).outcome !== "undecided",
    async worker({ engine, input }) {
      await engine.solve(posted(input), ignore);
      return (await engine.explain(posted(input))).kind !== "unknown";
    },
  },
  {
    name: "check",
    inputs: {
      "200x14, 10 coins": side(200, 10, "fragile"),
      "2000x14, 500 coins": side(2000, 500, "lasting"),
      "3 rooms": dungeon(3),
      "100 rooms": dungeon(100),
    },
    command: "check LEVEL",
    library: (input) => getaway.check(input.text, optionsFor(input)).outcome !== "undecided",
    worker: async ({ engine, input }) =>
      (await engine.check(posted(input))).report.outcome !== "undecided",
  },
  {
    name: "mark softlocks",
    inputs: {
      "60x14, 4 coins": side(60, 4, "fragile"),
      "400x14, 16 coins": side(400, 16, "fragile"),
    },
    command: "show LEVEL --softlocks",
    worker: async ({ engine, input }) => isSettled(await engine.softlocks(posted(input), ignore)),
  },
  {
    name: "slowest hint",
    inputs: {
      "rubble 40x16": OFFICES["rubble 40x16"],
      "200x14, 10 coins": side(200, 10, "lasting"),
      "3 rooms": dungeon(3),
    },
    command: "solve LEVEL",
    library: (input) =>
      slowestHint(input, (level) =>
        Promise.resolve(getaway.solve(level, { timeLimit: SECONDS }).plan?.[0]),
      ),
    worker: ({ engine, input }) =>
      slowestHint(
        input,
        async (_, done) =>
          (await engine.hint(done, done.length > 0 ? undefined : posted(input))).plan?.[0].name,
      ),
  },
  {
    name: "draw a plan",
    inputs: OFFICES,
    needsPlan: true,
    command: "show LEVEL ANSWER",
    library: ({ text, plan }) => getaway.picture(getaway.loadLevel(text), plan) !== "",
  },
  {
    name: "animate a plan",
    inputs: OFFICES,
    needsPlan: true,
    command: "show LEVEL ANSWER --svg OUT",
  },
  {
    name: "read a Tiled map",
    inputs: {
      "200x14": tiled(side(200, 0, "lasting")),
      "20000x14": tiled(side(20_000, 0, "lasting")),
    },
    command: "rules --for LEVEL",
    library: ({ text, rules }) => !getaway.isFinished(getaway.loadLevel(text, { rules })),
  },
  { name: "export PDDL", inputs: OFFICES, command: "pddl LEVEL OUT" },
];

export function benchFeatures(only?: readonly string[]): void {
  const printRow = startTable(["feature", "input".padEnd(20), "command", "library", "worker"]);
  for (const feature of FEATURES.filter(({ name }) => only?.includes(name) ?? true)) {
    for (const [name, draw] of Object.entries(feature.inputs)) {
      const runs = SEEDS.map((seed) =>
        inScratchFolder((folder) => timeEachWay(feature, draw(randomStream(seed)), folder)),
      );
      const cells = runs[0].map((_, way) => median(runs.map((times) => times[way])));
      const written = cells.map((it) =>
        isNaN(it) ? "" : it === Infinity ? "stopped" : figure(it),
      );
      printRow([feature.name, name, ...written]);
    }
  }
}

/** In milliseconds. Infinity stands for no verdict, and NaN for no such way. */
function timeEachWay(feature: Feature, sample: Sample, folder: string): number[] {
  const solution = feature.needsPlan && getaway.solve(sample.text);
  const path = (name: string, text?: string): string => {
    if (text !== undefined) writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const paths: Record<string, string | undefined> = {
    LEVEL: path(sample.text.startsWith("{") ? "level.tmj" : "level.txt", sample.text),
    ANSWER: solution && path("answer", makeAnswer(solution)),
    OUT: path("out"),
  };
  const args = feature.command.split(" ").map((word) => paths[word] ?? word);
  if (sample.rules) args.push("--rules", path("game.rules", sample.rules));
  if (!["rules", "pddl"].includes(args[0])) args.push("--time-limit", String(SECONDS));
  const { status, milliseconds } = runCommand(args, 1, [0, 1, 3]);
  const input = path("input.json", JSON.stringify({ ...sample, ...solution }));
  const inProcess = (["library", "worker"] as const).map((way) => {
    const call = [process.argv[1], "--call", feature.name, way, input];
    return feature[way] ? Number(execFileSync(process.execPath, call, { encoding: "utf8" })) : NaN;
  });
  return [status === 3 || milliseconds > 1000 * SECONDS ? Infinity : milliseconds, ...inProcess];
}

/** The other end of `timeEachWay`, in a process of its own so that each call starts cold. */
export async function callFeature([name, way, file]: readonly string[]): Promise<void> {
  const { library, worker } = FEATURES.find((it) => it.name === name) as Required<Feature>;
  const input = JSON.parse(readFileSync(file, "utf8")) as Input;
  const engine = new LocalOfficeEngine();
  setTimeout(() => void engine.stop(), 1000 * SECONDS).unref();
  const start = performance.now();
  const result = await (way === "library" ? library(input) : worker({ engine, input }));
  const whole = performance.now() - start;
  console.log(String(typeof result === "number" ? result : result ? whole : Infinity));
}
