import { expect, test } from "vitest";
import { getaway, inRepo, scratch } from "../../support/cli.js";
import { DOOR_ROWS, read } from "../../levels/support.js";

const tiled = (name) => `test/fixtures/office/tiled/${name}`;
const DIGGER = inRepo("examples/games/digger.rules");

test("a Tiled map goes from a refusal, through rules --for, to a plan", () => {
  const map = inRepo(tiled("zstd.tmx"));
  const refusal = getaway(["solve", map]);
  expect(refusal).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/"spikes".*getaway init/),
  });
  const input = getaway(["rules", "--for", map])
    .stdout.replace('"spikes": ?', '"spikes": deadly')
    .replace('"Player": ?', '"Player": start')
    .replace('"Lamp": ?', '"Lamp": scenery');
  expect(getaway(["solve", map, "--rules", "-"], { input }).stdout).toMatch(
    /^Required Effort: 25\n/,
  );
});

test("a plain solve takes an editor's file from standard input", () => {
  const input = read(tiled("embedded.json"))
    .replace("spikes", "deadly")
    .replace("Player", "start")
    .replace("Lamp", "scenery");
  expect(getaway(["solve"], { input }).stdout).toMatch(/^Required Effort: 25\n/);
});

test("a batch is read under the game, on every thread", () => {
  const input = '{"map":["M--G","B..B"]}\n'.repeat(2);
  const { stdout } = getaway(["solve", "--batch", "--jobs", "2", "--rules", DIGGER], { input });
  expect(stdout.match(/"effort":3/g)).toHaveLength(2);
});

test("a solver under test gets a game's level in the game's own tiles", () => {
  const solver = `#!/bin/sh\n[ "$(cat)" = "$(printf '0\\nMG')" ] && printf 'Required Effort: 1\\nRun Right\\n'`;
  const cwd = scratch({ "a.txt": "MG\n", solver });
  const args = ["test", "--cases", "a.txt", "--rules", DIGGER, "--", "./solver"];
  expect(getaway(args, { cwd }).stdout).toMatch(/1 passed, 0 failed/);
});

test("indented JSON is refused once, and not line by line", () => {
  const input = JSON.stringify({ chance: 50, map: DOOR_ROWS }, null, 2);
  const stderr = expect.stringMatching(/^getaway: .*each object must be on one line.*\n$/);
  expect(getaway(["solve", "--batch"], { input })).toEqual({ status: 2, stdout: "", stderr });
});
