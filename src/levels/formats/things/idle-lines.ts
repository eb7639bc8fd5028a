/** Finds the lines of a rules file that do nothing in any of some levels, as after a typing slip. */
import { quote } from "../../../base/text.js";
import { nearest } from "../../../base/nearest.js";
import type { Game, KeyCondition, MatchLine } from "../../rules/game.js";
import type { LevelPaths } from "../level/places.js";
import { decidingLine, meets } from "./meaning.js";
import { fitsPathEnd, fitsPattern } from "./patterns.js";
import type { Thing } from "./thing.js";

/** Bounds on the names that are kept to suggest. */
const MOST_NAMES = 2000;
const LONGEST_NAME = 100;

class Names extends Set<string> {
  override add(name: string): this {
    return this.size < MOST_NAMES && name.length <= LONGEST_NAME ? super.add(name) : this;
  }
}

export class IdleLines {
  /** The lines that fit something, each with a line that decided in its place. */
  private readonly fitting = new Map<number, number>();
  private readonly deciding = new Set<number>();
  private readonly metNames = new Set<string>();
  private readonly metConditions = new Set<KeyCondition>();
  private readonly seen = { things: new Names(), traits: new Names(), levels: new Names() };
  private readonly values = new Map<string, Names>();

  constructor(private readonly game: Game) {}

  seeLevel(paths: LevelPaths): void {
    for (const path of paths) {
      this.seen.levels.add(path.at(-1) ?? "");
      for (const { line, pattern } of this.game.places) {
        if (fitsPathEnd(pattern, path)) this.deciding.add(line);
      }
    }
  }

  seeThing(thing: Thing): void {
    const { tiles, matches, ignored } = this.game;
    const decider = decidingLine(this.game, thing)?.line;
    if (decider !== undefined) this.deciding.add(decider);
    const named = tiles.get(thing.name);
    if (named) this.metNames.add(thing.name);
    else this.seen.things.add(thing.name);
    const matched = matches.filter(({ conditions }) => {
      const met = conditions.filter((it) => meets(thing, it));
      for (const condition of met) this.metConditions.add(condition);
      return met.length === conditions.length;
    });
    for (const { line } of named ? [named, ...matched] : matched) {
      if (decider !== undefined) this.fitting.set(line, decider);
    }
    for (const { name } of thing.traits) {
      this.seen.traits.add(name);
      for (const it of ignored) if (fitsPattern(it.pattern, name)) this.deciding.add(it.line);
    }
    for (const [key, values] of thing.keys) {
      const known = this.values.get(key) ?? new Names();
      for (const value of values) known.add(value);
      if (this.values.size < MOST_NAMES) this.values.set(key, known);
    }
  }

  /** In the order of the file. */
  notes(): string[] {
    const { tiles, matches, places, ignored } = this.game;
    const notes = new Map<number, string>();
    const add = (line: number, what: string, hint: string): void => {
      if (hint !== "" || !notes.has(line)) notes.set(line, `${what} matches nothing${hint}`);
    };
    const isIdle = (line: number): boolean => !this.deciding.has(line) && !this.fitting.has(line);
    for (const [name, { line }] of tiles) {
      if (this.metNames.has(name)) continue;
      const hint = [...name].length > 1 ? hintFor(name, this.seen.things) : "";
      if (isIdle(line) || hint !== "") add(line, quote(name), hint);
    }
    for (const match of matches) {
      if (isIdle(match.line) && match.conditions.length > 0) add(match.line, ...this.slipIn(match));
    }
    for (const [list, seen] of [
      [places, this.seen.levels],
      [ignored, this.seen.traits],
    ] as const) {
      for (const { line, pattern } of list) {
        if (isIdle(line)) add(line, quote(pattern), hintFor(pattern, seen));
      }
    }
    const fallbacks = new Set(
      matches.filter((it) => it.conditions.length === 0).map((it) => it.line),
    );
    for (const [line, decider] of this.fitting) {
      if (this.deciding.has(line) || fallbacks.has(line)) continue;
      notes.set(line, `all that it matches is decided by a later line, such as line ${decider}`);
    }
    return [...notes].sort(([a], [b]) => a - b).map(([line, text]) => `line ${line}: ${text}`);
  }

  /** The condition that nothing meets, or else all of them, and a hint. */
  private slipIn({ conditions }: MatchLine): [what: string, hint: string] {
    const written = ({ key, pattern }: KeyCondition): string => `${key}=${pattern}`;
    const unmet = conditions.find((it) => !this.metConditions.has(it));
    if (!unmet) return [quote(conditions.map(written).join(" ")), ", though each part does"];
    const values = this.values.get(unmet.key);
    const hint = values ? hintFor(unmet.pattern, values) : hintFor(unmet.key, this.values.keys());
    return [quote(written(unmet)), hint];
  }
}

function hintFor(name: string, names: Iterable<string>): string {
  const candidates = [...names].filter((it) => it.length <= LONGEST_NAME);
  const near = candidates.length > 0 && nearest(name.slice(0, LONGEST_NAME), candidates);
  return near ? `; the nearest name is ${quote(near)}` : "";
}
