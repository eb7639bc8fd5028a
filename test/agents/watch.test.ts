import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launchAgent } from "../../src/agents/launch/launch.js";
import { scratch } from "../support/cli.js";

test.each([
  [["sh", "@/agent.py"], "agent.py", true],
  [["sh", "@/agent.py"], "helper.py", true],
  [["sh", "@/agent.py"], "log.txt", false],
  [["@/run"], "run", true],
  [["@/run"], "agent.py", true],
  [["@/run", "@/log.txt"], "log.txt", false],
])("%j, after %s is written, has changed: %s", async (words, file, changed) => {
  const folder = scratch({ "agent.py": "", run: "#!/bin/sh\n", "log.txt": "" });
  const agent = await launchAgent(words.map((word) => word.replace("@", folder)));
  expect(agent.hasChanged()).toBe(false);
  writeFileSync(join(folder, file), "#!/bin/sh\n# new\n");
  expect(agent.hasChanged()).toBe(changed);
  expect((await agent.prepareAgain()).hasChanged()).toBe(false);
});
