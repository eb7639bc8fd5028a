import { runCommand } from "./exit.js";
import { type CommandTable, defineCommand, parseAndAct } from "./program.js";

/** Runs the `getaway` program, with these groups of commands. */
export function runGetaway(groups: Readonly<Record<string, CommandTable>>): Promise<void> {
  const program = defineCommand(
    "getaway",
    "Solve and check tile levels exactly, or referee and judge maze agents.",
    "getaway solve case.txt",
    "getaway check levels",
    "getaway judge --mazes 100 -- escape2",
  )
    .enablePositionalOptions()
    .helpCommand("help [command]", "Print the help of a command.");
  const all = Object.entries(groups).flatMap(([group, table]) =>
    Object.entries(table).map(([name, load]) => ({ group, name, load })),
  );
  // Load only the command that is named. Help and unknown names need them all.
  const named = all.filter(({ name }) => name === process.argv[2]);
  return runCommand(program.name(), async () => {
    for (const { group, load } of named.length > 0 ? named : all) {
      program.addCommand((await load()).command.helpGroup(group));
    }
    await parseAndAct(program);
  });
}
