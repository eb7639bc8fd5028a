/** Reads what a rule needs and does from its before and after pictures. */
import { InputError, type Place } from "../../base/errors.js";
import type { Action, Condition, Need, Offset, Posture } from "../rules/action.js";
import { describeSymbol, type SourceLine } from "./symbols.js";

/** One symbol of a picture, other than a space. */
interface Mark {
  readonly symbol: string;
  /** In the picture, which may have comment lines between its rows. */
  readonly row: number;
  readonly line: number;
  readonly column: number;
}

/** Gives the marks one at a time, for a picture may have a million. */
type Picture = () => Iterable<Mark>;

/** A cell of the after picture, and what the before picture shows there. */
interface Change {
  readonly cell: Mark;
  readonly old: string;
}

export type Diagram = Pick<Action, "from" | "to" | "move" | "conditions" | "smashes">;

const ARROW = "-->";
const BODY = "o|%";
const OTHER_SYMBOLS = `${BODY}_x`;

/** What the symbols of a before picture ask of their cells. */
export interface Legend {
  readonly needs: ReadonlyMap<string, Need>;
  /** The symbols of cells that a body may move into. */
  readonly passable: readonly string[];
}

export const PUZZLE_LEGEND: Legend = {
  needs: new Map([
    [".", "open"],
    ["#", "blocked"],
    ["=", "ladder"],
    ["!", "smashable"],
  ]),
  passable: [".", "="],
};

/** Whether a character has a meaning in every picture, or would make its line a comment or a condition. */
export function isReserved(symbol: string): boolean {
  return PUZZLE_LEGEND.needs.has(symbol) || `${OTHER_SYMBOLS}/:`.includes(symbol);
}

export interface DiagramOptions {
  readonly legend: Legend;
  /** What the rule asks of the cell that the feet leave. */
  readonly inside?: Need;
}

/** `firstLine` is where the pictures begin, or would. */
export function parseDiagram(
  lines: readonly SourceLine[],
  firstLine: number,
  options: DiagramOptions,
): Diagram {
  const { legend } = options;
  const { left, right, arrow, symbolAt } = partAtArrow(lines, firstLine, legend);
  const was = readPicture(left, "before", { line: firstLine, column: 1 });
  const is = readPicture(right, "after", { line: firstLine, column: arrow + ARROW.length });
  // Where the feet of the before picture would stand in the after picture.
  const origin = {
    row: is.anchor.row + was.feet.row - was.anchor.row,
    column: is.anchor.column + was.feet.column - was.anchor.column,
  };
  const conditions: Condition[] = [];
  for (const mark of left()) {
    if (mark.symbol === "_")
      throw new InputError("bad-smash", '"_" belongs in the after picture', mark);
    const need = legend.needs.get(mark.symbol);
    const { dx, dy } = between(was.feet, mark);
    if (need) conditions.push({ dx, dy, need });
  }
  const smashes: Offset[] = [];
  for (const cell of right()) {
    const offset = between(origin, cell);
    const change = { cell, old: symbolAt(was.feet.row + offset.dy, was.feet.column + offset.dx) };
    if (isSmash(change, legend)) smashes.push(offset);
    else if (isFalseChange(change, options)) throw falseChange(change);
  }
  return { from: was.posture, to: is.posture, move: between(origin, is.feet), conditions, smashes };
}

function between(from: Pick<Mark, "row" | "column">, to: Mark): Offset {
  return { dx: to.column - from.column, dy: to.row - from.row };
}

/** `symbolAt` looks into the before picture. */
function partAtArrow(
  lines: readonly SourceLine[],
  firstLine: number,
  legend: Legend,
): {
  left: Picture;
  right: Picture;
  arrow: number;
  symbolAt: (row: number, column: number) => string;
} {
  const arrowRow = lines.findIndex(({ text }) => text.includes(ARROW));
  const rows = lines.map(({ text }, row) => (row === arrowRow ? text.replace(ARROW, "   ") : text));
  rows.forEach((text, row) => checkSymbols(text, lines[row].line, legend));
  if (arrowRow < 0) {
    const message = `no arrow "${ARROW}" between the pictures (an empty line ends a rule)`;
    throw new InputError("no-arrow", message, { line: firstLine, column: 1 });
  }
  const arrow = lines[arrowRow].text.indexOf(ARROW) + 1;
  function* marks(from: number, to: number): Generator<Mark> {
    for (const [row, text] of rows.entries()) {
      for (let column = from; column < to && column <= text.length; column++) {
        const symbol = text[column - 1];
        if (symbol !== " ") yield { symbol, row, line: lines[row].line, column };
      }
    }
  }
  return {
    left: () => marks(1, arrow),
    right: () => marks(arrow, Infinity),
    arrow,
    symbolAt: (row, column) =>
      (column < arrow && row in rows && rows[row].charAt(column - 1)) || " ",
  };
}

function checkSymbols(text: string, line: number, { needs }: Legend): void {
  for (let index = 0; index < text.length; index++) {
    const symbol = text[index];
    if (symbol === " " || needs.has(symbol) || OTHER_SYMBOLS.includes(symbol)) continue;
    const known = [...BODY, ...needs.keys(), "_", "x"].join(" ");
    const message = `${describeSymbol(text, index)}; a rule holds one "${ARROW}", spaces and ${known}`;
    throw new InputError("unknown-symbol", message, { line, column: index + 1 });
  }
}

function readPicture(
  picture: Picture,
  name: "before" | "after",
  corner: Place,
): { anchor: Mark; feet: Mark; posture: Posture } {
  const marks: Mark[] = [];
  for (const mark of picture())
    if (mark.symbol === "x" || BODY.includes(mark.symbol)) marks.push(mark);
  const only = (symbols: string, code: string, what: string): Mark | undefined => {
    const [first, second] = marks.filter(({ symbol }) => symbols.includes(symbol));
    if (second) throw new InputError(code, `two ${what} in the ${name} picture`, second);
    return first;
  };
  const anchor = only("x", "two-anchors", 'fixed points "x"');
  const head = only("o%", "two-escapees", "escapees");
  const feet = only("|%", "two-escapees", "escapees");
  if (!anchor) {
    throw new InputError("no-anchor", `no "x" marks a fixed point in the ${name} picture`, corner);
  }
  if (feet?.symbol === "%") return { anchor, feet, posture: "crouching" };
  if (feet && head?.column === feet.column && head.row === feet.row - 1) {
    return { anchor, feet, posture: "standing" };
  }
  const message = `no escapee in the ${name} picture: draw "o" directly above "|", or "%"`;
  throw new InputError("no-escapee", message, head ?? feet ?? corner);
}

/** A `!` is smashed if the after picture shows `_` there, `.`, or the escapee. */
function isSmash({ cell, old }: Change, { passable }: Legend): boolean {
  if (cell.symbol === ".") return old === "!";
  if (cell.symbol !== "_" && !BODY.includes(cell.symbol)) return false;
  if (old === "!") return true;
  if (cell.symbol === "_") {
    throw new InputError("bad-smash", '"_" where the before picture has no "!"', cell);
  }
  if (passable.includes(old) || BODY.includes(old)) return false;
  const message = `the escapee moves into a cell that the before picture must show as ${passable.join(" ")} or !`;
  throw new InputError("bad-move", message, cell);
}

function isFalseChange({ cell, old }: Change, { legend, inside }: DiagramOptions): boolean {
  const need = legend.needs.get(cell.symbol);
  if (need === undefined || cell.symbol === old) return false;
  // A cell that the body leaves may be drawn as what it is known to be.
  return !BODY.includes(old) || (need !== "open" && (old === "o" || need !== inside));
}

function falseChange({ cell, old }: Change): InputError {
  const was = old === " " ? "a blank" : `"${old}"`;
  const message =
    `a rule cannot turn ${was} into "${cell.symbol}"; its only change to a cell is ` +
    'to smash a "!", which the after picture shows as "_"';
  return new InputError("bad-change", message, cell);
}
