import { expect, test } from "vitest";
import { makeLeaderboard, ranked } from "../../../src/maze/judging/leaderboard.js";

test("one long problem does not widen the other rows of the ranking", () => {
  const totals = { escaped: 0, moves: 0, mazes: 0, eaten: 0, playing: 0, broken: 0 };
  const entry = (name, id, problem) => ({ ...totals, name, id, problem, sameAs: [], advice: "" });
  const long = "x".repeat(200);
  const rows = ranked([entry("a", "11", ""), entry("b", "12", "too slow"), entry("c", "13", long)]);
  expect(
    makeLeaderboard(rows)
      .split("\n")
      .map((line) => line.slice(59)),
  ).toEqual(["problem   id", "          11", "too slow  12", `${long}  13`, ""]);
});
