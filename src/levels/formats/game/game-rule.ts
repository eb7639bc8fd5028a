/** A rule: pictures or jumps with `or` between them, and conditions on the hero's cell. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Action, Condition } from "../../rules/action.js";
import { type Diagram, parseDiagram } from "../diagram.js";
import { bothSides, type Rule } from "../rules-file.js";
import { type SourceLine, startOf } from "../symbols.js";
import { type Entry, entryOf, faultIn, needIn, oneOf, unquoted } from "./entry.js";
import type { Header } from "./header.js";
import { type JumpEnd, jumpEnds, MOST_HEIGHT, MOST_REACH } from "./jump.js";

const MOST_PARTS = 32;

/** One of the ways that a rule gives, between its lines of `or`. */
interface Part {
  readonly line: number;
  readonly picture: SourceLine[];
  readonly entries: Partial<Record<"in" | "on" | "jump" | "needs", Entry>>;
}

export function actionsOfRule(rule: Rule, header: Header): Action[] {
  const parts = partsOf(rule);
  const isJump = parts.some(({ entries }) => entries.jump);
  return isJump ? jumpActions(rule, parts, header) : drawnActions(rule, parts, header);
}

function partsOf({ body, bodyLine }: Rule): Part[] {
  let part: Part = { line: bodyLine, picture: [], entries: {} };
  const parts = [part];
  for (const source of body) {
    const entry = entryOf(source);
    if (source.text.trim() === "or") {
      parts.push((part = { line: source.line + 1, picture: [], entries: {} }));
      if (parts.length <= MOST_PARTS) continue;
      const message = `a rule may have at most ${MOST_PARTS} pictures`;
      throw new InputError("too-large", message, startOf(source));
    } else if (entry) {
      const key = oneOf(entry, [entry.key, ...entry.names].join(" "), [
        "in",
        "on",
        "jump",
        "needs",
      ]);
      if (part.entries[key]) throw faultIn(entry, `a second "${key}:" needs a line "or" above it`);
      part.entries[key] = entry;
    } else part.picture.push(source);
  }
  return parts;
}

/** What `in:` asks of the feet's cell, and `on:` of the one below. */
function footing({ entries }: Part, { kinds }: Header): Condition[] {
  return [entries.in, entries.on].flatMap((entry, dy) =>
    entry ? [{ dx: 0, dy, need: needIn(entry, kinds) }] : [],
  );
}

function abilityIn({ entries: { needs } }: Part): Pick<Action, "needs"> {
  if (needs?.value === "")
    throw faultIn(needs, 'expected the name of an item, as in "needs: boots"');
  return needs ? { needs: unquoted(needs.value) } : {};
}

function drawnActions(rule: Rule, parts: readonly Part[], header: Header): Action[] {
  const diagrams = parts.map((part) => diagramOf(part, header));
  const odd = diagrams.findIndex((diagram) => effectOf(diagram) !== effectOf(diagrams[0]));
  if (odd >= 0) {
    const message =
      `the pictures of ${quote(rule.name)} must all have the same postures, move and smashes; ` +
      "give this one a rule of its own";
    throw new InputError("two-effects", message, { line: parts[odd].line, column: 1 });
  }
  const { name, effort, chance } = rule;
  const pictures = diagrams.map((diagram, at) => ({
    name,
    effort,
    chance,
    ...diagram,
    ...abilityIn(parts[at]),
  }));
  return rule.mirror ? bothSides(pictures) : pictures;
}

function effectOf({ from, to, move, smashes }: Diagram): string {
  return JSON.stringify([from, to, move, smashes]);
}

function diagramOf(part: Part, header: Header): Diagram {
  const own = footing(part, header);
  const diagram = parseDiagram(part.picture, part.line, {
    legend: header.legend,
    inside: own.find(({ dy }) => dy === 0)?.need,
  });
  const { on } = part.entries;
  if (on && diagram.conditions.some(({ dx, dy }) => dx === 0 && dy === 1)) {
    throw faultIn(on, 'the picture shows the cell below the feet too; keep that or "on:"');
  }
  return { ...diagram, conditions: [...own, ...diagram.conditions] };
}

function jumpActions(rule: Rule, parts: readonly Part[], header: Header): Action[] {
  const { name: family, effort, chance } = rule;
  const shared = { family, effort, chance, from: header.posture, to: header.posture, smashes: [] };
  const byName = new Map<string, Action[]>();
  for (const part of parts) {
    const own = footing(part, header);
    const takeOff = own.length > 0 ? own : [{ dx: 0, dy: 1, need: "blocked" }];
    for (const { move, ways } of endsOf(part, header)) {
      const up = move.dy < 0 ? ` ${-move.dy} up` : "";
      const name = `${family}${up}${move.dx > 0 ? ` ${move.dx}` : ""}`;
      const more = ways.map((way) => ({
        name,
        ...shared,
        move,
        conditions: [...takeOff, ...way],
        ...abilityIn(part),
      }));
      byName.set(name, [...(byName.get(name) ?? []), ...more]);
    }
  }
  return [...byName.values()].flatMap((pictures) => {
    if (pictures[0].move.dx === 0) return pictures;
    return bothSides(pictures).slice(0, rule.mirror ? undefined : pictures.length);
  });
}

function endsOf({ line, picture, entries: { jump } }: Part, { posture }: Header): JumpEnd[] {
  if (!jump || picture.length > 0) {
    const place = picture.length > 0 ? startOf(picture[0]) : { line, column: 1 };
    const message = 'a rule with "jump:" has one in each part, and no picture';
    throw new InputError("bad-jump", message, place);
  }
  const [height, reach] =
    /^(\d+(?:\.\d+)?)\s*high\s*,\s*(\d*\.?\d+)\s*far$/i.exec(jump.value)?.slice(1) ?? [];
  if (Number(height) >= 1 && Number(height) <= MOST_HEIGHT && Number(reach) <= MOST_REACH) {
    return jumpEnds(Number(height), Number(reach), posture);
  }
  const message = `expected a line like "jump: 4 high, 8 far", from 1 to ${MOST_HEIGHT} high and at most ${MOST_REACH} far`;
  throw new InputError("bad-jump", message, startOf(jump.source));
}
