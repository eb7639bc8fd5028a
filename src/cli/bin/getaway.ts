#!/usr/bin/env node
import { runCommand } from "../exit.js";
import { mazeCommands } from "../maze/index.js";
import { officeCommands } from "../office/index.js";
import { type CommandTable, defineCommand, parseAndAct } from "../program.js";

const groups: Readonly<Record<string, CommandTable>> = {
  "Office:": officeCommands,
  "Maze:": mazeCommands,
  "Browser:": { web: () => import("../web.js") },
  "Contests:": { "export-problem": () => import("../export/export-problem.js") },
};

const program = defineCommand(
  "getaway",
  "Two escape problems: solve an office map exactly, or referee and judge maze agents.",
  "getaway solve case.txt",
  "getaway judge --mazes 100 -- escape2",
)
  .enablePositionalOptions()
  .helpCommand("help [command]", "Print the help of a command.");

const all = Object.entries(groups).flatMap(([group, table]) =>
  Object.entries(table).map(([name, load]) => ({ group, name, load })),
);
// Load only the command that is named. Help and unknown names need them all.
const named = all.filter(({ name }) => name === process.argv[2]);
await runCommand(program.name(), async () => {
  for (const { group, load } of named.length > 0 ? named : all) {
    program.addCommand((await load()).command.helpGroup(group));
  }
  await parseAndAct(program);
});
