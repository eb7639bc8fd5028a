import { resolve } from "node:path";
import { Argument } from "commander";
import { printable } from "../../base/text.js";
import { type Files, packageFiles, within, writeFolder } from "../../node/files/folders.js";
import { readText } from "../../node/files/read.js";
import { packagePath } from "../../node/package.js";
import { defineCommand } from "../program.js";
import { print } from "../terminal.js";

export const command = defineCommand(
  "new-agent",
  "Write a working agent to start from.",
  "getaway new-agent python my-agent",
)
  .addArgument(
    new Argument("<LANGUAGE>", "the agent's language").choices(["python", "c", "typescript"]),
  )
  .argument("<DIR>", "a new or empty folder")
  .action((language: string, folder: string) => {
    const files = packageFiles(`templates/agents/${language}`);
    writeFolder(folder, language === "typescript" ? { ...files, ...compiled(files) } : files);
    const run = printable(shellWord(resolve(folder, "run")));
    print(`Wrote ${Object.keys(files).join(", ")}. Try:`);
    print(`  getaway check-agent -- ${run}`);
    print(`  getaway judge --mazes 100 -- ${run}`);
    if (language === "typescript")
      print("Before you change agent.ts, run npm install in its folder.");
  });

/** Node 20 cannot run TypeScript, so that starter comes compiled, to work with nothing installed. */
function compiled(files: Files): Files {
  const script = readText(packagePath("dist/icpc/starter.mjs"));
  return within("build", { "agent.ts": files["agent.ts"], "agent.mjs": script });
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
