/** A level from the middle of a game: after some actions, and without others. */
import { InputError, misuse } from "../base/errors.js";
import { quote } from "../base/text.js";
import type { Action } from "./rules/action.js";
import { isInside, PUZZLE_SETTING } from "./rules/map.js";
import { mapFrom, pastWith, type Puzzle } from "./rules/puzzle.js";
import { type Replay, replayNames } from "./rules/replay.js";
import type { Hints } from "./search/hints.js";
import { refusalOf, type Restricted, suggestion } from "./verify/refusal.js";

export interface Midgame {
  /** The names of the actions already made. A result is about the rest, and the whole must meet P. */
  readonly after?: readonly string[];
  /** Actions that the rest may not use. A name without its side stands for both. */
  readonly forbid?: readonly string[];
}

/** Replays names that must all be legal. The plan need not end the level. */
export function playLegal(
  puzzle: Puzzle,
  names: readonly string[],
): Replay & { readonly plan: readonly Action[] } {
  const plan: Action[] = [];
  const played = replayNames(puzzle.map, puzzle.actions, names, (action) => plan.push(action));
  if (played.steps === names.length) return { ...played, plan };
  const name = names[played.steps];
  const { why } = refusalOf(puzzle, played.state, name);
  const step = (puzzle.past?.steps ?? 0) + played.steps + 1;
  throw new InputError("illegal-step", `step ${step}, ${quote(name)}, ${why}`);
}

/** What is kept of a loaded level to answer the next question sooner. It is no part of the level, which is plain data. */
export interface Notes {
  /** Shared by all moments of one game. */
  readonly game: { readonly first: Puzzle; hints?: Hints };
  /** A plan that is proven the best from this moment. */
  best?: readonly Action[];
}

export const notesByLevel = new WeakMap<Puzzle, Notes>();

/** Marks a level as one that will be asked about again. */
export function played(level: Puzzle): Puzzle {
  if (!notesByLevel.has(level)) notesByLevel.set(level, { game: { first: level } });
  return level;
}

/** What is left of a level after these actions. */
export function playOn(puzzle: Puzzle, names: readonly string[]): Puzzle {
  if (names.length === 0) return puzzle;
  const { state, plan } = playLegal(puzzle, names);
  const rest = { ...puzzle, map: mapFrom(puzzle.map, state), past: pastWith(puzzle, plan) };
  const { game, best } = notesByLevel.get(puzzle) ?? {};
  const follows = names.every((name, step) => name === best?.at(step)?.name);
  if (game) notesByLevel.set(rest, { game, best: follows ? best?.slice(names.length) : undefined });
  return rest;
}

/** What users may call an action: its name or its rule's, with its side or without. */
function namesOf({ name, family }: Action): string[] {
  const side = / (Left|Right)(?= |$)(?!.* (Left|Right)( |$))/;
  const families = family === undefined ? [] : [family, family + (side.exec(name)?.[0] ?? "")];
  return [name, name.replace(side, ""), ...families];
}

/** The actions that none of the names stands for. A name that stands for no action is an error. */
export function without(actions: readonly Action[], names: readonly string[]): readonly Action[] {
  if (names.length === 0) return actions;
  const known = actions.flatMap(namesOf);
  const stranger = names.find((name) => !known.includes(name));
  if (stranger === undefined) {
    return actions.filter((action) => !namesOf(action).some((name) => names.includes(name)));
  }
  const rules = new Set(actions.map((action) => action.family ?? namesOf(action)[1]));
  const help =
    suggestion(known, stranger) || `; there are ${[...rules].map((it) => quote(it)).join(", ")}`;
  throw new InputError("unknown-action", `no action is named ${quote(stranger)}${help}`);
}

/** Refuses a required action that is unknown, or that nothing may use. */
export function checkRequired(
  { actions, forbidden = [] }: Pick<Restricted, "actions" | "forbidden">,
  names: readonly string[],
): void {
  without([...actions, ...forbidden], names);
  const allowed = new Set(actions.flatMap(namesOf));
  const barred = names.find((name) => !allowed.has(name));
  if (barred !== undefined) misuse(`${quote(barred)} cannot be both required and forbidden`);
}

export function forbidding(puzzle: Restricted, names: readonly string[]): Restricted {
  if (names.length === 0) return puzzle;
  const actions = without(puzzle.actions, names);
  const kept = new Set(actions);
  const dropped = puzzle.actions.filter((action) => !kept.has(action));
  return { ...puzzle, actions, forbidden: [...(puzzle.forbidden ?? []), ...dropped] };
}

/** What is forbidden binds only the rest. */
export function fromMidgame(puzzle: Puzzle, { after = [], forbid = [] }: Midgame): Puzzle {
  return forbidding(playOn(puzzle, after), forbid);
}

const FINISHED = {
  width: 1,
  height: 1,
  cells: new Uint8Array(1),
  start: { x: 0, y: 0 },
  setting: { ...PUZZLE_SETTING, posture: "crouching", endsWithLastCoin: true },
} as const;

/** A search starts inside the map. A hero who has left it gets a map that is finished at its start. */
export function searchable(puzzle: Puzzle): Puzzle {
  return isInside(puzzle.map, puzzle.map.start) ? puzzle : { ...puzzle, map: FINISHED };
}
