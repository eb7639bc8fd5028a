import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { expect, test } from "vitest";
import { CAVE, CAVES } from "../../levels/games-support.js";
import { hardRows, jsonLines } from "../../levels/support.js";
import { getaway, inRepo, scratch } from "../../support/cli.js";
import { snapshot } from "../../support/files.js";

const LEVELS = { "a.txt": CAVES.flat, "b.txt": CAVES.walled, "c.txt": "@?G\n###\n" };

function game(files = {}) {
  const cwd = scratch({ "getaway.rules": CAVE, ...files });
  return {
    cwd,
    check: (...args) => getaway(["check", ...args], { cwd }),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    /** As a step in `folder` of a repository. */
    onGitHub(folder, ...args) {
      const env = { ...process.env, GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: cwd };
      return getaway(["check", ...args], { cwd: join(cwd, folder), env });
    },
  };
}

const inside = (parent) => parent.children.filter((it) => it instanceof XmlElement);

function junit(xml) {
  const [suite] = inside(parseXml(xml).root);
  const cases = inside(suite).filter(({ name }) => name === "testcase");
  return {
    totals: suite.attributes,
    cases: cases.map((it) => {
      const [{ name: tag, attributes, text }] = inside(it);
      return { ...it.attributes, tag, ...attributes, text };
    }),
  };
}

/** The workflow commands that GitHub's runner would find in a log, in its new form or its old. */
function commandsIn(log) {
  return log.split(/[\r\n]/).flatMap((line) => {
    const [, sort, properties = "", message] = /^\s*::([\w-]+)(?: (.*?))?::(.*)/.exec(line) ?? [];
    if (!sort) return /##\[\w+.*\]/.test(line) ? [{ old: line }] : [];
    const pairs = properties.split(",").map((it) => it.split(/=(.*)/, 2).map(decodeURIComponent));
    return [{ sort, ...Object.fromEntries(pairs), message: decodeURIComponent(message) }];
  });
}

test("reports change neither what is printed nor the exit code, with threads or without", () => {
  const { check, read } = game(LEVELS);
  for (const args of [[], ["--json"], ["--jobs", "2"]]) {
    expect(check(...args, "--html", "out/r.html", "--junit", "r.xml")).toEqual(check(...args));
    expect(read("out/r.html").match(/<figure>/g)).toHaveLength(1);
  }
});

test("JUnit XML has a case for each level, and what is no pass is a failure or an error", () => {
  const { check, read } = game(LEVELS);
  check("--junit", "r.txt");
  check("--junit", "r.txt");
  expect(junit(read("r.txt"))).toMatchObject({
    totals: { tests: "3", failures: "1", errors: "1", skipped: "0" },
    cases: [
      {
        name: "a.txt",
        file: "a.txt",
        tag: "system-out",
        time: expect.stringMatching(/^\d+\.\d+$/),
      },
      { name: "b.txt", tag: "failure", text: expect.stringContaining("The feet can reach") },
      { name: "c.txt", tag: "error", type: "invalid", message: expect.stringContaining("?") },
    ],
  });
});

test("an undecided level is an error in JUnit XML, and a warning on GitHub", () => {
  const cwd = scratch({ "a.txt": `0\n${hardRows().join("\n")}\n` });
  const env = { ...process.env, GITHUB_ACTIONS: "true" };
  const args = ["check", "a.txt", "--time-limit", "0.01", "--junit", "r.xml"];
  const { status, stdout } = getaway(args, { cwd, env });
  expect([status, commandsIn(stdout)]).toMatchObject([3, [{ sort: "warning" }]]);
  const { cases } = junit(readFileSync(join(cwd, "r.xml"), "utf8"));
  expect(cases).toMatchObject([{ tag: "error", type: "undecided" }]);
});

test("a run that ends at faulty rules leaves no report that says passed", () => {
  const { check, read, onGitHub } = game({
    "a.txt": CAVES.flat,
    "bad.rules": "version: 2\nx: y\n",
  });
  const reports = ["--html", "r.html", "--junit", "r.xml"];
  expect(check(...reports).status).toBe(0);
  const { status, stdout } = onGitHub(".", ...reports, "--rules", "bad.rules");
  expect([status, commandsIn(stdout)]).toMatchObject([2, [{ file: "bad.rules", line: "2" }]]);
  expect(junit(read("r.xml")).cases).toMatchObject([{ tag: "error", type: "unfinished" }]);
  expect(read("r.html")).toMatch(/<h1>No level was checked.*bad\.rules: line 2/s);
});

test.each([
  ["--html a.txt b.txt", "will not replace a.txt"],
  ["--junit getaway.rules", "will not replace getaway.rules"],
  ["--junit map.xml", "will not replace map.xml"],
  ["--junit other.xml", "will not replace other.xml"],
  ["--html index.html", "will not replace index.html"],
  ["--html link.html", "will not replace link.html"],
  ["--html .", "it is a folder"],
  ["--html --json", "needs the name of a file"],
  ["--html new --junit ./new", "given twice"],
  ["--junit new --baseline new --update", "given twice"],
])("%s is refused, and no file changes", (args, message) => {
  const { cwd, check } = game({
    ...LEVELS,
    "map.xml": '<?xml version="1.0" encoding="UTF-8"?>\n<map tilewidth="8"/>',
    "other.xml": '<?xml version="1.0" encoding="UTF-8"?><testsuites name="jest tests"/>',
    "index.html": '<!doctype html><html lang="en"><title>My game</title>',
  });
  symlinkSync("a.txt", join(cwd, "link.html"));
  const before = snapshot(cwd);
  const stderr = expect.stringContaining(message);
  expect(check(...args.split(" "))).toEqual({ status: 2, stdout: "", stderr });
  expect(snapshot(cwd)).toEqual(before);
});

test("on GitHub each failure is an annotation on its file, named from the top of the repository", () => {
  const { onGitHub, cwd } = game({
    "in/a.txt": CAVES.flat,
    "in/b.txt": CAVES.walled,
    "in/c.txt": "@ G\n#?#\n",
  });
  const expected = [
    { sort: "error", file: "in/b.txt", line: "1", message: expect.stringMatching(/no plan.*\n/) },
    { sort: "error", file: "in/c.txt", line: "2", title: "c.txt: invalid" },
  ];
  expect(commandsIn(onGitHub("in").stdout)).toMatchObject(expected);
  const { stdout, stderr } = onGitHub("in", "--json");
  expect(jsonLines(stdout)).toHaveLength(3);
  expect(commandsIn(stderr)).toMatchObject(expected);

  cpSync(inRepo("examples/dungeon"), join(cwd, "world"), { recursive: true });
  expect(commandsIn(onGitHub("world", "keep").stdout)).toMatchObject([
    { file: "world/keep/cellar.txt", message: expect.stringContaining("2. unlock the small key") },
  ]);
  writeFileSync(join(cwd, "world/keep/tower.txt"), "###\n#?#\n");
  expect(commandsIn(onGitHub("world", "keep").stdout)).toMatchObject([
    { file: "world/keep/tower.txt", line: "2" },
  ]);
});

test("a notice tells when there are more annotations than GitHub shows", () => {
  const levels = Array.from({ length: 11 }, (_, at) => [`${at}.txt`, CAVES.walled]);
  const { stdout } = game(Object.fromEntries(levels)).onGitHub(".");
  expect(commandsIn(stdout).map(({ sort }) => sort)).toEqual([
    ...Array(11).fill("error"),
    "notice",
  ]);
});

test.each([
  `<img src=x onerror="alert(1)">&amp;]]>'.txt`,
  "100%0A, line=7::x é.txt",
  "::warning::x.txt",
  "##[warning]x.txt",
  "a\n::warning::x\r\x01\uFFFF.txt",
])("the name %j stays text", (name) => {
  const { cwd, onGitHub, read } = game({ [name]: CAVES.walled });
  const { stdout, stderr } = onGitHub(".", "--html", "r.html", "--junit", "r.xml");
  const commands = commandsIn(stdout + stderr);
  expect(commands).toMatchObject([{ sort: "error", file: name, line: "1" }]);
  expect(existsSync(join(cwd, commands[0].file))).toBe(true);
  const shown = name.replace("\n", "\\x0a").replace("\r\x01\uFFFF", "\\x0d\\x01\uFFFD");
  expect(junit(read("r.xml")).cases).toMatchObject([{ name: shown }]);
  expect(read("r.html")).not.toContain("<img");
  const json = onGitHub(".", "--json").stdout;
  expect([commandsIn(json), jsonLines(json)]).toMatchObject([[], [{ name }]]);
});
