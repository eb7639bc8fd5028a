import fc from "fast-check";
import { expect, test } from "vitest";
import { below, randomStream } from "../../../src/base/random.js";
import { isFinished, legalActions, loadLevel, solve, step } from "../../../src/levels/index.js";
import { Hints } from "../../../src/levels/search/hints.js";
import { Ledger } from "../../../src/levels/search/ledger.js";
import { limitOf } from "../../../src/levels/search/plans.js";
import { randomPlatformer } from "../platformer/random-levels.js";
import { randomBricks, randomGame, randomKeyedGame } from "./games.js";
import { plainSearch } from "./plain-search.js";
import { finish } from "./support.js";

const numRuns = Number(process.env.TEST_RUNS ?? 40);

/** Plays random levels with a player who strays and undoes. `ask` checks a moment, and gives the hint's name. */
function play(draw, start) {
  const property = fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
    const puzzle = draw(seed);
    fc.pre(!!puzzle && plainSearch(puzzle, 300)?.points.length > 0);
    const random = randomStream(seed);
    const [levels, ask] = [[loadLevel(puzzle)], start(puzzle, random)];
    for (let turn = 0; turn < 12 && !isFinished(levels[0]); turn++) {
      const hint = turn > 0 || below(random, 4) > 0 ? ask(levels[0]) : undefined;
      const legal = legalActions(levels[0]);
      const stray = legal.find((it) => it.smashes.length > 0 && below(random, 2) === 0);
      const name =
        (below(random, 3) === 0 && hint) || (stray ?? legal[below(random, legal.length)])?.name;
      if (name && (levels.length === 1 || below(random, 5) > 0))
        levels.unshift(step(levels[0], name));
      else if (levels.length > 1) levels.shift();
    }
  });
  fc.assert(property, { numRuns: draw === randomPlatformer ? numRuns / 4 : numRuns });
}

test.each([
  ["games", randomGame],
  ["games with keys", randomKeyedGame],
  ["bricks", randomBricks],
  ["platformers", randomPlatformer],
])("in random %s, a guide agrees with plain search at every moment", (_, draw) => {
  const counts = { answered: 0, asked: 0 };
  play(draw, (first) => {
    const hints = new Hints(first);
    return (level) => {
      const ledger = new Ledger(limitOf(level), level.map);
      finish(hints.answer(level, ledger, {}));
      counts.asked++;
      if (!ledger.isSettled) return undefined;
      counts.answered++;
      expect(ledger.best?.effort).toBe(plainSearch(level).points[0]?.effort);
      return ledger.best?.actions[0].name;
    };
  });
  expect(counts.answered).toBeGreaterThan(0.9 * counts.asked);
});

test.each([
  ["games", randomGame],
  ["games with keys", randomKeyedGame],
])("in random %s, what is kept of a level changes no effort, whatever P", (_, draw) => {
  play(draw, (_, random) => (level) => {
    const options = below(random, 2) === 0 ? {} : { chance: below(random, 101) };
    const { status, effort, plan } = solve(level, options);
    expect(solve(structuredClone(level), options)).toMatchObject({ status, effort });
    return plan?.[0];
  });
});

test("questions that overlap, or are given up, spoil no other", () => {
  const rules = "version: 2\ntile @: start\ntile G: goal\ntile *: coin\nmoves: top-down";
  const row = (text) => text.padEnd(400);
  const start = loadLevel([row("   *"), row(" @".padEnd(399) + "G"), row("*")], { rules });
  const hints = new Hints(start);
  const questions = legalActions(start).map(({ name }) => {
    const level = step(start, name);
    const ledger = new Ledger(limitOf(level), level.map);
    return { level, ledger, work: hints.answer(level, ledger, {}) };
  });
  questions.pop().work.next();
  while (questions.filter(({ work }) => !work.next().done).length > 0);
  expect(questions.some(({ ledger }) => ledger.isSettled)).toBe(true);
  for (const { level, ledger } of questions) {
    finish(hints.answer(level, ledger, {}));
    expect(ledger.best.effort).toBe(solve(structuredClone(level)).effort);
  }
});
