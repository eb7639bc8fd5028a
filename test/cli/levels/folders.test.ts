/** Which files of a folder `check` takes, and under which rules. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { getaway, inRepo, scratch } from "../../support/cli.js";
import { DOOR, jsonLines, read } from "../../levels/support.js";

const FAULTS = "test/fixtures/faults/levels";
const fault = (name) => read(`${FAULTS}/${name}`);
const [MAP, PROJECT] = [fault("skipped/good.tmx"), fault("json-ext/good.ldtk")];
const walking = (...lines) => fault("walk.rules").replace("\n\n", `\n${lines.join("\n")}\n\n`);
const TEXT = "%$\n##\n";
const TEXT_GAME = walking("tile $: goal");

function check(cwd, ...args) {
  const { status, stdout, stderr } = getaway(["check", "--json", ...args], { cwd });
  return { status, stderr, names: stdout === "" ? [] : jsonLines(stdout).map(({ name }) => name) };
}

test.each([
  ["skipped", 1, ["good.tmx", "old-unfinishable.json", "unfinishable.xml"]],
  ["json-ext", 1, ["good.ldtk#Level_0", "unfinishable.json#Level_0"]],
  ["backups", 0, ["game.ldtk#Level_0"]],
  ["automap", 0, ["level.tmx"]],
])("the folder %s gives exit code %d", (folder, status, names) => {
  const cwd = inRepo(`${FAULTS}/${folder}`);
  expect(check(cwd, ".", "--rules", "../walk.rules")).toEqual({ status, names, stderr: "" });
});

test("a folder's other files are passed over, and no level that only looks like one of them", () => {
  const layer = (name) => `<objectgroup name="${name}"/>`;
  const levels = {
    "backups/a.tmx": MAP,
    "broken.json": '{"type":"map",\n<<<<<<< HEAD',
    "hints.TMX": MAP.replace("</map>", `${layer("input_hints")}</map>`),
    "tiled/a.txt": TEXT,
  };
  const others = {
    "getaway.rules": TEXT_GAME,
    ".git/a.txt": "",
    "node_modules/a/b.tmx": "",
    "order.txt": "# In this order\nhints.tmx\n",
    "pom.xml": "<project><map key='a'/></project>",
    "rules.txt": "#none yet\n[town*]\n",
    "rule.tmx": MAP.replace("</map>", `${layer("inputnot2_a")}${layer("output_a")}</map>`),
    "schema.json": '{"defs":{},"a":{"type":"map"}}',
    "tiles.json": '{"type":"tileset","tiledversion":"1.10","tilewidth":16}',
    "tiles.xml": '<tileset tilewidth="16"/>',
    "world/Level_0.ldtkl": "",
    "world/tiled/Level_0.tmx": MAP,
    "world/backups/old.json": PROJECT,
    "x/a3591690-66b0-11ec-9cd7-2f0ed4a7b2f1_2026-12-30_10-11-12_crash/world.ldtk": PROJECT,
  };
  const cwd = scratch({ ...levels, ...others, "world.json": PROJECT });
  execFileSync("mkfifo", [join(cwd, "p.txt")]);
  expect(check(cwd).names).toEqual([...Object.keys(levels), "world.json#Level_0"]);
});

test("with no path, a .txt is a level only in a game with a tile of one character", () => {
  const cwd = scratch({ "getaway.rules": walking(), "a.tmx": MAP, "LICENSE.txt": "Free" });
  expect(check(cwd)).toEqual({ status: 0, names: ["a.tmx"], stderr: "" });
  expect(check(cwd, ".").names).toEqual(["LICENSE.txt", "a.tmx"]);
});

test("each level has the nearest getaway.rules at or above it, unless --rules is given", () => {
  const cwd = scratch({
    "getaway.rules": TEXT_GAME,
    "levels/east/a.txt": TEXT,
    "other/getaway.rules": walking("tile F: goal"),
    "other/b.txt": TEXT.replace("$", "F"),
  });
  expect(check(cwd)).toEqual({
    status: 0,
    names: ["levels/east/a.txt", "other/b.txt"],
    stderr: "",
  });
  expect(check(join(cwd, "levels/east"), "a.txt").status).toBe(0);
  expect(check(cwd, "other", "--rules", "getaway.rules").status).toBe(2);
});

test("skip leaves files and folders out, for rules --for too, but not a file that is named", () => {
  const cwd = scratch({
    "old/getaway.rules": TEXT_GAME.replace("\n", '\nskip "old" "levels/menu*" "*.draft.txt"\n'),
    "old/levels/a.txt": TEXT,
    "old/levels/a.draft.txt": "X",
    "old/levels/menu-1.txt": "Y",
    "old/levels/old/b.txt": "Z",
  });
  expect(check(cwd, "old/levels").names).toEqual(["old/levels/a.txt"]);
  expect(check(join(cwd, "old/levels")).names).toEqual(["a.txt"]);
  expect(check(cwd, "old/levels/menu-1.txt").status).toBe(2);
  const header = getaway(["rules", "--for", "old", "--rules", "old/getaway.rules"], { cwd });
  expect([header.status, header.stdout.includes("?")]).toEqual([0, false]);
});

test("a line is noted only if it matches nothing in any level, even one that is refused", () => {
  const cwd = scratch({
    "getaway.rules": fault("cave.rules").replace('tile "Gem": coin', 'goal in "b.tmx": 3,2'),
    "a.tmx": fault("object-case.tmx"),
    "b.tmx": MAP,
  });
  expect(check(cwd)).toMatchObject({
    status: 2,
    stderr:
      'getaway: getaway.rules: line 8: "Spikes" matches nothing; the nearest name is "spikes"\n',
  });
});

test("a pattern that no shell has expanded names the files that fit, unless it is a name itself", () => {
  const cwd = scratch({
    "in/a.txt": DOOR,
    "in/B.TXT": DOOR,
    "in/deep/c.txt": DOOR,
    "*.txt": DOOR,
    "d.txt": DOOR,
  });
  const { stdout } = getaway(["check", "--json", "in/**/?.txt", "*.txt", "no*"], { cwd });
  expect(jsonLines(stdout).map(({ name, ok }) => [name, ok])).toEqual([
    ["in/a.txt", true],
    ["in/deep/c.txt", true],
    ["*.txt", true],
    ["no*", false],
  ]);
});

test("a cell may arrive as PowerShell hands it on", () => {
  const cwd = scratch({ "a.txt": DOOR });
  const [spaced, plain] = ["5 3", "5,3"].map((it) =>
    getaway(["check", "a.txt", "--start", it], { cwd }),
  );
  expect([spaced, spaced.status]).toEqual([plain, 0]);
});
