import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launchAgent } from "../../src/agents/launch/launch.js";
import { candidatesIn } from "../../src/agents/launch/recipe/candidates.js";
import { describeRecipe } from "../../src/agents/launch/recipe/recipe.js";
import { repair } from "../../src/agents/launch/recipe/repair.js";
import { unpack } from "../../src/agents/launch/work/uploads.js";
import { onDisk } from "../../src/agents/launch/work/tree.js";
import { WorkReader } from "../../src/agents/launch/work/work.js";
import { ProcessChannel } from "../../src/agents/process-channel.js";
import { NORTH, testWith } from "../support/agents.js";
import { getaway, run, scratch } from "../support/cli.js";
import { crlf, downloaded, FOREIGN_BINARY, snapshot, tarred, zipped } from "../support/files.js";

/** The first way that would be tried. */
async function planFor(files) {
  const reader = new WorkReader();
  const work = await unpack(reader, await reader.read(onDisk(downloaded(files)).list()));
  const uploads = [...candidatesIn(repair(work), (program) => program === "/bin/sh")];
  return describeRecipe(uploads[0].groups[0][0]);
}

const launchOf = (files) => launchAgent([downloaded(files)]);

const guarded = `${NORTH.py}if __name__ == "__main__": pass\n`;

test.each([
  [{ "solver.py": NORTH.py, "report.pdf": "" }, /python3 .\/solver.py$/],
  [{ "AGENT.PY": NORTH.py }, /python3 .\/AGENT.py$/],
  [{ "play.py": "import brain", "brain.py": NORTH.py }, /python3 .\/play.py$/],
  [{ "score.py": "import agent", "agent.py": guarded }, /python3 .\/agent.py$/],
  [{ "bot.py": NORTH.py, "test_bot.py": "import bot", "plot.py": "" }, /python3 .\/bot.py$/],
  [{ "a/b/agent.py": NORTH.py, "a/b/old/agent.py": NORTH.py }, /^cd a\/b && .* .\/agent.py$/],
  [{ "hw/bot/main.py": "from . import x", "hw/bot/x.py": "" }, /^cd hw && .* -m bot.main$/],
  [{ "hw.ZIP": zipped({ "in.zip": zipped({ "x/a.js": NORTH.js }) }) }, "cd x && node ./a.js"],
  [{ "agent.py": NORTH.py, "data.zip": "not opened" }, /python3 .\/agent.py$/],
  [{ "a.ts": "x", "a.js": "x", "node_modules/b/index.js": "" }, /node .\/a.ts.mjs$/],
  [{ "run.sh": "python3 b.py", "a.py": "", "b.py": "" }, "sh ./run.sh"],
  [{ run: "#!/opt/homebrew/bin/python3.12\n" }, "python3 ./run"],
  [{ run: "#!/bin/sh\nexec ./bot", "x.c": NORTH.c }, /^cc .* -o .\/bot .*x.c -lm && .\/run$/],
  [{ run: "#!/bin/sh\njava Escape2", "Escape2.java": NORTH.java }, /^javac .* -d \. .* && .\/run$/],
  [{ "a.c": NORTH.c, "b.c": "/* main() */", "tests/t.c": NORTH.c }, /-x c .\/a.c -x c .\/b.c -lm/],
  [{ "a.c": `#include "b.c"\n${NORTH.c}`, "b.c": "" }, /-x c .\/a.c -lm/],
  [{ "A.C": NORTH.cpp }, /^c\+\+ .* -x c\+\+ .\/A.C/],
  [
    { "src/x (1).java": `package a.b;\n${NORTH.java}` },
    /src\/Escape2.java && java .* a.b.Escape2$/,
  ],
  [{ "X.java": "class A {} class B { void main(String[] a) {} }" }, / B$/],
  [{ "hw/Makefile": "", "hw/a.c": NORTH.c }, "cd hw && make"],
  [{ "agent.py": NORTH.py, "report/Makefile": "" }, /python3 .\/agent.py$/],
  [{ "bot.py": NORTH.py, "docs/main.js": "x", "agent.py": "\n" }, /python3 .\/bot.py$/],
  [{ "old/bot.py": NORTH.py }, /^cd old && .* .\/bot.py$/],
  [{ "bot.py.TXT": NORTH.py, "notes.txt": "" }, /python3 .\/bot.py$/],
  [{ "hw/app/go.py": "from lib.k import D", "hw/lib/k.py": "D = 1" }, /^cd hw && .* -m app.go$/],
  [
    { "a.c": NORTH.c, "b.c": "", "backup/b.c": "", "check.cc": "#include <gtest/gtest.h>" },
    /agent -x c .\/a.c -x c .\/b.c -lm/,
  ],
  [{ "Escape2.java": NORTH.java, "module-info.java": "module a {}" }, /.\/Escape2.java && java /],
])("the likeliest program is tried first (%#)", async (files, plan) => {
  expect(await planFor(files)).toMatch(plan);
});

const LINK = { os: 3, attrs: 0o120777 << 16 };

test.each([
  [
    { "one.js": NORTH.js, "two.js": `${NORTH.js};` },
    "cannot choose the program between one.js and two.js",
  ],
  [{ "hw.rar": "" }, "hw.rar cannot be unpacked: the kinds of archive read are"],
  [{ "hw.tar.gz": "not what it says ".repeat(99) }, `"hw.tar.gz" cannot be unpacked`],
  [{ "hw.tgz": await tarred({ "../agent.py": "" }) }, "outside its folder"],
  [{ "notes.txt": "" }, "there is only notes.txt"],
  [{ agent: FOREIGN_BINARY }, "agent was built for another kind of machine"],
  [{ "a.zip": "PK, cut short" }, `"a.zip" cannot be unpacked`],
  [{ "a.zip": zipped({ "a/../../agent.py": "" }) }, "outside its folder"],
  [{ "a.zip": zipped({ "..\\agent.py": "" }) }, "outside its folder"],
  [{ "a.zip": zipped({ "/agent.py": "" }) }, "outside its folder"],
])("work that cannot run says why (%#)", async (files, cause) => {
  await expect(launchOf(files)).rejects.toThrow(cause);
});

test.each([
  [1 << 30, "over the size limit of 200 MB"],
  [10, "too many bytes"],
])(
  "a zip that states a size of %d is not unpacked past the limit or that size",
  async (size, cause) => {
    const zip = zipped({ "agent.py": "#".repeat(100_000) });
    zip.writeUInt32LE(size, zip.indexOf("PK\x01\x02") + 24);
    await expect(launchOf({ "a.zip": zip })).rejects.toThrow(cause);
  },
);

test("a zip cannot write through a link", async () => {
  const outside = scratch();
  const cwd = scratch({ "a.zip": zipped({ out: [outside, LINK], "out/agent.py": NORTH.py }) });
  await expect(launchAgent([join(cwd, "a.zip")])).rejects.toThrow("it is a link");
  expect(snapshot(outside)).toEqual([]);
});

async function firstReply(words, options = {}) {
  const channel = new ProcessChannel(await launchAgent(words, options), {
    startTime: 60,
    moveTime: 60,
  });
  return channel.ask("WWW1E").finally(() => channel.close());
}

const TYPESCRIPT = {
  "main.ts": `import { createInterface } from "readline"; import { Way } from "./lib/way.js";
    createInterface({ input: process.stdin }).on("line", (s: string) => /^[-m]/.test(s) || console.log(Way[0]));`,
  "lib/way.ts": "export enum Way { N }",
};

for (const [name, program, path, files] of [
  ["a run file with CRLF", "sh", "a", { "a/b/run": crlf(NORTH.sh) }],
  [
    "a run file named alone",
    "sh",
    "run",
    { run: crlf("#!/bin/sh\n./inner\n"), inner: crlf(NORTH.sh) },
  ],
  ["a zip", "sh", "a.zip", { "a.zip": zipped({ "a/run": NORTH.sh, "__MACOSX/a/._run": "" }) }],
  ["one file of several", "python3", "b.py", { "a.py": "", "b.py": "import c", "c.py": NORTH.py }],
  ["UTF-16", "python3", "a.py", { "a.py": Buffer.from(`\uFEFF${NORTH.py}`, "utf16le") }],
  ["TypeScript", "node", "main.ts", TYPESCRIPT],
  ["C beside a foreign binary", "cc", ".", { "agent.c": NORTH.c, agent: FOREIGN_BINARY }],
  ["a Makefile", "make", ".", { "b.c": NORTH.c, b: FOREIGN_BINARY, Makefile: crlf("b: b.c\n") }],
  [
    "a Makefile with two programs",
    "make",
    ".",
    { "b.c": NORTH.c, "a.c": "int main(void) { return 0; }", Makefile: "all: a b\n" },
  ],
  ["a Makefile that fails", "make", ".", { "a.js": NORTH.js, Makefile: "all:\n\tfalse\n" }],
]) {
  testWith(program, `${name} plays, and its folder is left alone`, async () => {
    const folder = downloaded(files);
    const before = snapshot(folder);
    expect(await firstReply([join(folder, path)])).toBe("N");
    expect(snapshot(folder)).toEqual(before);
  });
}

test("a crash is told by its error, however deep its stack", async () => {
  const source = join(scratch({ "a.js": "const f = (n) => (n ? f(n - 1) : lost); f(9);" }), "a.js");
  await expect(firstReply([source])).rejects.toThrow("ReferenceError: lost is not defined");
});

testWith("cc", "a failed build shows its log, and a changed source is built again", async () => {
  const source = join(scratch({ "a.c": NORTH.c }), "a.c");
  const agent = await launchAgent([source]);
  writeFileSync(source, "int main( {\n");
  expect(agent.hasChanged()).toBe(true);
  await expect(agent.prepareAgain()).rejects.toThrow(/the build failed: a.c:1:.*\n\$ cc /);
});

testWith("make", "a run file is started even if our build for it fails", async () => {
  const run = "#!/bin/sh\ncp north bot\nexec ./bot\n";
  const folder = scratch({ run, north: NORTH.sh, "b.c": "", Makefile: "all:\n\tfalse\n" });
  expect(await firstReply([folder])).toBe("N");
});

test("a link within a folder leads into the copy", async () => {
  const folder = scratch({ run: `${NORTH.sh.replace("\n", "\necho x >link\n")}`, log: "" });
  symlinkSync(join(folder, "log"), join(folder, "link"));
  const before = snapshot(folder);
  expect(await firstReply([folder])).toBe("N");
  expect(snapshot(folder)).toEqual(before);
});

test("the copy of a source is removed", () => {
  const cwd = scratch({ "a.js": NORTH.js, "tmp/.keep": "" });
  const env = { ...process.env, TMPDIR: join(cwd, "tmp") };
  expect(run("maze2", ["a.js"], { cwd, env, input: "m 5 5 0 2 1" }).stdout).toMatch(/^EATEN/);
  expect(snapshot(env.TMPDIR)).toHaveLength(1);
});

testWith("python3", "your own escape2.py plays in place of ours, in every command", () => {
  const cwd = scratch({ "escape2.py": NORTH.py, "escape2.pdf": "", north: NORTH.sh });
  const session = run("maze2", ["escape2"], { cwd, input: "m 5 5 0 2 1" });
  expect(session).toMatchObject({
    stdout: expect.stringMatching(/^EATEN/),
    stderr: "Using your ./escape2.py as escape2.\n",
  });
  const json = (...words) => JSON.parse(getaway(words, { cwd }).stdout);
  expect(json("play", "--json", "--maze", "5 5 0 2 1", "--", "escape2").outcome).toBe("eaten");
  const { a, b } = json("compare", "--json", "--mazes", "2", "escape2", "north");
  expect(a).toEqual(b);
  expect(json("judge", "--json", "--mazes", "2", "--", "escape2").moves).toBe(b.moves);
});

testWith("c++", "nor does ours play if yours does not build, or if you have two", () => {
  const cwd = scratch({ "escape2.cc": "int main( {" });
  const refusal = (cause) => ({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(run("maze2", ["escape2"], { cwd })).toMatchObject(refusal("the build failed: escape2.cc"));
  writeFileSync(join(cwd, "Escape2.java"), NORTH.java);
  expect(run("maze2", ["escape2"], { cwd })).toMatchObject(refusal("Escape2.java and escape2.cc"));
});

const DEEP = {
  cc: [
    "a.c",
    `int f(int n) { volatile char a[1000]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }\n${NORTH.c.replace("char s", "f(20000); char s")}`,
  ],
  javac: [
    "A.java",
    NORTH.java
      .replace("{ public", "{ static int f(int n) { return n > 0 ? f(n - 1) + 1 : 0; } public")
      .replace("var in", "f(1000000); var in"),
  ],
  node: ["a.js", `const f = (n) => (n ? f(n - 1) + 1 : 0); f(300000); ${NORTH.js}`],
};

for (const [tool, [name, source]] of Object.entries(DEEP)) {
  testWith(tool, `20 MB of recursion in ${name} fit a memory limit of 512 MB`, async () => {
    expect(await firstReply([scratch({ [name]: source })], { memoryLimit: 512 })).toBe("N");
  });
}

test("--wrap goes in front of a build, and of a bundled agent", () => {
  const cwd = scratch({
    wrap: `#!/bin/sh\necho "$1" >>"$(dirname "$0")/log"\nexec "$@"\n`,
    ...TYPESCRIPT,
  });
  const judge = (agent) =>
    getaway(["judge", "--mazes", "1", "--wrap", "./wrap", "--", agent], { cwd });
  expect([judge("main.ts").status, judge("sample_escape2").status]).toEqual([0, 0]);
  expect(snapshot(cwd).find(([path]) => path === "log")[2]).toBe(
    `node\nnode\n${process.execPath}\n`,
  );
});

test.each([
  ["a buffer", "globalThis.held = Buffer.alloc(300e6, 1);"],
  ["a heap", "for (const held = []; ; ) held.push({ a: [1, 2, 3] });"],
])("an agent with too large %s is told so", async (_, greed) => {
  const file = join(
    scratch({
      "a.js": greed + NORTH.js.replace("console.log", "setTimeout(() => {}, 9e9), String"),
    }),
    "a.js",
  );
  await expect(firstReply([file], { memoryLimit: 100 })).rejects.toThrow("memory limit of 100 MB");
});

test("a memory limit spares an agent that only makes garbage, and binds a bundled one", async () => {
  const churn = "for (let i = 0, held; i < 300; i++) held = Array(1e5).fill(i);";
  expect(
    await firstReply([join(scratch({ "a.js": churn + NORTH.js }), "a.js")], { memoryLimit: 100 }),
  ).toBe("N");
  const judged = getaway(["judge", "--mazes", "1", "--memory-limit", "5", "--", "escape2"]);
  expect(judged).toMatchObject({ status: 1, stderr: expect.stringContaining("memory limit") });
});

test.each(["./slow", "escape2"])("--total-time ends the run of %s", (agent) => {
  const cwd = scratch({ slow: NORTH.sh.replace("echo", "sleep 0.1; echo") });
  const args = ["judge", "--mazes", "99999", "--total-time", "0.3", "--json", "--", agent];
  const { status, stdout, stderr } = getaway(args, { cwd });
  expect([status, JSON.parse(stdout).broken]).toEqual([1, 1]);
  expect(stderr).toContain("total time of 0.3 s");
  expect(stderr).not.toContain("in a row");
});

test.each(["#!/bin/sh", "#!/usr/bin/env sh"])(
  "a solver that starts %s with CRLF is told so",
  (line) => {
    const cwd = scratch({ solver: crlf(`${line}\ncat\n`) });
    expect(getaway(["test", "--", "./solver"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Windows line ends"),
    });
  },
);
