/** The one place that gives a thing its meaning. */
import { EMPTY, PUZZLE_SYMBOLS } from "../../rules/cell-kinds.js";
import {
  type Declared,
  type Game,
  type KeyCondition,
  type Meaning,
  meaningNamed,
} from "../../rules/game.js";
import { fitsValue } from "./patterns.js";
import { characterThing, type Thing } from "./thing.js";

export function meaningOf(game: Game, thing: Thing): Meaning | undefined {
  return decidingLine(game, thing)?.meaning ?? impliedMeaning(game, thing);
}

/** The last line that fits a thing. `match *` gives way to a name that is itself a meaning. */
export function decidingLine(game: Game, thing: Thing): Declared | undefined {
  const isImplied = impliedMeaning(game, thing) !== undefined;
  const named = game.tiles.get(thing.name);
  const matched = game.matches.findLast(({ conditions }) =>
    conditions.length === 0 ? !isImplied : conditions.every((it) => meets(thing, it)),
  );
  return named && named.line > (matched?.line ?? 0) ? named : matched;
}

/** `KEY=""` is also met by a thing that lacks the key. */
export function meets({ keys }: Thing, condition: KeyCondition): boolean {
  const values = keys.get(condition.key) ?? [];
  if (values.length === 0) return condition.pattern === "";
  return values.some((value) => fitsValue(condition, value));
}

function impliedMeaning(game: Game, { sort, name }: Thing): Meaning | undefined {
  return sort === "character" ? puzzleSymbols(game).get(name) : meaningNamed(game.kinds, name);
}

/** What the puzzle's own characters mean, where no line says otherwise. */
export function puzzleSymbols({ posture }: Game): Map<string, Meaning> {
  const symbols = new Map<string, Meaning>([...PUZZLE_SYMBOLS].map((it, kind) => [it, kind]));
  symbols.set("o", EMPTY).set("|", "start");
  return posture === "crouching" ? symbols.set("%", "start") : symbols;
}

/** The characters that `tile` lines name, each with the meaning that it has in the end. */
export function declaredSymbols(game: Game): Map<string, Meaning> {
  return new Map(
    [...game.tiles]
      .filter(([name]) => [...name].length === 1)
      .map(([name, own]) => [name, (decidingLine(game, characterThing(name)) ?? own).meaning]),
  );
}
