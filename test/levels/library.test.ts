import { describe, expect, test } from "vitest";
import * as office from "../../src/levels/index.js";
import { meets, parseFraction } from "../../src/levels/rules/chance.js";
import { DOOR, DOOR_ROWS, errorOf, hardRows, jsonLines, published, read } from "./support.js";

const { frontier, solve, solveAsync, verify } = office;

test("the library exports only what it promises", () => {
  const names = ["InputError", "frontier", "solve", "solveAsync", "verify"];
  const forGames = ["check", "isFinished", "legalActions", "loadLevel", "picture", "route", "step"];
  expect(Object.keys(office).sort()).toEqual([...names, ...forGames].sort());
});

test("solve and solveAsync agree", async () => {
  const solution = solve(DOOR_ROWS.join("\n"), { chance: 50 });
  expect(solution).toMatchObject({
    status: "optimal",
    effort: 23,
    chance: "153/200",
    lowerBound: 23,
  });
  expect(await solveAsync(DOOR)).toEqual(solution);
});

test("custom rules replace the built-in ones, in solve and verify alike", () => {
  const rules = read("examples/office/spy.rules");
  const solution = solve(DOOR, { rules });
  expect(solution.plan).toEqual(["Sneak Right", "Grapple Right"]);
  expect(verify(DOOR, solution, { rules }).finding).toBe("correct");
  expect(verify(DOOR, solution).finding).toBe("illegal");
});

test.each([
  null,
  80,
  { timeLimit: -1 },
  { timeLimit: "1" },
  { memoryLimit: NaN },
  { rules: 5 },
  { pad: "false" },
  { legalOnly: "no" },
  { delimiter: null },
  { onProgress: 5 },
  { after: "Drop" },
  { forbid: [5] },
  { signal: new AbortController() },
])("the options %j are refused", async (options) => {
  const refusal = { name: "InputError", code: "bad-option" };
  expect(errorOf(() => solve(DOOR, options))).toMatchObject(refusal);
  expect(errorOf(() => frontier(DOOR, options))).toMatchObject(refusal);
  expect(errorOf(() => verify(DOOR, "", options))).toMatchObject(refusal);
  await expect(solveAsync(DOOR, options)).rejects.toMatchObject(refusal);
});

test.each([
  [50n, /type bigint/],
  [Symbol(), /type symbol/],
  [null, /type null/],
])("the chance %s is refused", (chance, message) => {
  expect(errorOf(() => solve(DOOR, { chance })).message).toMatch(message);
});

describe("a search that is cut short says so", () => {
  const rows = hardRows();

  test.each([{ timeLimit: 0.05 }, { memoryLimit: 1 }, { signal: AbortSignal.abort() }])(
    "%j",
    (budget) => {
      const expected = { status: "unknown", lowerBound: expect.any(Number) };
      expect(solve(rows, { chance: 0, ...budget })).toMatchObject(expected);
    },
  );

  test("solveAsync reports progress, and lets a timer abort it", async () => {
    const stop = new AbortController();
    const bounds = [];
    const onProgress = ({ lowerBound }) => {
      if (bounds.push(lowerBound) === 3) setTimeout(() => stop.abort());
    };
    const solution = await solveAsync(rows, { chance: 0, signal: stop.signal, onProgress });
    expect(solution).toMatchObject({ status: "unknown", lowerBound: bounds.at(-1) });
    expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  });
});

/**
 * The least effort never falls as P rises. So if solve agrees with the frontier at both ends of a
 * run of P that share a point, it agrees all along the run. EVERY_P=1 asks it at each P anyway.
 */
test("for every P, the cheapest frontier point that meets it has solve's effort", () => {
  const maps = [
    ...published.map(({ text }) => text),
    ...jsonLines(read("cases/traps.jsonl")).map(({ map }) => map),
  ];
  for (const map of maps) {
    const { status, points } = frontier(map, { chance: 1 });
    expect(status).toBe(points.length > 0 ? "optimal" : "hopeless");
    const cheapest = (least) => points.find(({ chance }) => meets(parseFraction(chance), least));
    for (let chance = 1; chance <= 100; chance++) {
      const point = cheapest(chance);
      const isEnd =
        chance === 1 ||
        point !== cheapest(chance - 1) ||
        (point && (chance === 100 || point !== cheapest(chance + 1)));
      if (!isEnd && !process.env.EVERY_P) continue;
      expect(solve(map, { chance }).effort, `P=${chance}: ${map}`).toBe(point?.effort ?? null);
    }
    for (const point of points) {
      expect(verify(map, point, { chance: 1, legalOnly: true }).ok).toBe(true);
    }
  }
});

test.each([
  [{ timelimit: 0 }, 'there is no option "timelimit"; did you mean "timeLimit"?'],
  [{ chanse: 1 }, 'did you mean "chance"?'],
  [{ verbose: true }, "the options are chance, pad"],
])("the unknown option %j is an error", (options, message) => {
  expect(() => solve(["o", "|"], { chance: 50, ...options })).toThrow(message);
});
