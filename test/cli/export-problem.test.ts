import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { agentScript, testWith } from "../support/agents.js";
import { getaway, scratch } from "../support/cli.js";

const OUTPUT_VALIDATOR = "output_validators/validator/run";

// Validators and submissions run here without the array methods that Node 18 lacks.
const OLD_NODE = `for (const name of ["with", "toSorted", "toReversed", "toSpliced"]) {
  delete Array.prototype[name];
  delete Object.getPrototypeOf(Uint8Array.prototype)[name];
}`;

function preloading(script) {
  const file = join(scratch({ "first.cjs": script }), "first.cjs");
  return { env: { ...process.env, NODE_OPTIONS: `--require "${file}"` } };
}

function exported(problem, ...options) {
  const root = join(scratch(), "escape");
  const { status, stderr } = getaway([
    "export-problem",
    problem,
    root,
    "--seed",
    "5000",
    ...options,
  ]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const files = readdirSync(root, { recursive: true }).map(String);
  const cases = files.filter((file) => file.endsWith(".in")).map((file) => join(root, file));
  return { root, files, cases };
}

const callOf = (input, feedback) => [input, input.replace(/in$/, "ans"), `${feedback}/`];
const messageIn = (feedback) => readFileSync(join(feedback, "judgemessage.txt"), "utf8");

/** As contest systems run a submission against an interactive validator: joined by two pipes. */
async function interact(validator, input, submission) {
  const feedback = scratch();
  const options = preloading(OLD_NODE);
  const jury = spawn(validator, callOf(input, feedback), {
    ...options,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const [file, ...args] = /js$/.test(submission) ? [process.execPath, submission] : [submission];
  const team = spawn(file, args, { ...options, stdio: [jury.stdout, jury.stdin, "ignore"] });
  onTestFinished(() => [jury, team].forEach((child) => child.kill()));
  // Neither program would see its input end while this process held the pipes open.
  jury.stdin.destroy();
  jury.stdout.destroy();
  const [[status]] = await Promise.all([once(jury, "exit"), once(team, "exit")]);
  return { status, message: messageIn(feedback) };
}

function validate(root, input, output) {
  const feedback = scratch();
  const call = callOf(input, feedback);
  const { status } = spawnSync(join(root, OUTPUT_VALIDATOR), call, {
    input: output,
    ...preloading(OLD_NODE),
  });
  return { status, message: status === 1 ? "" : messageIn(feedback) };
}

test.each(["office", "maze"])(
  "the %s package has the legacy layout and valid inputs",
  (problem) => {
    const { root, files, cases } = exported(problem);
    expect(readFileSync(join(root, "problem.yaml"), "utf8")).toMatch(/^validation: custom/m);
    const statement = readFileSync(join(root, "problem_statement/problem.en.tex"), "utf8");
    expect(statement).toMatch(/^\\problemname/);
    expect(statement).not.toMatch(/@|undefined/);
    const page = readFileSync(join(root, "problem_statement/problem.html"), "utf8");
    expect(page).not.toMatch(/[\\$@]|undefined/);
    expect(page).toMatch(
      problem === "maze"
        ? /<pre>\n&#60;- new maze/
        : /Kick<\/td>\s*<td>8<\/td>\s*<td>85%[^]*Required Effort: \d/,
    );
    expect(readFileSync(join(root, ".timelimit"), "utf8")).toBe(
      problem === "maze" ? "60\n" : "10\n",
    );
    for (const file of files)
      if (file !== ".timelimit") expect(file).toMatch(/^([a-z0-9][\w.-]*[a-z0-9]\/?)+$/);
    expect(statSync(join(root, "submissions/accepted/getaway.js")).size).toBeLessThan(128 * 1024);

    const check = (input) =>
      spawnSync(join(root, "input_validators/validator/run"), { input }).status;
    const texts = [cases[0], cases.at(-1)!].map((file) => readFileSync(file, "utf8"));
    expect(texts.map(check)).toEqual([42, 42]);
    expect(["", `${texts[0]}\n`, texts[0].replaceAll("\n", "\r\n")].map(check)).toEqual([
      43, 43, 43,
    ]);
    expect(getaway(["export-problem", problem, root]).stderr).toContain("not empty");
  },
);

test("the maze validator judges submissions over pipes", async () => {
  const { root, files } = exported("maze", "--mazes", "100");
  const [validator, secret] = [join(root, OUTPUT_VALIDATOR), join(root, "data/secret/01.in")];
  const judge = (submission) => interact(validator, secret, submission);
  expect(files).toContain("data/sample/01.interaction");
  expect(readFileSync(secret, "utf8")).toMatch(/^100 75 20000\n5 5 0 2 5000\n/);

  const accepted = await judge(join(root, "submissions/accepted/getaway.js"));
  expect(accepted).toEqual({ status: 42, message: expect.stringMatching(/^Escaped \d+ of 100/) });
  expect((await judge(join(root, "submissions/wrong_answer/wanderer.js"))).status).toBe(43);
  for (const [onSight, cause] of [
    [`say("?")`, "is not a reply"],
    ["process.exit()", "exited"],
    [`say("N\\nN")`, "more than one reply"],
  ]) {
    const result = await judge(join(scratch({ "a.cjs": agentScript(onSight) }), "a.cjs"));
    expect(result).toEqual({ status: 43, message: expect.stringContaining(cause) });
  }
});

test("once built, the run script works away from its folder, as DOMjudge needs", async () => {
  const { root } = exported("maze");
  execFileSync(join(root, "output_validators/validator/build"));
  const alone = join(scratch(), "runjury");
  copyFileSync(join(root, OUTPUT_VALIDATOR), alone);
  const submission = join(root, "submissions/accepted/getaway.js");
  expect((await interact(alone, join(root, "data/sample/01.in"), submission)).status).toBe(42);
});

test("a zip holds the package at its root, and never replaces a file", () => {
  const cwd = scratch();
  const args = ["export-problem", "maze", "out/escape.zip", "--mazes", "1000"];
  expect(getaway(args, { cwd })).toMatchObject({ status: 0, stderr: "" });
  const files = unzipSync(readFileSync(join(cwd, "out/escape.zip")));
  expect(strFromU8(files["problem.yaml"])).toContain("custom interactive");
  expect(strFromU8(files[".timelimit"])).toBe("300\n");
  expect(strFromU8(files["attachments/sample-interaction.txt"])).toMatch(/^<- new maze\n/);
  expect(getaway(args, { cwd })).toMatchObject({ status: 2, stdout: "" });
});

test("a validator refuses Node 16 when it is built, and when it starts", () => {
  const { root } = exported("maze");
  const options = preloading(
    `Object.defineProperty(process.versions, "node", { value: "16.9.0" })`,
  );
  for (const script of ["output_validators/validator/build", OUTPUT_VALIDATOR]) {
    const { status, stderr } = spawnSync(join(root, script), options);
    expect([status, String(stderr)]).toEqual([1, expect.stringContaining("Node.js 18 or later")]);
  }
});

testWith("cc", "the submission in C plays, and gets a wrong answer", async () => {
  const { root } = exported("maze", "--mazes", "100");
  const program = join(root, "constant");
  execFileSync("cc", ["-o", program, join(root, "submissions/wrong_answer/constant.c")]);
  const result = await interact(
    join(root, OUTPUT_VALIDATOR),
    join(root, "data/secret/01.in"),
    program,
  );
  expect(result).toEqual({
    status: 43,
    message: expect.stringMatching(/limit of \d+ moves|^Escaped/),
  });
});

test("the office validator accepts any least plan, and nothing else", () => {
  const own = scratch({ "both.txt": "100\n o \n | \n###\n" });
  const { root, cases } = exported("office", "--cases", own);
  const input = cases.sort().at(-1)!;
  const statusOf = (output) => validate(root, input, output).status;
  const steps = (...sides) => sides.map((side) => `Step ${side}\n`).join("");
  expect(statusOf(`Required Effort: 2\n${steps("Left", "Left")}`)).toBe(42);
  expect(statusOf(`Required Effort: 2\n${steps("Right", "Right")}`)).toBe(42);
  const long = `Required Effort: 4\n${steps("Left", "Right", "Right", "Right")}`;
  expect(validate(root, input, long)).toEqual({
    status: 43,
    message: expect.stringContaining("least"),
  });
  expect(["", "There is no hope!", "Required Effort: 2\nDrop\n"].map(statusOf)).toEqual([
    43, 43, 43,
  ]);

  writeFileSync(input.replace(/in$/, "ans"), "There is no hope!\n");
  expect(statusOf(long)).toBe(1);
});

test("the office submissions get the verdicts of their folders", () => {
  const { root, cases } = exported("office");
  const statusOn = (submission) => (input) => {
    const script = join(root, "submissions", submission);
    const output = execFileSync(process.execPath, [script], {
      input: readFileSync(input),
      ...preloading(OLD_NODE),
    });
    return validate(root, input, output).status;
  };
  const some = cases.sort().filter((_, index) => index % 4 === 0);
  expect(new Set(some.map(statusOn("accepted/getaway.js")))).toEqual(new Set([42]));
  expect(cases.some((input) => statusOn("wrong_answer/reckless.js")(input) === 43)).toBe(true);
});
