import { expect, test, vi } from "vitest";
import { PORTFOLIO } from "../../../src/levels/search/portfolio.js";
import { createSolver } from "../../../src/levels/search/solver.js";
import { DOOR } from "../support.js";
import { puzzleOf } from "./support.js";

test("each row that waits names an earlier one", () => {
  const names = PORTFOLIO.map(({ name }) => name);
  const strays = PORTFOLIO.filter(({ after }, at) => after && !names.slice(0, at).includes(after));
  expect(strays).toEqual([]);
});

test("a search that offers what is no plan settles nothing", () => {
  const spy = vi.spyOn(PORTFOLIO[0], "proves").mockImplementation(function* ({ ledger }) {
    ledger.offer([]);
    yield 1;
  });
  expect(() => createSolver(puzzleOf(DOOR)).advance(1000)).toThrow("illegal plan");
  spy.mockRestore();
});
