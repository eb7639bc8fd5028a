import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { getaway, inRepo, scratch } from "../../support/cli.js";

function blocksIn(page, language) {
  const text = readFileSync(inRepo(`docs/${page}.md`), "utf8");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(
    ([, code]) => code,
  );
}

test("the library examples print what their comments say", () => {
  const examples = blocksIn("researchers", "js");
  expect(examples).not.toEqual([]);
  for (const input of examples) {
    const options = { input, cwd: inRepo(""), encoding: "utf8" } as const;
    const printed = execFileSync(process.execPath, ["--input-type=module"], options);
    expect(printed.trimEnd().split("\n")).toEqual(input.match(/(?<=; \/\/ ).*/g));
  }
});

test("the example of compare is its real output", () => {
  const args = ["compare", "--mazes", "100", "escape2 --plain", "sample_escape2"];
  const shown = blocksIn("contestants", "text").find((block) => block.startsWith("A:"))!;
  expect(getaway(args, { cwd: scratch() }).stdout.slice(0, shown.length)).toBe(shown);
});
