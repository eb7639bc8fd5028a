import { expect, test } from "vitest";
import { check, solve, verify } from "../../../src/levels/index.js";
import { readCases } from "../search/support.js";

const CASES = readCases("items.jsonl").trim().split("\n").map(JSON.parse);

test.each(CASES.map((it, index) => [index + 1, it]))(
  "line %i of items.jsonl gets its effort and its softlock",
  (_, { rules, level, effort, softlock }) => {
    const solution = solve(level, { rules });
    expect(solution).toMatchObject({ effort, status: effort === null ? "hopeless" : "optimal" });
    expect(verify(level, solution, { rules }).finding).toBe("correct");
    const found = check(level, { rules }).softlock;
    expect(found && found.effort).toBe(softlock ?? false);
  },
);
