import fc from "fast-check";
import { puzzleGame } from "../../../src/levels/formats/game/game-file.js";
import { chancesAround, plainSearch } from "../../../src/levels/fuzz/plain-search.js";
import { meets } from "../../../src/levels/rules/chance.js";
import { EMPTY, LADDER, SMASHABLE, SOLID } from "../../../src/levels/rules/cell-kinds.js";

const MOST_NODES = 600;

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const oneOf = (...values) => fc.noBias(fc.constantFrom(...values));

/** Noise inside a rim that is never open, so that the way out is seldom one step. */
const mapsWithin = (rim) =>
  fc.tuple(between(4, 9), between(4, 7)).chain(([width, height]) => {
    const inner = oneOf(EMPTY, EMPTY, EMPTY, EMPTY, SOLID, SMASHABLE, SMASHABLE, LADDER);
    const kinds = Array.from({ length: width * height }, (_, index) => {
      const [x, y] = [index % width, Math.floor(index / width)];
      return x === 0 || y === 0 || x === width - 1 || y === height - 1 ? rim : inner;
    });
    const start = fc.record({ x: between(1, width - 2), y: between(2, height - 2) });
    return fc.tuple(fc.tuple(...kinds), start).map(([cells, start]) => {
      const feet = start.y * width + start.x;
      const cleared = cells.map((kind, at) => (at === feet || at === feet - width ? EMPTY : kind));
      return { width, height, cells: Uint8Array.from(cleared), start };
    });
  });

const thinWalled = mapsWithin(oneOf(SOLID, SOLID, SMASHABLE));
const thickWalled = mapsWithin(oneOf(SOLID, SOLID, SOLID, SOLID, SOLID, SMASHABLE));

const efforts = oneOf(0, 0, 1, 1, 2, 3, 5, 8, 13, 10_000);
const chances = fc.oneof(oneOf(100), oneOf(100, 50, 60, 72, 75, 80, 90), between(1, 100));
const postures = oneOf("standing", "standing", "standing", "crouching");
const offsets = fc.record({ dx: between(-3, 3), dy: between(-2, 2) });
const bodyAt = ({ dx, dy }, posture) =>
  posture === "standing" ? [`${dx},${dy}`, `${dx},${dy - 1}`] : [`${dx},${dy}`];

/** Any action that a rules file can hold: it may leap through walls and smash at a distance. */
const actions = fc
  .record({
    effort: efforts,
    chance: chances,
    from: postures,
    to: postures,
    move: fc.oneof(fc.constant({ dx: 0, dy: 0 }), offsets),
    looks: fc.array(fc.tuple(offsets, oneOf("open", "blocked", "smashable", "smash", "smash")), {
      maxLength: 2,
    }),
    entry: oneOf("open", "open", "open", "smash"),
  })
  .map(({ looks, entry, ...action }) => {
    const needs = new Map(looks.map(([{ dx, dy }, need]) => [`${dx},${dy}`, need]));
    for (const cell of bodyAt(action.move, action.to)) needs.set(cell, entry);
    for (const cell of bodyAt({ dx: 0, dy: 0 }, action.from)) needs.delete(cell);
    const conditions = [...needs].map(([cell, need]) => {
      const [dx, dy] = cell.split(",").map(Number);
      return { dx, dy, need };
    });
    return {
      ...action,
      conditions: conditions.map((it) => (it.need === "smash" ? { ...it, need: "smashable" } : it)),
      smashes: conditions.filter(({ need }) => need === "smash").map(({ dx, dy }) => ({ dx, dy })),
    };
  });

/** The built-in actions at new prices, with some left out and some strange ones added. */
const rules = fc
  .tuple(
    fc.tuple(
      ...puzzleGame().actions.map((action) =>
        fc.oneof(
          { weight: 4, arbitrary: fc.constant([action]) },
          { weight: 1, arbitrary: fc.constant([]) },
          {
            weight: 3,
            arbitrary: fc
              .tuple(efforts, chances)
              .map(([effort, chance]) => [{ ...action, effort, chance }]),
          },
        ),
      ),
    ),
    fc.array(actions, { maxLength: 16, size: "max" }),
  )
  .map(([old, fresh]) => [
    ...old.flat(),
    ...fresh.map((action, at) => ({ ...action, name: `Move ${at}` })),
  ]);

/** The values of P, at a point or just above one, that rule out the cheapest plan and leave another. */
const bindingChances = (points) =>
  chancesAround(points).filter((it) => !meets(points[0], it) && meets(points.at(-1), it));

/** Puzzles with a P that `chancesOf` offers for their whole frontier, which they hold as `points`. */
const withChanceFrom = (actions, chancesOf) =>
  fc
    .record({ map: thinWalled, actions })
    .map((level) => {
      const found = plainSearch({ ...level, chance: 0 }, MOST_NODES, { pointsOnly: true });
      return { ...level, points: found?.points ?? [] };
    })
    .filter(({ points }) => chancesOf(points).length > 0)
    .chain((level) => oneOf(...chancesOf(level.points)).map((chance) => ({ ...level, chance })));

const puzzlesUnder = (actions) =>
  oneOf(bindingChances, bindingChances, chancesAround).chain((it) => withChanceFrom(actions, it));

/** Maps that can be left. */
export const builtinPuzzles = puzzlesUnder(fc.constant(puzzleGame().actions));
export const customPuzzles = puzzlesUnder(rules);

/** Any maps, of which many are sealed, at P=0. */
export const builtinLevels = fc.record({
  map: thickWalled,
  actions: fc.constant(puzzleGame().actions),
  chance: fc.constant(0),
});
export const customLevels = fc.record({ map: thickWalled, actions: rules, chance: fc.constant(0) });
