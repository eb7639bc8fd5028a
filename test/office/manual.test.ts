import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { binPath, inRepo, scratch } from "../support/cli.js";
import { read } from "./support.js";

const PAGES = ["office.md", "office-tools.md", "office-rules.md", "level-design.md"];

/** Each `$ command` of a page's console blocks, with the output shown below it. */
function transcript(page) {
  return [...read(`docs/${page}`).matchAll(/^```console\n(.*?)^```/gms)]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((step) => step.split(/\n(.*)/s));
}

test.each(PAGES)("the commands in %s print what the page shows", (page) => {
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${binPath("getaway")}" "$@"\n`;
  const cwd = scratch({ "bin/getaway": launcher });
  for (const folder of ["cases", "examples"]) symlinkSync(inRepo(folder), join(cwd, folder));
  const env = { ...process.env, PATH: join(cwd, "bin") + delimiter + process.env.PATH };
  const steps = transcript(page);
  expect(steps).not.toEqual([]);
  for (const [command, shown] of steps) {
    const { stdout } = spawnSync("sh", ["-c", `exec 2>&1; ${command}`], { cwd, env });
    expect(String(stdout), command).toBe(shown);
  }
});

test("the library example runs as written", () => {
  const [, example] = /^```js\n(.*?)^```/ms.exec(read("docs/office.md"));
  const checked = example.replace(/^(.+); \/\/ ("[\w-]+"|\d+)$/gm, "console.log($1 === $2);");
  const args = ["--input-type=module", "-e", `${checked}console.log(best.effort);`];
  const { stdout } = spawnSync(process.execPath, args, { cwd: inRepo(""), encoding: "utf8" });
  expect(stdout).toBe("true\ntrue\n23\n");
});
