import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { prepare, readHandIn } from "../../src/grading/hand-in.js";
import { readClass } from "../../src/grading/submissions.js";
import { missingLibrary } from "../../src/agents/launch/missing.js";
import { ProcessChannel } from "../../src/agents/process-channel.js";
import { NORTH, testWith } from "../support/agents.js";
import { getaway, inRepo, scratch } from "../support/cli.js";
import { downloaded, tarred, zipped } from "../support/files.js";

const LIMITS = { startTime: 60, moveTime: 60 };

/** An agent that tells by its replies which one it is. */
const py = (name) => NORTH.py.replace('"N"', `"N ${name}"`);
const c = (name) => NORTH.c.replace('"N"', `"N ${name}"`);
const java = (name) => NORTH.java.replace('"N"', `"N ${name}"`);
const FROM_HELPER = `from helper import NAME\n${NORTH.py.replace('"N"', '"N", NAME')}`;
const STARTER = readFileSync(inRepo("templates/agents/python/agent.py"), "utf8");
const HELPER = "int x(void) { return 0; }";
const ABSENT = "import absent_library\n";

/** One student's uploads to Canvas, in order. */
const canvas = (files) =>
  downloaded(
    Object.fromEntries(
      Object.entries(files).map(([name, text], at) => [`jo_1_${98 + at}_${name}`, text]),
    ),
  );
const folder = (files) =>
  downloaded(Object.fromEntries(Object.entries(files).map(([name, text]) => [`jo/${name}`, text])));

/** The name of the agent that plays, or `0` or `blank` and the reason. */
async function outcomeOf(path) {
  const [submission] = (await readClass(path)).submissions;
  const prepared = await prepare(await readHandIn(submission), { ...LIMITS, alwaysTry: true });
  if ("error" in prepared) return `${prepared.isBlank ? "blank" : 0}: ${prepared.error.message}`;
  const channel = new ProcessChannel(prepared.agent, LIMITS);
  try {
    return prepared.fault ? `0: ${prepared.fault}` : (await channel.ask("WWW1E")).slice(2);
  } finally {
    await channel.close();
    prepared.remove();
  }
}

function each(tool, layOut, cases) {
  for (const [name, files, outcome] of cases) {
    testWith(tool, name, async () => expect(await outcomeOf(layOut(files))).toMatch(outcome));
  }
}

const RIGHT = /^right$/;
const hw = (name) => zipped({ "hw/agent.py": py(name) });
const STALE_BINARY = readFileSync("/bin/sh");

each("python3", canvas, [
  [
    "a later plot is passed over",
    { "hw.zip": hw("right"), "plot.py": `${ABSENT}ylim(0, 1)` },
    RIGHT,
  ],
  ["so is a later test", { "hw.zip": hw("right"), "test_agent.py": py("test") }, RIGHT],
  ["a later zip counts", { "agent.py": py("old"), "final.zip": hw("right") }, RIGHT],
  ["a later copy counts", { "agent.py": py("old"), "agent (1).py": py("right") }, RIGHT],
  ["a later name counts", { "agent.py": py("old"), "agent_v2.py": py("right") }, RIGHT],
  ["the later of two zips counts", { "hw.zip": hw("old"), "hw_final.zip": hw("right") }, RIGHT],
  ["a broken upload gives way", { "agent.py": py("right"), "agent-1.py": "def (" }, RIGHT],
  ["so does a damaged zip of data", { "data.zip": "PK", "agent.py": py("right") }, RIGHT],
  [
    "a helper may come twice",
    { "helper.py": "NAME = 'old'", "agent.py": FROM_HELPER, "helper-1.py": "NAME = 'right'" },
    RIGHT,
  ],
  [
    "a broken helper gives way",
    { "agent.py": FROM_HELPER, "helper.py": "NAME = 'right'", "helper-1.py": "NAME =" },
    RIGHT,
  ],
  [
    "a loose file mends a zip",
    {
      "hw.zip": zipped({ "agent.py": FROM_HELPER, "helper.py": "NAME = 'old'" }),
      "helper.py": "NAME = 'right'",
    },
    RIGHT,
  ],
  [
    "an earlier run file starts its source",
    { run: "python3 a.py right", "a.py": NORTH.py.replace('"N"', '"N", sys.argv[1]') },
    RIGHT,
  ],
  [
    "but does not outlast it",
    { run: "python3 a.py", "a.py": py("old"), "b.py": py("right") },
    RIGHT,
  ],
  [
    "a tar file is unpacked",
    { "hw-1.tar.gz": await tarred({ "./hw/agent.py": py("right") }) },
    RIGHT,
  ],
  [
    "an old upload does not stand in for one that lacks a library",
    { "a.py": py("old"), "b.py": ABSENT + py("new") },
    /^blank: .*Python module absent_library/,
  ],
  ["nor for one that cannot be unpacked", { "a.py": py("old"), "b.7z": "" }, /^blank: b.7z/],
  [
    "nor does a helper that can play by itself",
    {
      "base.py": `if __name__ == "__main__": exec(${JSON.stringify(py("base"))})`,
      "agent.py": `import base\n${ABSENT}`,
    },
    /^blank: .*absent_library/,
  ],
  [
    "a plot that imports the agent holds up nothing",
    { "agent.py": py("right"), "plot.py": `${ABSENT}import agent` },
    RIGHT,
  ],
  [
    "of two that share a later helper, the later counts",
    {
      run: "python3 agent.py",
      "agent.py": `import helper\n${py("old")}`,
      "bot.py": FROM_HELPER,
      "helper.py": "NAME = 'right'",
    },
    RIGHT,
  ],
  ["a PDF is no program", { "hw.pdf": "%PDF" }, /^blank: .*only hw.pdf/],
  ["nor is a notebook beside a plot", { "hw.ipynb": "{}", "plot.py": "1" }, /^blank: .*hw.ipynb/],
]);

each("python3", folder, [
  ["a zip is opened beside a plot", { "hw.zip": hw("right"), "plot.py": "print(1)" }, RIGHT],
  ["the one that plays counts", { "a.py": "input()", "b.py": py("right") }, RIGHT],
  [
    "the usual name settles a tie",
    { "agent.py": py("right"), "random_walk.py": py("other") },
    RIGHT,
  ],
  [
    "so does an import",
    {
      "main.py": "import agent\nagent.go('right')",
      "agent.py": `def go(name): exec(${JSON.stringify(NORTH.py.replace('"N"', '"N", name'))})\nif __name__ == "__main__": go("demo")`,
    },
    RIGHT,
  ],
  ["the untouched starter is no rival", { "agent.py": STARTER, "mine/bot.py": py("right") }, RIGHT],
  ["a main that reads nothing is no agent", { "main.py": ABSENT, "bot.py": py("right") }, RIGHT],
  ["even beside a notebook", { "main.py": "print('Hi')", "hw.ipynb": "{}" }, /^blank: .*hw.ipynb/],
  [
    "but one whose package reads is",
    { "main.py": `${ABSENT}import bot`, "bot/__init__.py": "def play(): input()" },
    /^blank: .*absent_library/,
  ],
  [
    "a script in src finds its data",
    { "src/a.py": `open("w.txt")\n${py("right")}`, "src/w.txt": "" },
    RIGHT,
  ],
  ["a renamed PDF is no program", { "agent.py": "%PDF-1.4" }, /^blank: no program/],
  ["nor is a renamed notebook", { "agent.py": '{ "cells": [] }' }, /^blank: no program/],
  ...["..helper", "bot.helper"].map((module) => [
    `a module deep in a package imports ${module}`,
    {
      "src/bot/__init__.py": "",
      "src/bot/helper.py": "NAME = 'right'",
      "src/bot/cli/main.py": FROM_HELPER.replace("helper", module),
    },
    RIGHT,
  ]),
  ["a copy is no rival", { "bot.py": py("right"), "bot - Copy.py": py("right") }, RIGHT],
  [
    "versions without an order are left to the teacher",
    { "agent.py": py("a"), "agent_v2.py": py("b") },
    /^blank: cannot choose/,
  ],
  ["also if one is zipped", { "agent.py": py("a"), "final.zip": hw("b") }, /^blank: cannot choose/],
  [
    "a run file that lacks its tool gives way to its source",
    { run: "python3.99 a.py", "a.py": py("right") },
    RIGHT,
  ],
  [
    "a missing interpreter is not the student's fault",
    { run: "exec absent-tool a.x", "a.x": "" },
    /^blank: .*the program absent-tool/,
  ],
  [
    "nor is a missing Node package",
    { "a.js": `require("absent-package");${NORTH.js}` },
    /^blank: .*Node package absent-package/,
  ],
  ["a missing file of their own is", { "a.js": `require("./gone");${NORTH.js}` }, /^0: /],
  ["and so is a crash", { "agent.py": "1 / 0", "report.pdf": "" }, /^0: [^]*ZeroDivisionError/],
  ["and a syntax error", { "hw3.py": "def (", "report.pdf": "" }, /^0: the build failed/],
]);

each("cc", folder, [
  [
    "a run file's old binary is built afresh",
    { run: "#!/bin/sh\nexec ./agent", agent: STALE_BINARY, "agent.c": c("right") },
    RIGHT,
  ],
  [
    "a run file's own options count",
    {
      run: "[ -x a ] || cc -DFAST -o a a.c\nexec ./a",
      "a.c": `#ifdef FAST\n${c("right")}#else\n${c("ours")}#endif\n`,
    },
    RIGHT,
  ],
  [
    "an old binary does not stand in for a broken source",
    { run: "exec ./agent", agent: STALE_BINARY, "agent.c": "int main( {" },
    /^0: the build failed: agent.c/,
  ],
  [
    "a missing header is not the student's fault",
    { "a.c": `#include <absent.h>\n${NORTH.c}` },
    /^blank: .*header absent.h/,
  ],
  ["unless it is their own", { "a.c": `#include "mine.h"\n${NORTH.c}` }, /^0: /],
  [
    "a helper may have any name",
    {
      "a.c": `int x(void);\n${c("right").replace("char s", "x(); char s")}`,
      "setup.c": HELPER,
    },
    RIGHT,
  ],
  [
    "two versions of a helper are left to the teacher",
    {
      "a.c": c("a").replace("char s", "int x(void); x(); char s"),
      "x.c": HELPER,
      "x_old.c": HELPER,
    },
    /^blank: cannot choose .* x.c and x_old.c/,
  ],
  ["a scrap that nothing names is left out", { "a.c": c("right"), "notes.c": "to do" }, RIGHT],
  [
    "a header is found with its folder's name",
    { "src/a.c": `#include "maze/map.h"\n${c("right")}`, "include/maze/map.h": "" },
    RIGHT,
  ],
]);

each("javac", canvas, [
  ["a Java scrap is left out", { "Escape2.java": java("right"), "Old.java": "class Old {" }, RIGHT],
  [
    "an old class file is built afresh",
    { run: "java Escape2", "Escape2.java": java("right"), "Escape2.class": "old" },
    RIGHT,
  ],
  [
    "a Java class uploaded twice",
    { "Escape2.java": java("old"), "Escape2_v2.java": java("right") },
    RIGHT,
  ],
]);

testWith("cc", "an old binary that plays is not used either", async () => {
  const root = folder({
    run: "#!/bin/sh\ncd .\n./bin/bot",
    "old.c": c("old"),
    "agent.c": c("right"),
    "bin/.keep": "",
  });
  execFileSync("cc", ["-o", "bin/bot", "old.c"], { cwd: join(root, "jo") });
  rmSync(join(root, "jo/old.c"));
  expect(await outcomeOf(root)).toBe("right");
});

testWith("python3", "of versions in one folder, the one edited last counts", async () => {
  const root = folder({ "agent.py": py("old"), "agent (1).py": py("right") });
  utimesSync(join(root, "jo/agent.py"), new Date(2026, 0), new Date(2026, 0));
  expect(await outcomeOf(root)).toBe("right");
});

each("python3", (files) => join(scratch({ "class.zip": zipped(files) }), "class.zip"), [
  [
    "Moodle lists the latest file last",
    {
      "Jo_1_assignsubmission_file/z.py": py("old"),
      "Jo_1_assignsubmission_file/a.py": py("right"),
    },
    RIGHT,
  ],
  [
    "Brightspace's attempts go by their dates",
    {
      "5-7 - Jo - Apr 1, 2026 105 PM/a.py": py("right"),
      "5-7 - Jo - Apr 1, 2026 1205 PM/a.py": py("noon"),
      "5-7 - Jo - Mar 9, 2026 900 PM/a.py": py("march"),
    },
    RIGHT,
  ],
  [
    "so do Blackboard's",
    {
      "HW_jo_attempt_2026-04-01-09-00-00_a.py": py("right"),
      "HW_jo_attempt_2026-03-09-21-00-00_agent.py": py("old"),
    },
    RIGHT,
  ],
  ["a link is no program", { "jo_1_link.html": "<a>" }, /^blank: .*link.html/],
]);

test.each([
  [
    "A.java:1: error: package org.json does not exist",
    "import org.json.*;",
    "Java package org.json",
  ],
  ["A.java:1: error: package system does not exist", "system.out.println();", undefined],
  ["A.java:1: error: package mine does not exist", "package mine; import mine.*;", undefined],
  ["/usr/bin/ld: cannot find -lgsl: No such file", "", "library gsl"],
  ["make: clang++: No such file or directory", "", "program clang++"],
  ["/usr/bin/env: 'ruby': No such file or directory", "", "program ruby"],
  ["./run: line 2: go: command not found", "", "program go"],
  ["./run: 2: exec: ./agent: not found", "", undefined],
  ["./run: 2: exec: escape2: not found", "", undefined],
  ["ModuleNotFoundError: No module named 'A'", "", undefined],
])("%s", (errors, text, missing) => {
  const files = [
    { path: "A.java", kind: "file", executable: false, bytes: Buffer.from(text) } as const,
  ];
  expect(missingLibrary(errors, files)).toBe(
    missing && `it needs the ${missing}, which is not installed`,
  );
});

testWith("bwrap", "--dry-run names what is missing, late or passed over", () => {
  const cwd = scratch({
    "class/al_1_51_Escape2.java": NORTH.java,
    "class/bo_LATE_2_52_a.js": NORTH.js,
    "class/bo_LATE_2_53_b.js": NORTH.js,
    "class/bo_LATE_2_54_plot.js": "1",
    "class/bo_LATE_2_55_report.pdf": "",
    "class/cy_3_56_a.js": `require("absent");${NORTH.js}`,
    "class/di_4_57_a.c": NORTH.c,
    "class/ed_5_58_agent.ts": readFileSync(inRepo("templates/agents/typescript/agent.ts")),
    "bin/cc": "#!/bin/sh\necho no licence >&2; exit 1\n",
  });
  symlinkSync(
    execFileSync("which", ["bwrap"], { encoding: "utf8" }).trim(),
    join(cwd, "bin/bwrap"),
  );
  const env = { PATH: join(cwd, "bin") };
  const { stdout } = getaway(["grade", "class", "--dry-run"], { cwd, env });
  expect(stdout.split("\n").map((line) => line.replace(/ +/g, " ").trim())).toEqual([
    "name id commands",
    expect.stringMatching(/^al 1 javac /),
    "NO MARK: it needs javac, which is not installed",
    "bo 2 node ./b.js",
    "LATE",
    "chosen: b.js",
    "passed over: a.js: an earlier upload",
    "passed over: plot.js: the agent exited with code 0",
    "passed over: report.pdf: no part of the program",
    "cy 3 node ./a.js",
    "NO MARK: it needs the Node package absent, which is not installed",
    expect.stringMatching(/^di 4 cc /),
    expect.stringMatching(/^NO MARK: it needs cc, which does not work here: .*no licence/),
    expect.stringMatching(/^ed 5 node /),
    expect.stringMatching(/^NO MARK: it has the starter's code/),
    "",
  ]);
});
