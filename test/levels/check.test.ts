import { describe, expect, test } from "vitest";
import { makeBaseline, parseBaseline } from "../../src/levels/check/baseline.js";
import { reportOf } from "../../src/levels/check/report.js";
import { check, isFinished, loadLevel, solve } from "../../src/levels/index.js";
import { playLegal } from "../../src/levels/midgame.js";
import { CAVE, CAVES, PLATFORMER } from "./games-support.js";
import { DOOR, hardRows, jsonLines, read } from "./support.js";

const rules = CAVE;
const messagesOf = ({ problems }) => problems.map(({ message }) => message);

test("a level with a plan passes, with solve's keys", () => {
  const report = check(CAVES.gap, { rules });
  expect(report).toEqual({
    ...solve(CAVES.gap, { rules }),
    ending: "at the goal at row 3, column 6",
    softlock: false,
    ok: true,
    outcome: "passed",
    problems: [],
  });
});

test("known levels get their efforts and softlocks", () => {
  for (const { level, rules, effort, softlock } of jsonLines(read("cases/known.jsonl")).slice(
    0,
    60,
  )) {
    const report = check(level, { rules, softlocks: true });
    expect([report.effort, report.softlock?.effort ?? report.softlock]).toEqual([
      effort,
      softlock ?? false,
    ]);
    const failed = report.problems.map(({ criterion }) => criterion);
    expect([failed.includes("plan"), failed.includes("softlock")]).toEqual([
      effort === null,
      softlock !== null,
    ]);
  }
});

test("a softlock comes with a way in and a picture", () => {
  const { softlock, problems } = check(CAVES.well, { rules, softlocks: true });
  const stuck = loadLevel(CAVES.well, { rules, after: softlock.plan });
  expect([isFinished(stuck), solve(stuck).status]).toEqual([false, "hopeless"]);
  expect(problems[0].picture).toContain("**%  G");
  // To fall into a pit with no bottom is to die, and not to be stuck.
  expect(check(CAVES.gap, { rules, softlocks: true })).toMatchObject({ ok: true, softlock: false });
});

test("each required action is asked about alone", () => {
  const report = check(CAVES.gap, { rules, require: ["Jump", "Run"] });
  expect(messagesOf(report)).toEqual(['can be finished without "Run"']);
});

test("a level that is too risky says how risky", () => {
  expect(check(DOOR, { chance: 100 }).problems[0].picture).toMatch(/best chance .*85\.5%/);
});

test("a wide level is cropped to where the hero gets no further", () => {
  const row = (fill) => `${fill.repeat(300)}X${fill.repeat(99)}`;
  const { picture } = check([..."-------X"].map(row), { rules: PLATFORMER }).problems[0];
  expect(picture).toContain("....#");
  expect(picture).toContain("(columns 252 to 347 of 400)");
});

test("a search that is cut short decides nothing", () => {
  const options = { chance: 0, softlocks: true, require: ["Drop"], baseline: 10 ** 6 };
  const report = check(hardRows(), { ...options, signal: AbortSignal.abort() });
  expect(report).toMatchObject({ ok: false, outcome: "undecided", softlock: null });
  expect(report.problems.map(({ outcome }) => outcome)).toEqual(Array(4).fill("undecided"));
});

describe("the baseline", () => {
  const level = loadLevel(CAVES.flat, { rules });
  const { plan } = playLegal(level, solve(level).plan);

  test.each([
    [undefined, "passed"],
    [2, "failed"],
    [3, "undecided"],
    [5, "undecided"],
    [6, "failed"],
    [null, "failed"],
    ["missing", "failed"],
    ["update", "undecided"],
  ])("with a least effort from 3 to 5 and %j stored, a level is %s", (baseline, outcome) => {
    const best = { status: "searching", plan, lowerBound: 3, labels: 0 };
    expect(reportOf(level, { baseline }, { best, shortcuts: [] }, {}).outcome).toBe(outcome);
  });

  test("holds a proven effort to the stored one", () => {
    expect(check(level, { baseline: 5 }).ok).toBe(true);
    expect(messagesOf(check(level, { baseline: 4 }))).toEqual([
      "the least effort is 5, and the baseline has 4",
    ]);
  });

  test("of version 1 opens, and the order of its levels changes no line", () => {
    const text = read("test/fixtures/office/baseline-v1.json");
    const baseline = parseBaseline(text);
    expect(baseline.get("levels/world.ldtk#Cave")).toBe(41);
    expect(makeBaseline(new Map([...baseline].reverse()))).toBe(makeBaseline(baseline));
  });
});
