import { InputError } from "../../base/errors.js";
import { type CaseText, splitCase, type TextOptions } from "./case-text.js";
import { parseLeastChance } from "../rules/chance.js";
import type { LevelMap } from "../rules/map.js";
import { makeRows, MAP_SYMBOLS } from "./map-rows.js";

/** The text of a case or of a bare map, an array of rows, or an array of arrays of cells. */
export type CaseInput = string | readonly (string | readonly string[])[];

export interface CaseOptions {
  /** The least chance, a whole percentage. It wins over the one in the text. */
  readonly chance?: number;
  /** Fill short rows with empty cells. */
  readonly pad?: boolean;
  /** One character that ends a row, as a line break does. */
  readonly delimiter?: string;
}

export interface Case {
  readonly map: LevelMap;
  readonly chance: number;
  /** The rows as they were written, if they are in a game's own tiles. */
  readonly rows?: readonly string[];
  /** Readings of the input that its author may not expect. */
  readonly notes: readonly string[];
}

/** The rows of a case, of which there is at least one. */
export function caseTextOf(
  input: CaseInput,
  { pad = false, delimiter }: CaseOptions,
  areTiles?: TextOptions["areTiles"],
): CaseText {
  const text =
    typeof input === "string" ? splitCase(input, { pad, delimiter, areTiles }) : fromArray(input);
  if (text.rows.length === 0) {
    const where = text.chance === undefined ? ": the input is empty" : " below the least chance";
    throw new InputError("no-map", `there is no map${where}`);
  }
  return text;
}

/** P from the options, or else from the text, or else the default. */
export function chanceFor(text: CaseText, options: CaseOptions, byDefault?: number): number {
  if (options.chance !== undefined) return parseLeastChance(options.chance);
  const chance = text.chance ?? byDefault;
  if (chance === undefined) throw noChance(text.rows);
  return chance;
}

function noChance(rows: readonly string[]): InputError {
  const isForeign = [...rows[rows.length - 1]].some((symbol) => !MAP_SYMBOLS.includes(symbol));
  const ifForeign = "; a level of another game needs --rules, which `getaway init FOLDER` begins";
  const hint =
    rows.length === 1 ? "; rows on one line need --delimiter" : isForeign ? ifForeign : "";
  return new InputError(
    "no-chance",
    "no least chance: put a whole percentage from 0 to 100 alone on a line above the map, " +
      `or give it with -p ("chance" in JSON and in the library)${hint}`,
  );
}

/** The input may come from JSON or from plain JavaScript, so its type is checked here. */
function fromArray(input: unknown): CaseText {
  if (!Array.isArray(input)) {
    throw new InputError("bad-map", "a map must be a string or an array of rows");
  }
  const isCell = (cell: unknown): boolean => typeof cell === "string" && [...cell].length === 1;
  const rows = Array.from(input, (row: unknown, index) => {
    if (typeof row === "string") return row;
    if (Array.isArray(row) && Array.from(row).every(isCell)) return row.join("");
    const message = "a row must be a string or an array of single characters";
    throw new InputError("bad-map", message, { line: index + 1 });
  });
  return { chance: undefined, rows, firstLine: 1, indent: 0, notes: [] };
}

export function makeCase({ map, chance }: Pick<Case, "map" | "chance">): string {
  return `${chance}\n${makeRows(map).join("\n")}\n`;
}
