import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { randomStream } from "../../src/base/random.js";
import { makeRows } from "../../src/levels/formats/map-rows.js";
import { drawRubble } from "../../src/levels/generate/rubble.js";
import { binPath, inRepo } from "../support/cli.js";

export const read = (path) => readFileSync(inRepo(path), "utf8");

export const publishedPath = (name) => inRepo(`cases/published/${name}`);

export const published = readdirSync(inRepo("cases/published"))
  .filter((file) => file.endsWith(".txt"))
  .map((file) => ({
    name: file.replace(".txt", ""),
    text: read(`cases/published/${file}`),
    answer: read(`cases/published/${file.replace(".txt", ".out")}`),
  }));

export const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

export const DOOR_ROWS = ["  #     #", "  !   o #", "  !   | #", "#########"];
export const DOOR = `50\n${DOOR_ROWS.join("\n")}\n`;
export const SEALED = "1\n#####\n#o !#\n#| ##\n#####\n";

let hard;

/** Rubble that is far too large to solve, at P=0, within any test's budget. */
export function hardRows() {
  // Without solid cells inside, no cheap argument shows it hopeless.
  const soften = (row) => (row.endsWith("#") ? row : `#${row.slice(1).replaceAll("#", "!")}`);
  return (hard ??= makeRows(drawRubble(3000, 500, randomStream(1))).map(soften));
}

/** What `work` throws. */
export function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}

/** Starts `getaway`, for tests that talk to it while it runs. */
export function start(args) {
  const child = spawn(process.execPath, [binPath("getaway"), ...args]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const seen = { stdout: "", stderr: "" };
  child.stdin.on("error", () => {});
  child.stdout.on("data", (chunk) => (seen.stdout += chunk));
  child.stderr.on("data", (chunk) => (seen.stderr += chunk));
  return { child, ended: once(child, "close").then(([status]) => ({ status, ...seen })) };
}
