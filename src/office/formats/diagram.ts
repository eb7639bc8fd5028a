/** Reads what a rule needs and does from its before and after pictures. */
import { InputError, type Place } from "../../base/errors.js";
import type { Action, Need, Offset, Posture } from "../rules/action.js";
import { describeSymbol, type SourceLine } from "./symbols.js";

/** One symbol of a picture, other than a space. */
interface Mark {
  readonly symbol: string;
  /** In the picture, which may have comment lines between its rows. */
  readonly row: number;
  readonly line: number;
  readonly column: number;
}

/** A mark with its distance from the feet of the before picture. */
type Cell = Mark & Offset;

/** A cell of the after picture, and what the before picture shows there. */
interface Change {
  readonly cell: Cell;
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
  /** Called for the first cell at which the after picture shows a change that no rule can make. */
  readonly onFalseChange: (error: InputError) => void;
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
  const { left, right, arrow } = partAtArrow(lines, firstLine, legend);
  const was = readPicture(left, "before", { line: firstLine, column: 1 });
  const is = readPicture(right, "after", { line: firstLine, column: arrow + ARROW.length });
  const anchor = between(was.feet, was.anchor);
  const placed = (mark: Mark, ownAnchor: Mark): Cell => {
    const { dx, dy } = between(ownAnchor, mark);
    return { ...mark, dx: dx + anchor.dx, dy: dy + anchor.dy };
  };
  const before = left.map((mark) => placed(mark, was.anchor));
  const after = right.map((mark) => placed(mark, is.anchor));
  const { dx, dy } = placed(is.feet, is.anchor);
  const symbols = new Map(before.map(({ dx, dy, symbol }) => [`${dx},${dy}`, symbol]));
  const changes = after.map((cell) => ({ cell, old: symbols.get(`${cell.dx},${cell.dy}`) ?? " " }));
  const early = before.find(({ symbol }) => symbol === "_");
  if (early) throw new InputError("bad-smash", '"_" belongs in the after picture', early);
  const smashes = smashedCells(changes, legend);
  const change = changes.find((it) => isFalseChange(it, options));
  if (change) options.onFalseChange(falseChange(change));
  return {
    from: was.posture,
    to: is.posture,
    move: { dx, dy },
    conditions: before.flatMap(({ symbol, dx, dy }) => {
      const need = legend.needs.get(symbol);
      return need ? [{ dx, dy, need }] : [];
    }),
    smashes,
  };
}

function between(from: Mark, to: Mark): Offset {
  return { dx: to.column - from.column, dy: to.row - from.row };
}

function partAtArrow(
  lines: readonly SourceLine[],
  firstLine: number,
  legend: Legend,
): { left: Mark[]; right: Mark[]; arrow: number } {
  const row = lines.findIndex(({ text }) => text.includes(ARROW));
  const marks = lines.flatMap(({ text, line }, index) =>
    marksOf({ text: index === row ? text.replace(ARROW, "   ") : text, line }, index, legend),
  );
  if (row < 0) {
    const message = `no arrow "${ARROW}" between the pictures (an empty line ends a rule)`;
    throw new InputError("no-arrow", message, { line: firstLine, column: 1 });
  }
  const arrow = lines[row].text.indexOf(ARROW) + 1;
  return {
    left: marks.filter(({ column }) => column < arrow),
    right: marks.filter(({ column }) => column >= arrow),
    arrow,
  };
}

function marksOf({ text, line }: SourceLine, row: number, { needs }: Legend): Mark[] {
  return Array.from(text.matchAll(/[^ ]/g), ({ 0: symbol, index }) => {
    const place = { line, column: index + 1 };
    if (needs.has(symbol) || OTHER_SYMBOLS.includes(symbol)) return { symbol, row, ...place };
    const known = [...BODY, ...needs.keys(), "_", "x"].join(" ");
    const message = `${describeSymbol(text, index)}; a rule holds one "${ARROW}", spaces and ${known}`;
    throw new InputError("unknown-symbol", message, place);
  });
}

function readPicture(
  marks: readonly Mark[],
  name: "before" | "after",
  corner: Place,
): { anchor: Mark; feet: Mark; posture: Posture } {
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

/** A `!` is smashed if the after picture shows `_` there, or the escapee. */
function smashedCells(changes: readonly Change[], { passable }: Legend): Offset[] {
  return changes.flatMap(({ cell, old }) => {
    const { dx, dy, symbol } = cell;
    if (symbol !== "_" && !BODY.includes(symbol)) return [];
    if (old === "!") return [{ dx, dy }];
    if (symbol === "_") {
      throw new InputError("bad-smash", '"_" where the before picture has no "!"', cell);
    }
    if (passable.includes(old) || BODY.includes(old)) return [];
    const message = `the escapee moves into a cell that the before picture must show as ${passable.join(" ")} or !`;
    throw new InputError("bad-move", message, cell);
  });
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
