/** Bundled agents over many mazes. `.ci/slow` runs this, and `npm test` does not. */
import { expect, test } from "vitest";
import { getaway, run, scratch } from "../../support/cli.js";

const trial = (...agent) => run("maze2", agent, { cwd: scratch(), input: "j", timeout: 200_000 });
const compare = (...args) => getaway(["compare", ...args], { cwd: scratch() });

test("j prints SUCCESS! for the plain agent", () => {
  const { status, stdout } = trial("escape2", "--plain");
  expect(status).toBe(0);
  expect(stdout).toBe(run("getaway", ["judge", "--", "escape2", "--plain"]).stdout);
  expect(stdout).toMatch(/^SUCCESS!\nEscaped \d+ of 1000[^]*750 escapes within 200000 moves\n$/);
});

test("j prints FAILURE! for the sample, as soon as the move limit is passed", () => {
  const { status, stdout } = trial("sample_escape2");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^FAILURE!\n[^]*Total moves 200001 /);
});

test("escape2 differs from the plain agent, on mazes that maze2 can show", () => {
  const { status, stdout } = compare("--mazes", "80", "--jobs", "2", "escape2", "escape2 --plain");
  expect(status).toBe(0);
  expect(stdout).toContain("The agents differ: A escapes more often");
  const [, input] = /Only A escaped.*\n {2}(m .*)/.exec(stdout)!;
  expect(run("maze2", ["escape2"], { input }).stdout).toMatch(/^ESCAPED/);
  expect(run("maze2", ["escape2", "--plain"], { input }).stdout).toMatch(/^EATEN/);
});
