import type { CommandTable } from "../program.js";

export const officeCommands: CommandTable = {};
