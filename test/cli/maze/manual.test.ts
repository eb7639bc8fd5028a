import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inRepo } from "../../support/cli.js";

function blocksIn(page, language) {
  const text = readFileSync(inRepo(`docs/${page}.md`), "utf8");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(
    ([, code]) => code,
  );
}

test("the library examples print what their comments say", () => {
  const examples = blocksIn("library", "js");
  expect(examples).not.toEqual([]);
  for (const input of examples) {
    const options = { input, cwd: inRepo(""), encoding: "utf8" } as const;
    const printed = execFileSync(process.execPath, ["--input-type=module"], options);
    expect(printed.trimEnd().split("\n")).toEqual(input.match(/(?<=; \/\/ ).*/g));
  }
});
