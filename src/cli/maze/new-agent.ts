import { resolve } from "node:path";
import { Argument } from "commander";
import { printable } from "../../base/text.js";
import { packageFiles, writeFolder } from "../../node/folders.js";
import { defineCommand } from "../program.js";
import { print } from "../terminal.js";

export const command = defineCommand(
  "new-agent",
  "Write a working agent to start from.",
  "getaway new-agent python my-agent",
)
  .addArgument(new Argument("<LANGUAGE>", "its language").choices(["python", "c", "typescript"]))
  .argument("<DIR>", "a new or empty folder")
  .action((language: string, folder: string) => {
    const files = packageFiles(`templates/agents/${language}`);
    writeFolder(folder, files);
    const run = printable(shellWord(resolve(folder, "run")));
    print(`Wrote ${Object.keys(files).join(", ")}. Try:`);
    if (language === "typescript") print(`  npm install --prefix ${printable(shellWord(folder))}`);
    print(`  getaway check-agent -- ${run}`);
    print(`  getaway judge --mazes 100 -- ${run}`);
  });

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
