/** Mutation testing: the wrong solvers that one slip in the rules, or in the search, would make. */
import { pick, type Random, shuffled } from "../../base/random.js";
import type { Action, Condition, Offset, Posture } from "../rules/action.js";
import { EMPTY, kindMeets, SOLID } from "../rules/cell-kinds.js";
import type { Forgotten } from "./plain-search.js";
import type { Tiles } from "./tiles.js";

/** A step that a map is drawn around. `pin` limits the kinds of one cell beside it. */
export interface Focus {
  readonly action: Action;
  readonly pin?: Offset & { readonly kinds: readonly number[] };
}

export interface Mutant {
  /** The action that it has wrong, and what it has instead: nothing, if it refuses a legal step. */
  readonly swap?: readonly [right: Action, wrong?: Action];
  readonly forgotten?: Forgotten;
  /** A step at which it and a right solver part. */
  readonly focus?: Focus;
  /** Whether it is worth a long search for a case. */
  readonly isLikely?: boolean;
}

const FORGETFUL: readonly Mutant[] = (["chance", "smashed", "posture"] as const).map(
  (forgotten) => ({ forgotten, isLikely: true }),
);

/** The actions as a mutant has them. */
export function actionsOf({ swap }: Mutant, actions: readonly Action[]): readonly Action[] {
  return swap ? actions.flatMap((it) => (it === swap[0] ? (swap[1] ?? []) : it)) : actions;
}

/** All mutants in a random order, but the likelier slips first. */
export function drawMutants(tiles: Tiles, random: Random): Mutant[] {
  const { actions } = tiles.game;
  const likely = actions
    .flatMap((it) => [...wrongChances(it), ...laxNeeds(it, tiles)])
    .map((mutant) => ({ ...mutant, isLikely: true }));
  // The two sides of a rule are usually one piece of code, so one side of each comes first.
  const side = pick(random, [" Left", " Right"]);
  const others = (isLate: boolean): Mutant[] =>
    actions
      .filter(({ name }) => name.endsWith(side) === isLate)
      .flatMap((it) => [...strictNeeds(it, tiles), ...wrongEffects(it)]);
  return [[...likely, ...FORGETFUL], [...others(false), ...FORGETFUL], others(true)].flatMap(
    (tier) => shuffled(random, tier),
  );
}

/**
 * One percent less, and one more. A case that shows so small an error shows any larger one too. The
 * first also shows a wrong effort, for every best plan of its case holds the action.
 */
function wrongChances(action: Action): Mutant[] {
  return [action.chance - 1, action.chance + 1]
    .filter((chance) => chance <= 100)
    .map((chance) => ({ swap: [action, { ...action, chance }], focus: { action } }));
}

/** Each condition left out, at a cell that fails it. */
function laxNeeds(action: Action, tiles: Tiles): Mutant[] {
  return action.conditions.flatMap((condition) => {
    const failing = kindsThat(false, condition, tiles);
    if (failing.length === 0) return [];
    const elsewhere = ({ dx, dy }: Offset): boolean => dx !== condition.dx || dy !== condition.dy;
    const conditions = action.conditions.filter(elsewhere);
    const wrong = { ...action, conditions, smashes: action.smashes.filter(elsewhere) };
    const pin = { ...condition, kinds: failing };
    return [{ swap: [action, wrong], focus: { action: wrong, pin } }];
  });
}

/**
 * The action refused where it is legal: at a less usual kind of cell that meets a condition, such
 * as a ladder for an open cell, or for want of a floor or of headroom where it ends.
 */
function strictNeeds(action: Action, tiles: Tiles): Mutant[] {
  const unusual = action.conditions.flatMap((condition) => {
    const kinds = kindsThat(true, condition, tiles).slice(1);
    return kinds.length === 0 ? [] : [{ ...condition, kinds }];
  });
  const { dx, dy } = action.move;
  const unlisted = [
    { dx, dy: dy + 1, kinds: [EMPTY] },
    { dx, dy: dy - heightOf(action.to), kinds: [SOLID] },
  ].filter((pin) => {
    const isHero = pin.dx === 0 && pin.dy <= 0 && pin.dy > -heightOf(action.from);
    return !isHero && !action.conditions.some((it) => it.dx === pin.dx && it.dy === pin.dy);
  });
  return [...unusual, ...unlisted].map((pin) => ({ swap: [action], focus: { action, pin } }));
}

/** The action from the wrong posture, into the wrong posture, or without one of its smashes. */
function wrongEffects(action: Action): Mutant[] {
  const other = (posture: Posture): Posture => (posture === "standing" ? "crouching" : "standing");
  const early = { ...action, from: other(action.from) };
  const late = { ...action, to: other(action.to) };
  const weak = action.smashes.map((cell) => ({
    ...action,
    smashes: action.smashes.filter((it) => it !== cell),
  }));
  return [
    ...[early, late].map((wrong): Mutant => ({ swap: [action, wrong], focus: { action: wrong } })),
    ...weak.map((wrong): Mutant => ({ swap: [action, wrong], focus: { action } })),
  ];
}

function heightOf(posture: Posture): number {
  return posture === "standing" ? 2 : 1;
}

function kindsThat(meet: boolean, { need }: Condition, { kinds, game }: Tiles): number[] {
  return kinds.filter((kind) => kindMeets(game.kinds, kind, need) === meet);
}
