/** Draws small cases, each of which a wrong solver of some kind gets wrong. */
import { InputError } from "../../base/errors.js";
import { pick, type Random, randomStream, shuffled } from "../../base/random.js";
import { chanceOf, meets } from "../rules/chance.js";
import type { Puzzle } from "../rules/puzzle.js";
import { Draft } from "./draft.js";
import { actionsOf, drawMutants, type Focus, type Mutant } from "./mutants.js";
import { chancesAround, type FrontierPoint, plainSearch } from "./plain-search.js";
import type { Tiles } from "./tiles.js";

export interface SmallCase extends Puzzle {
  /** The map as a solver gets it. */
  readonly rows: readonly string[];
  /** A right answer. Undefined for no hope. */
  readonly best: FrontierPoint | undefined;
}

/** A map, with its whole frontier. */
interface Drawn extends Pick<SmallCase, "rows" | "map" | "actions"> {
  readonly points: readonly FrontierPoint[];
}

/** A map whose search takes more nodes is passed over. */
const MOST_NODES = 300;
/** The most walks for one case. Some mutants are never wrong, or only on a larger map. */
const MOST_DRAFTS = { likely: 1000, other: 60 };
/** Rules with more actions have more mutants and slower searches, so each mutant gets fewer walks. */
const USUAL_ACTIONS = 32;
const MOST_OBSTRUCTIONS = 8;
/** How many cases with no way out are passed over, in the hope of one that can be left. */
const SEALED_PASSED_OVER = 4;
/** After this many mutants comes a case that is aimed at none. */
const MUTANTS_IN_A_ROW = 6;

/** An endless stream, of which the same seed gives the same cases. Each is drawn when it is asked for. */
export function* drawCases(tiles: Tiles, seed: number): Generator<SmallCase, never> {
  const random = randomStream(seed);
  for (;;) {
    for (const [index, mutant] of drawMutants(tiles, random).entries()) {
      const aimed = caseAgainst(mutant, tiles, random);
      if (aimed) yield aimed;
      if (index % MUTANTS_IN_A_ROW === 0) yield caseWithChoice(tiles, random);
    }
  }
}

/** The case that some rows make. Undefined if they are no level, or too hard for the plain search. */
export function caseOf(
  rows: readonly string[],
  chance: number,
  tiles: Tiles,
): SmallCase | undefined {
  const drawn = solved(rows, tiles);
  return drawn && at(chance, drawn);
}

function solved(rows: readonly string[], tiles: Tiles): Drawn | undefined {
  const { actions } = tiles.game;
  const map = tiles.read(rows);
  const found = map && plainSearch({ map, actions, chance: 0 }, MOST_NODES, { pointsOnly: true });
  return found && { rows, map, actions, points: found.points };
}

function at(chance: number, { points, ...level }: Drawn): SmallCase {
  return { ...level, chance, best: points.find((point) => meets(point, chance)) };
}

/** Each draft, and then the same with its other ways out obstructed one by one. */
function* drawMaps(
  tiles: Tiles,
  random: Random,
  most: number,
  focus?: Focus,
): Generator<Drawn & { readonly draft: Draft }> {
  for (let drafts = 0; drafts < most; drafts++) {
    const draft = Draft.draw(tiles, random, focus);
    for (let changes = 0; draft && changes <= MOST_OBSTRUCTIONS; changes++) {
      const drawn = solved(draft.rows(), tiles);
      if (!drawn) break;
      yield { ...drawn, draft };
      if (!drawn.points.some(({ plan }) => draft.obstruct(plan))) break;
    }
  }
}

/** A case on which the mutant's least effort is wrong, so that no choice among ties can save it. */
function caseAgainst(mutant: Mutant, tiles: Tiles, random: Random): SmallCase | undefined {
  const actions = actionsOf(mutant, tiles.game.actions);
  const shortcuts = { forgotten: mutant.forgotten, pointsOnly: true };
  const share = Math.min(1, USUAL_ACTIONS / actions.length) ** 2;
  const most = share * MOST_DRAFTS[mutant.isLikely ? "likely" : "other"];
  const sealed: SmallCase[] = [];
  for (const { draft, ...drawn } of drawMaps(tiles, random, most, mutant.focus)) {
    const search = (chance: number): readonly FrontierPoint[] | undefined =>
      plainSearch({ map: drawn.map, actions, chance }, MOST_NODES, shortcuts)?.points;
    // One frontier gives the answer for every P, unless the search forgets chances.
    const whole = mutant.forgotten === "chance" ? undefined : search(0);
    const found = shuffled(random, chancesAround([...drawn.points, chanceOf(draft.plan)]))
      .map((chance) => at(chance, drawn))
      .find(({ chance, best }) => {
        const points = whole ?? search(chance);
        return points && points.find((point) => meets(point, chance))?.effort !== best?.effort;
      });
    if (found && (drawn.points.length > 0 || sealed.push(found) > SEALED_PASSED_OVER)) return found;
  }
  return sealed.at(0);
}

/** A case with a trade of effort against chance, or any that can be left if the rules have none. */
function caseWithChoice(tiles: Tiles, random: Random): SmallCase {
  const { actions } = tiles.game;
  const wanted = actions.some(({ chance }) => chance < 100) ? 2 : 1;
  let richest: Drawn | undefined;
  for (const drawn of drawMaps(tiles, random, MOST_DRAFTS.likely)) {
    if (drawn.points.length > (richest?.points.length ?? 0)) richest = drawn;
    if (drawn.points.length >= wanted) break;
  }
  if (richest) return at(pick(random, chancesAround(richest.points)), richest);
  throw new InputError("no-cases", "found no small map that can be left under these rules");
}
