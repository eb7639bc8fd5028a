import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plainAgent } from "../../../src/maze/agent/plain.js";
import { makeContestCase, parseContestCase } from "../../../src/maze/formats/contest-case.js";
import { makeGradeRecord, parseGrades } from "../../../src/maze/formats/grades.js";
import { makeReplay, parseReplay } from "../../../src/maze/formats/replay.js";
import { makeRecord, parseResults } from "../../../src/maze/formats/results.js";
import {
  choiceCommands,
  describeSetup,
  mazeCommand,
  parseMazeCommand,
} from "../../../src/maze/formats/setup.js";
import { judgeContestCase } from "../../../src/maze/judging/contest.js";
import { STYLES } from "../../../src/maze/protocol/style.js";
import { inProcess } from "../../../src/maze/referee/channel.js";
import { historyOf } from "../../../src/maze/referee/history.js";
import { LAYOUTS } from "../../../src/maze/rules/layouts/layout.js";
import { getaway, inRepo, run, scratch } from "../../support/cli.js";

const fixture = (name) => readFileSync(inRepo(`test/fixtures/referee/${name}`), "utf8");
const PLAIN = ["--", "escape2", "--plain"];
const parameters = { monsters: 5, jugs: 5, flask: 0, refill: 2, seed: 7 };

test.each([
  ["results-v1.jsonl", parseResults, makeRecord, "lattice"],
  ["results-v2.jsonl", parseResults, makeRecord, "shifted"],
  ["grades-v1.jsonl", parseGrades, makeGradeRecord, "lattice"],
  ["grades-v2.jsonl", parseGrades, makeGradeRecord, "loops"],
  ["results-v3.jsonl", parseResults, makeRecord, "lattice"],
  ["grades-v3.jsonl", parseGrades, makeGradeRecord, "lattice"],
])(
  "%s reads with its layout, and the same once it is written again",
  (name, parse, make, layout) => {
    const { records } = parse(fixture(name), name);
    expect(records[0].run.layout).toBe(layout);
    const written = records.map((record) => make(record as never)).join("");
    expect(parse(written, name).records).toEqual(records);
    expect(parse(`${fixture(name)}${fixture(name).slice(0, 30)}`, name).torn).toBe(true);
  },
);

test("a replay names its layout, and one of version 1 is on the lattice", () => {
  const replay = parseReplay(fixture("replay-loops-v2.json"));
  expect(historyOf(replay).latest).toMatchObject({ outcome: "escaped", moves: 7 });
  expect(makeReplay(replay)).toBe(fixture("replay-loops-v2.json"));
  expect(parseReplay(fixture("replay-generated-v1.json"))).toMatchObject({ layout: "lattice" });
});

test("version 2 without its layout is refused, and not taken for the lattice", () => {
  const stripped = (name) => fixture(name).replace(/"layout": ?"\w+",/, "");
  expect(() => parseReplay(stripped("replay-loops-v2.json"))).toThrow('and "layout"');
  expect(() => parseResults(stripped("results-v2.jsonl"), "r")).toThrow('"run.layout" is missing');
});

test("every printed name of a maze reads back as that maze", () => {
  for (const setup of LAYOUTS.flatMap((layout) =>
    STYLES.map((style) => ({ parameters, style, layout })),
  )) {
    const lines = [...choiceCommands(setup), mazeCommand(parameters)];
    for (const text of [describeSetup(setup), `  ${lines.join("\r\n  ")}\n`, lines.join(" ")]) {
      expect({ style: "classic", layout: "lattice", ...parseMazeCommand(text) }).toEqual(setup);
    }
  }
  expect(parseMazeCommand("m5 5 0 2 7")).toStrictEqual({ parameters });
  expect(() => parseMazeCommand("g spiral\nm 5 5 0 2 7")).toThrow('"spiral" is not a layout');
  expect(() => parseMazeCommand("s shy\nm 5 5 0 2 7")).toThrow('"shy" is not a monster style');
});

test("a contest case is judged in its layout", async () => {
  const text = "1 1 7 loops\n8 10 4 2 78\n";
  expect(makeContestCase(parseContestCase(text))).toBe(text);
  const judge = (input) => judgeContestCase(parseContestCase(input), inProcess(plainAgent));
  expect((await judge(text)).accepted).toBe(true);
  expect((await judge(text.replace(" loops", ""))).accepted).toBe(false);
  expect(() => parseContestCase(text.replace("loops", "spiral"))).toThrow("not a layout");
});

test("the lines that compare prints play its games in maze2 and play", () => {
  const cwd = scratch();
  const options = ["--layout", "loops", "--monsters", "hunter", "--seed", "78", "--mazes", "1"];
  const compared = getaway(
    ["compare", ...options, "--max-moves", "9", "escape2 --plain", "sample_escape2"],
    { cwd },
  );
  const input = compared.stdout.split("Only A escaped 1 maze:\n")[1];
  expect(input).toBe("  g loops\n  s hunter\n  m 8 10 4 2 78\n");
  const ending = "ESCAPED after 7 moves\n";
  expect(run("maze2", PLAIN.slice(1), { cwd, input }).stdout).toBe(ending);
  expect(getaway(["play", "--maze", input, ...PLAIN], { cwd }).stdout).toBe(ending);
});

test("maze2 takes --layout, but the maze that j failed stays on the lattice", () => {
  const cwd = scratch({ FAILED_MAZE: "m 10 10 6 1 169\n" });
  const input = "m 8 10 4 2 78\nm\ng spiral";
  expect(run("maze2", ["--layout", "loops", ...PLAIN.slice(1)], { cwd, input })).toMatchObject({
    stdout: "ESCAPED after 7 moves\nESCAPED after 9 moves\n",
    stderr: expect.stringContaining("LAYOUT is one of lattice, shifted, loops"),
  });
});

test("a run is never resumed in another layout", () => {
  const cwd = scratch({ "out.jsonl": fixture("results-v2.jsonl") });
  const args = ["judge", "--mazes", "2", "--seed", "700", "--out", "out.jsonl", "--resume"];
  expect(getaway([...args, ...PLAIN], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('its "layout" is "shifted", but "lattice" in this command'),
  });
  expect(readFileSync(join(cwd, "out.jsonl"), "utf8")).toBe(fixture("results-v2.jsonl"));
});
