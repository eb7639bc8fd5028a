import { describe, expect, test } from "vitest";
import { makeAnswer } from "../../src/levels/formats/answer.js";
import { parseGame, puzzleGame } from "../../src/levels/formats/game/game-file.js";
import { drawCases } from "../../src/levels/fuzz/cases.js";
import { fuzz } from "../../src/levels/fuzz/fuzz.js";
import { plainSearch } from "../../src/levels/fuzz/plain-search.js";
import { Tiles } from "../../src/levels/fuzz/tiles.js";
import { compareChances, percent } from "../../src/levels/rules/chance.js";
import { solve } from "../../src/levels/solve.js";
import { read } from "./support.js";

const GAME = puzzleGame();

function firstCases(game, count, seed = 1) {
  const cases = drawCases(new Tiles(game), seed);
  return Array.from({ length: count }, () => cases.next().value);
}

/** A solver with the rules that `change` makes of each action, and perhaps a fault in its search. */
function solverWith({ change = (action) => action, forgotten, isStrict }) {
  const actions = GAME.actions.map(change);
  return ({ map, chance }) => {
    const { points } = plainSearch({ map, chance, actions }, Infinity, {
      forgotten,
      pointsOnly: true,
    });
    return points.find((point) => !isStrict || compareChances(point, percent(chance)) > 0);
  };
}

const asCommand = (solver) => async (smallCase) => {
  const best = solver(smallCase);
  const plan = best?.plan.map(({ name }) => name) ?? null;
  return { output: makeAnswer({ effort: best?.effort ?? null, plan }), seconds: 0 };
};

const changing = (name, edit) => ({
  change: (action) => (action.name.startsWith(name) ? { ...action, ...edit(action) } : action),
});

const without = (name, isDropped) =>
  changing(name, ({ conditions }) => ({ conditions: conditions.filter((it) => !isDropped(it)) }));

describe("300 cases", () => {
  const cases = firstCases(GAME, 300);
  const isFound = (bug) => {
    const solver = solverWith(bug);
    return cases.some((it) => solver(it)?.effort !== it.best?.effort);
  };

  test("are at most 6x6, and have the answers that the solver gives", () => {
    for (const { map, rows, chance, best } of cases) {
      expect(Math.max(map.width, map.height)).toBeLessThanOrEqual(6);
      expect(solve(rows, { chance }).effort).toBe(best?.effort ?? null);
    }
    expect(cases.filter(({ best }) => !best).length).toBeLessThan(60);
    expect(isFound({})).toBe(false);
  });

  test.each(GAME.actions)("find a chance of $name that is one percent off", ({ name, chance }) => {
    for (const wrong of [chance - 1, chance + 1].filter((it) => it <= 100)) {
      const change = (action) => (action.name === name ? { ...action, chance: wrong } : action);
      expect(isFound({ change }), `${wrong}%`).toBe(true);
    }
  });

  test.each([
    ["> for >= on chance", { isStrict: true }],
    ["Climb off without the upper ladder", without("Climb off", ({ dy }) => dy === -2)],
    ["Climb off without the lower ladder", without("Climb off", ({ dy }) => dy === 1)],
    ["High Jump without headroom", without("High Jump", ({ dx, dy }) => dx === 0 && dy === -2)],
    ["a Long Jump through a wall", without("Long Jump", ({ dx }) => Math.abs(dx) === 2)],
    ["a Kick in the air", without("Kick", ({ dy }) => dy === 1)],
    ["a Stand that is too cheap", changing("Stand", () => ({ effort: 2 }))],
    ["a Clamber Up that ends standing", changing("Clamber", () => ({ to: "standing" }))],
    ["a search that visits each state once", { forgotten: "chance" }],
    ["a search that forgets what is smashed", { forgotten: "smashed" }],
  ])("find %s", (_, bug) => expect(isFound(bug)).toBe(true));
});

test("a seed decides the cases", () => {
  const rows = (seed) => firstCases(GAME, 3, seed).map((it) => it.rows);
  expect(rows(5)).toEqual(rows(5));
  expect(rows(5)).not.toEqual(rows(6));
});

test("the first failure ends the run, and is shrunk", async () => {
  const trials = [];
  const options = { count: 300, seed: 1, onTrial: (trial) => trials.push(trial) };
  const solver = asCommand(solverWith({ isStrict: true }));
  const { smallCase, message } = await fuzz(GAME, solver, options);
  const first = trials.at(-1);
  expect(trials.filter(({ passed }) => !passed)).toEqual([first]);
  expect(message).toMatch(/^(there is a plan|not the least)/);
  expect(smallCase.map.cells.length).toBeLessThan(first.smallCase.map.cells.length);
});

test.each(["office/spy", "games/digger", "games/platformer"])(
  "the solver passes the cases for %s.rules",
  async (name) => {
    const rules = read(`examples/${name}.rules`);
    const solver = async ({ rows, chance }) => ({
      output: makeAnswer(solve(rows, { rules, chance })),
      seconds: 0,
    });
    const trials = [];
    const options = { count: 8, seed: 1, onTrial: (trial) => trials.push(trial) };
    expect(await fuzz(parseGame(rules), solver, options)).toBeUndefined();
    expect(trials.filter(({ smallCase }) => smallCase.best).length).toBeGreaterThan(2);
  },
);
