/** Whole classes with real compilers. `.ci/slow` runs this, and `npm test` does not. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { agentScript, NORTH } from "../support/agents.js";
import { binPath, getaway, inRepo, scratch } from "../support/cli.js";
import { crlf, downloaded, FOREIGN_BINARY, snapshot, zipped } from "../support/files.js";

const RUN = ["--seed", "1", "--mazes", "5", "--max-moves", "200", "--json"];
const RUN_FILE = "#!/bin/sh\nexec python3 agent.py\n";
const MODES = [[[]], [["--no-sandbox"]]];

const CLASSES = {
  "canvas.zip": zipped({
    "one_LATE_1_51_agent-1.py": crlf(NORTH.py),
    "two_2_52_Escape2-2.JAVA": `\uFEFF${NORTH.java}`,
    "three_3_53_agent.py": NORTH.py,
    three_3_54_run: RUN_FILE,
    "four_4_55_mine.zip": zipped({ "mine/agent.py": NORTH.py, "mine/run": crlf(RUN_FILE) }),
  }),
  "moodle/Élève Un_1_assignsubmission_file/main.CPP": NORTH.cpp,
  "moodle/Two_2_assignsubmission_file_/agent.js": NORTH.js,
  "moodle/__MACOSX/._agent.py": "",
  "gradescope/submission_1/src/main.c": '#include "play.h"\nint main(void) { return play(); }\n',
  "gradescope/submission_1/src/play.c": NORTH.c
    .replace("main", "play")
    .replace(/}\n$/, "return 0; }"),
  "gradescope/submission_1/include/play.h": "int play(void);\n",
  "gradescope/submission_2/run": "#!/bin/sh\nexec ./agent\n",
  "gradescope/submission_2/agent.c": NORTH.c,
  "gradescope/submission_2/agent": FOREIGN_BINARY,
  "gradescope/submission_metadata.yml":
    "submission_1:\n  :submitters:\n  - :name: One\n    :sid: '1'\n",
  "github/hw-one/escape2.c": NORTH.c,
  "github/hw-one/Makefile": "escape2: escape2.c\n",
  "github/hw-two/src/maze/Escape2.java": `package maze;\n${NORTH.java}`,
  "github/hw-three/main.py": "import helper\n",
  "github/hw-three/helper.py": NORTH.py,
};

function rowsOf(cwd, args, options = {}, exitCode = 0) {
  const { status, stdout, stderr } = getaway(["grade", ...args], { cwd, ...options });
  expect(status, stderr).toBe(exitCode);
  return JSON.parse(stdout).rows;
}

test.each(MODES)("every student of every export gets the same totals, with %j", (mode) => {
  const cwd = downloaded(CLASSES);
  const before = snapshot(cwd);
  const alone = getaway(["judge", ...RUN, "--", "north"], { cwd: scratch({ north: NORTH.sh }) });
  const { escaped, eaten, moves } = JSON.parse(alone.stdout);
  for (const [name, count] of Object.entries({
    "canvas.zip": 4,
    moodle: 2,
    gradescope: 2,
    github: 3,
  })) {
    const rows = rowsOf(cwd, [name, ...RUN, ...mode, "--memory-limit", "200"]);
    expect(rows).toMatchObject(Array(count).fill({ escaped, eaten, moves, problem: "" }));
  }
  expect(snapshot(cwd)).toEqual(before);
});

test.each(MODES)("each unruly submission gets a row that names its cause, with %j", (mode) => {
  const unruly = {
    "fine/agent.py": [`open("log.txt", "w").write("x")\n${NORTH.py}`, /^$/],
    "syntax/agent.py": ["def broken(\n", /agent.py:1: SyntaxError/],
    "compile/agent.c": ["int main( {\n", /the build failed: agent.c:1/],
    "empty/notes.txt": ["", /no program that plays/],
    "crash/agent.c": ["#include <stdlib.h>\nint main(void) { abort(); }", /signal SIGABRT/],
    "hungry/agent.py": [`held = b"x" * (400 << 20)\n${NORTH.py}`, /memory limit of 200 MB/],
    "hungry-java/A.java": [
      NORTH.java.replace("var in", "var held = new long[1 << 26]; var in"),
      /memory limit of 200 MB/,
    ],
    "slow/agent.py": [
      `import time\n${NORTH.py.replace("print", "time.sleep(1); print")}`,
      /total time/,
    ],
  };
  const cwd = downloaded({
    ...Object.fromEntries(Object.entries(unruly).map(([path, [text]]) => [path, text])),
    "ours/run": "#!/bin/sh\nexec escape2\n",
  });
  const bin = scratch();
  symlinkSync(binPath("escape2"), join(bin, "escape2"));
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  const limits = ["--mazes", "2", "--memory-limit", "200", "--total-time", "6", "--json"];
  const rows = rowsOf(cwd, [".", "--seed", "1", ...limits, ...mode], { env }, 3);
  const rowOf = (path) => rows.find(({ name }) => name === path.split("/")[0]);
  for (const [path, [, cause]] of Object.entries(unruly))
    expect(rowOf(path).problem).toMatch(cause);
  if (mode.length === 0) expect(rowOf("ours").problem).toContain("escape2: not found");
  else expect(rowOf("ours").sameAs).toEqual(["the bundled escape2"]);
});

test("every starter is graded as the starter, and the new ones pass the exam by their run files", () => {
  const cwd = scratch();
  const languages = readdirSync(inRepo("templates/agents"));
  for (const language of languages) getaway(["new-agent", language, `class/${language}`], { cwd });
  const rows = rowsOf(cwd, ["class", "--mazes", "20", "--seed", "1", "--json"], {}, 3);
  const starter = { points: null, moves: 4001, sameAs: expect.arrayContaining(["the starter"]) };
  expect(rows).toMatchObject(languages.map(() => starter));
  for (const language of ["cpp", "java"]) {
    expect(getaway(["check-agent", "--", `class/${language}/run`], { cwd }).status).toBe(0);
  }
});

test("with default limits, 8 s a move is stopped early, and a close call is left blank", () => {
  const pausing = (seconds) => NORTH.py.replace("print", `time.sleep(${seconds}); print`);
  const hopeless = scratch({ "a.py": `import time\n${pausing(8)}` });
  expect(rowsOf(hopeless, [".", "--baseline", "9=100", "--json"])).toMatchObject([
    { points: 0, mazes: 1, problem: expect.stringContaining("--total-time") },
  ]);
  const close = scratch({ "a.js": agentScript(`if (maze < 3) say("N")`) });
  expect(rowsOf(close, [".", ...RUN, "--total-time", "5"], {}, 3)).toMatchObject([
    { points: null, problem: expect.stringContaining("after 2 of 5 mazes") },
  ]);
});

test("a table of replies to the public mazes earns nothing", () => {
  const cwd = scratch({
    "spy/run": `#!/bin/sh\ntee -a sights | "${binPath("escape2")}" | tee -a replies\n`,
  });
  getaway(["judge", "--mazes", "20", "--", "spy/run"], { cwd });
  const [sights, replies] = ["sights", "replies"].map((name) =>
    readFileSync(join(cwd, name), "utf8").split("\n"),
  );
  const table = {};
  let seen = "";
  for (const line of sights) {
    seen = line[0] === "-" ? "" : seen + line;
    if (/^[^-m]/.test(line)) table[createHash("md5").update(seen).digest("hex")] = replies.shift();
  }
  const agent = `const table = ${JSON.stringify(table)}; let seen = "";
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      seen = line[0] === "-" ? "" : seen + line;
      if (/^[^-m]/.test(line)) console.log(table[require("crypto").createHash("md5").update(seen).digest("hex")] ?? "N");
    });`;
  const folder = scratch({ "a.js": agent });
  const args = [".", "--mazes", "20", "--json"];
  expect(rowsOf(folder, [...args, "--seed", "1"], {}, 3)[0].escaped).toBe(20);
  const [{ escaped }] = JSON.parse(getaway(["grade", ...args], { cwd: folder }).stdout).rows;
  expect(escaped).toBeLessThan(5);
});

test("the manual goes from a zip to the file to upload in one command", () => {
  const [, command] = /```sh\n([^]*?)```/.exec(readFileSync(inRepo("docs/hosts.md"), "utf8"));
  const gradebook = "Student,ID,Section,Maze (5)\nPoints Possible,,,10\nÉlève,7,A,";
  const cwd = scratch({
    "submissions.zip": zipped({ "élève_7_1_agent.js": NORTH.js }),
    "gradebook.csv": gradebook,
  });
  symlinkSync(binPath("getaway"), join(cwd, "getaway"));
  const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
  execFileSync("sh", ["-ec", command], { cwd, env, stdio: "pipe" });
  expect(readFileSync(join(cwd, "gradebook-filled.csv"), "utf8")).toMatch(/\nÉlève,7,A,[\d.]+\n$/);
  expect(readdirSync(join(cwd, "feedback/élève_7"))).toContain("feedback.txt");
});
