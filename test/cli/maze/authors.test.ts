import { appendFileSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentScript, shellAgent, testWith } from "../../support/agents.js";
import { getaway, inRepo, scratch } from "../../support/cli.js";

function check(script) {
  const cwd = scratch({ agent: script });
  return { cwd, ...getaway(["check-agent", "--move-time", "2", "--", "agent"], { cwd }) };
}

test.each(["escape2", "sample_escape2"])("%s passes the exam", (agent) => {
  expect(getaway(["check-agent", "--", agent]).status).toBe(0);
});

test("the exam shows every form of line, even to an agent that gets nowhere", () => {
  const log = `input.on("line", (line) => fs.appendFileSync("log", line + "\\n"))`;
  const { status, cwd } = check(agentScript(`say("N")`, log));
  expect(status).toBe(0);
  const heard = readFileSync(join(cwd, "log"), "utf8");
  const forms = [/^W/m, /^0X/m, /\D0M/, /\d\dM/, /J\d+E/, /J\d+X/, /J\d+M/, /\D0J/, /0F$/m];
  for (const form of [...forms, /9F$/m, /^p/m, /^-$/m]) {
    expect(heard).toMatch(form);
  }
});

const answering = (start) => `input.on("line", (line) => line[0] === "${start}" && say("N"))`;

test.each([
  ["#F", agentScript(`say(line.endsWith("F") ? "?" : "N")`), "is not a reply"],
  ["a second maze", agentScript(`maze > 1 ? process.exit() : say("N")`), "exited"],
  ["", agentScript(`say("N")`, answering("p")), "more than one reply"],
  ["", agentScript(`say("N")`, answering("m")), "more than one reply"],
  ["", shellAgent("echo E; printf 'Sight: '"), 'wrote "Sight: " before it was sent the sight'],
  ["", shellAgent("echo E").replace("while", "printf Start\nwhile"), 'wrote "Start" before'],
  ["the end of input", agentScript(`say("N")`, "setInterval(() => {}, 99)"), "still running"],
  ["the end of input", agentScript(`say("N")`, "process.exitCode = 1"), "exited with code 1"],
])("the exam finds the fault, and names its part (%#)", (topic, script, cause) => {
  const { status, stdout } = check(script);
  expect(status).toBe(1);
  expect(stdout).toMatch(new RegExp(`^FAIL .*${topic}.*\n.*${cause}`, "m"));
});

const JUDGE = ["judge", "--mazes", "20", "--jobs", "2", "--json", "--", "my agent/run"];

for (const [language, program] of [
  ["python", "python3"],
  ["c", "cc"],
  ["typescript", "node"],
]) {
  testWith(program, `the ${language} starter passes the exam, and plays like the others`, () => {
    const cwd = scratch();
    expect(getaway(["new-agent", language, "my agent"], { cwd }).status).toBe(0);
    expect(JSON.parse(getaway(JUDGE, { cwd }).stdout)).toMatchObject({ escaped: 12, moves: 5691 });
    const exam = getaway(["check-agent", "--", "my agent/run"], { cwd });
    expect(exam).toMatchObject({ status: 0, stderr: "" });
  });
}

test("a change to the TypeScript starter is compiled, never ignored", () => {
  const cwd = scratch({ "hall.txt": "YX" });
  getaway(["new-agent", "typescript", "a"], { cwd });
  appendFileSync(join(cwd, "a/agent.ts"), `const word: string = "changed"; console.error(word);`);
  const play = () => getaway(["play", "hall.txt", "--", "a/run"], { cwd });
  expect(play()).toMatchObject({ status: 1, stderr: expect.stringContaining("npm install") });
  symlinkSync(inRepo("node_modules"), join(cwd, "a/node_modules"));
  expect(play()).toMatchObject({ status: 0, stderr: "agent: changed\n" });
});

test("a starter never replaces someone's work", () => {
  const cwd = scratch({ "a/agent.py": "mine" });
  expect(getaway(["new-agent", "python", "a"], { cwd }).status).toBe(2);
  expect(readFileSync(join(cwd, "a/agent.py"), "utf8")).toBe("mine");
});
