import { resolve } from "node:path";
import { Argument } from "commander";
import { type Files, packageFiles, within, writeFolder } from "../../system/files/folders.js";
import { readText } from "../../system/files/read.js";
import { shellWords } from "../../agents/launch/recipe/recipe.js";
import { packagePath } from "../../system/package.js";
import { defineCommand } from "../program.js";
import { print } from "../terminal.js";

export const command = defineCommand(
  "new-agent",
  "Write a working agent to start from.",
  "getaway new-agent python my-agent",
)
  .addArgument(
    new Argument("<LANGUAGE>", "the agent's language").choices([
      "python",
      "c",
      "cpp",
      "java",
      "typescript",
    ]),
  )
  .argument("<DIR>", "a new or empty folder")
  .action((language: string, folder: string) => {
    const files = packageFiles(`templates/agents/${language}`);
    writeFolder(folder, language === "typescript" ? { ...files, ...compiled(files) } : files);
    const agent = shellWords([resolve(folder)]);
    print(`Wrote ${Object.keys(files).join(", ")}. Try:`);
    print(`  getaway check-agent -- ${agent}`);
    print(`  getaway judge --mazes 100 -- ${agent}`);
  });

/** Node 20 cannot run TypeScript, so that starter comes compiled, to work with nothing installed. */
function compiled(files: Files): Files {
  const script = readText(packagePath("dist/icpc/starter.mjs"));
  return within("build", { "agent.ts": files["agent.ts"], "agent.mjs": script });
}
