import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { inRepo } from "../support/cli.js";

const cwd = process.env.INSTALLED_IN;
const env = { ...process.env, PATH: join(cwd, "node_modules/.bin") + delimiter + process.env.PATH };
const { version } = JSON.parse(readFileSync(inRepo("package.json"), "utf8"));

function output(line, input = "") {
  const [command, ...args] = line.split(" ");
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    env,
    input,
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  return stdout;
}

test.each(["getaway", "maze2", "escape2", "sample_escape2"])("%s knows its version", (name) => {
  expect(output(`${name} --version`)).toBe(`${version}\n`);
});

test("the solver passes the published cases", () => {
  expect(output("getaway test -- getaway solve")).toMatch(/12 passed, 0 failed\n$/);
});

test("the manual's harder cases ship", () => {
  const args = ["test", "--cases", "cases/traps.jsonl", "--", "true"];
  const { stdout } = spawnSync("getaway", args, { cwd, env, encoding: "utf8" });
  expect(stdout).toMatch(/ 199 failed\n$/);
});

test("the office's workers start", () => {
  const lines = '{"chance":50,"map":["o","|"]}\n'.repeat(200);
  expect(output("getaway solve --batch --jobs 2", lines).match(/"optimal"/g)).toHaveLength(200);
});

test.each(["escape2", "sample_escape2"])("%s answers a sight line, and plays in maze2", (agent) => {
  expect(output(agent, "-\nm 0 1\nW0XWW\n")).toMatch(/^E.*\n$/);
  expect(output(`maze2 ${agent}`, "m5 5 0 2 1234\n")).toMatch(/ESCAPED|EATEN/);
});

test("the maze's workers start", () => {
  const judge = (jobs) =>
    JSON.parse(output(`getaway judge --json --mazes 20 --jobs ${jobs} -- escape2`));
  const { escaped, moves } = judge(1);
  expect(judge(2)).toMatchObject({ mazes: 20, escaped, moves });
});

test("a starter agent passes the exam", () => {
  output("getaway new-agent typescript starter");
  output("getaway check-agent -- starter/run");
});

test.each(["office", "maze"])("the %s problem package has a validator that runs", (problem) => {
  output(`getaway export-problem ${problem} ${problem}`);
  const validator = spawnSync("sh", ["-c", `${problem}/input_validators/*/run`], {
    cwd,
    input: "?",
  });
  expect(validator.status).toBe(43);
});

test("both library entries work, and their types compile", () => {
  writeFileSync(
    join(cwd, "use.ts"),
    `import { solve } from "getaway/office";
     import { reset, step } from "getaway/maze";
     const effort: number | null = solve("  #     #\\n  !   o #\\n  !   | #\\n#########", { chance: 50 }).effort;
     const start = reset({ monsters: 0, jugs: 0, flask: 0, refill: 1, seed: 1 });
     console.log(effort, step(start, "N").moves);`,
  );
  const tsc = inRepo("node_modules/typescript/bin/tsc");
  const args = [tsc, "--strict", "--module", "nodenext", "--target", "es2022", "use.ts"];
  expect(spawnSync(process.execPath, args, { cwd, encoding: "utf8" }).stdout).toBe("");
  expect(output("node use.js")).toBe("23 1\n");
});

test("the Python package ships with its engine", () => {
  const engine = "node node_modules/getaway/python/getaway_maze/maze-engine.mjs";
  expect(output(engine, '{"version":2}\n')).toBe("{}\n");
});

test("the browser app is served", async () => {
  const server = spawn("getaway", ["web", "--port", "0"], { cwd, env });
  onTestFinished(() => void server.kill());
  const [address] = /http:\S+/.exec(String(await once(server.stdout, "data")));
  const page = await (await fetch(address)).text();
  const script = await fetch(new URL(/src="([^"]+\.js)"/.exec(page)[1], address));
  expect(script.status).toBe(200);
});
