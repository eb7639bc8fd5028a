import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { binPath, inRepo, scratch } from "../support/cli.js";
import { read } from "./support.js";

const PAGES = ["office.md", "rules.md", "check-levels.md", "agents.md"];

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
    // The formatter strips the spaces at the ends of a page's lines.
    expect(String(stdout).replace(/ +$/gm, ""), command).toBe(shown);
  }
  // The page's picture is the one that its commands draw.
  if (page !== "check-levels.md") return;
  expect(readFileSync(join(cwd, "well.svg"), "utf8")).toBe(read("docs/images/well.svg"));
});
