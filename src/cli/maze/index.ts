import type { CommandTable } from "../program.js";

export const mazeCommands: CommandTable = {};
