/** Reads what a rule needs and does from its before and after pictures. */
import { InputError, type Place } from "../../base/errors.js";
import type { Action, Need, Offset, Posture } from "../rules/action.js";
import { describeSymbol } from "./symbols.js";

/** One symbol of a picture, other than a space. */
interface Mark {
  readonly symbol: string;
  readonly line: number;
  readonly column: number;
}

/** A mark with its distance from the feet of the before picture. */
type Cell = Mark & Offset;

export type Diagram = Pick<Action, "from" | "to" | "move" | "conditions" | "smashes">;

const ARROW = "-->";
const BODY = "o|%";
const NEEDS: Readonly<Record<string, Need | undefined>> = {
  ".": "open",
  "#": "blocked",
  "=": "ladder",
  "!": "smashable",
};

export function parseDiagram(lines: readonly string[], firstLine: number): Diagram {
  const { left, right, arrow } = partAtArrow(lines, firstLine);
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
  return {
    from: was.posture,
    to: is.posture,
    move: { dx, dy },
    conditions: before.flatMap(({ symbol, dx, dy }) => {
      const need = NEEDS[symbol];
      return need ? [{ dx, dy, need }] : [];
    }),
    smashes: smashedCells(before, after),
  };
}

function between(from: Mark, to: Mark): Offset {
  return { dx: to.column - from.column, dy: to.line - from.line };
}

function partAtArrow(
  lines: readonly string[],
  firstLine: number,
): { left: Mark[]; right: Mark[]; arrow: number } {
  const row = lines.findIndex((line) => line.includes(ARROW));
  const marks = lines.flatMap((text, index) =>
    marksOf(index === row ? text.replace(ARROW, "   ") : text, firstLine + index),
  );
  if (row < 0) {
    const message = `no arrow "${ARROW}" between the pictures (an empty line ends a rule)`;
    throw new InputError("no-arrow", message, { line: firstLine, column: 1 });
  }
  const arrow = lines[row].indexOf(ARROW) + 1;
  return {
    left: marks.filter(({ column }) => column < arrow),
    right: marks.filter(({ column }) => column >= arrow),
    arrow,
  };
}

function marksOf(text: string, line: number): Mark[] {
  const stranger = text.search(/[^ o|%.#=!_x]/);
  if (stranger >= 0) {
    const message = `${describeSymbol(text, stranger)}; a rule holds one "${ARROW}", spaces and o | % . # = ! _ x`;
    throw new InputError("unknown-symbol", message, { line, column: stranger + 1 });
  }
  return [...text.matchAll(/\S/g)].map((hit) => ({ symbol: hit[0], line, column: hit.index + 1 }));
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
  if (feet && head?.column === feet.column && head.line === feet.line - 1) {
    return { anchor, feet, posture: "standing" };
  }
  const message = `no escapee in the ${name} picture: draw "o" directly above "|", or "%"`;
  throw new InputError("no-escapee", message, head ?? feet ?? corner);
}

/** A `!` is smashed if the after picture shows `_` there, or the escapee. */
function smashedCells(before: readonly Cell[], after: readonly Cell[]): Offset[] {
  const early = before.find(({ symbol }) => symbol === "_");
  if (early) throw new InputError("bad-smash", '"_" belongs in the after picture', early);
  const symbols = new Map(before.map(({ dx, dy, symbol }) => [`${dx},${dy}`, symbol]));
  return after.flatMap((cell) => {
    const { dx, dy, symbol } = cell;
    if (symbol !== "_" && !BODY.includes(symbol)) return [];
    const old = symbols.get(`${dx},${dy}`) ?? " ";
    if (old === "!") return [{ dx, dy }];
    if (symbol === "_") {
      throw new InputError("bad-smash", '"_" where the before picture has no "!"', cell);
    }
    if (`.=${BODY}`.includes(old)) return [];
    const message = "the escapee moves into a cell that the before picture must show as . = or !";
    throw new InputError("bad-move", message, cell);
  });
}
