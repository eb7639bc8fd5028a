/** Quarries: levels with coins, a goal and much to smash, where a planner's legs often fail. */
import { readFileSync } from "node:fs";
import { below, randomStream } from "../../../src/base/random.js";
import { parseGame } from "../../../src/levels/formats/game/game-file.js";
import { parseTextLevel } from "../../../src/levels/formats/level/text-level.js";
import { effortOf, replay } from "../../../src/levels/rules/replay.js";
import { createSolver } from "../../../src/levels/search/solver.js";
import { beamSearch } from "./beam-search.js";

const MARKS = "tile @: start\ntile *: coin\ntile X: goal\n";
const gameOf = (rules) => parseGame(rules.replace("version: 2\n", `version: 2\n${MARKS}`));
const OFFICE = {
  game: gameOf("version: 2\nactions: office\nedge top right bottom left: wall\ntile .: empty\n"),
  mixes: [".....!!!!=", "......!!!!=#", "......!!!!!=#"],
};
const DIGGER = {
  game: gameOf(readFileSync("examples/games/digger.rules", "utf8")),
  mixes: ["....bbbb##", ".....bbbbb###-B"],
};

/** Here the last coin is often taken by accident, from where the goal is lost. */
const TRICKY = "....!#..@..*!!.#!!!.!...X..=...=.!!...!!!!=.*!.*";

/** Enough to prove most quarries. The others are held to their bounds. */
const MOST_WORK = 60_000;
const STEP = 1000;
/** The longer the solver took, the wider the beam that tries to beat it. */
const WORK_PER_WIDTH = 500;

const puzzleOf = (rows, game) => {
  const { map } = parseTextLevel(rows, { game });
  return { rows, game, map, actions: game.actions, chance: 0 };
};

/** The goal and each coin can be reached. The goal is high up, where smashing can cut it off. One
 * quarry in eight is a mutant of a tricky one. */
export function quarry(seed) {
  const random = randomStream(seed);
  const pick = (values) => values[below(random, values.length)];
  if (below(random, 8) === 0) {
    const mutate = (tile) => (".!".includes(tile) && below(random, 12) === 0 ? pick(".!") : tile);
    const cells = [...TRICKY].map((tile, at) => (at === 0 ? tile : mutate(tile)));
    return puzzleOf(cells.join("").match(/.{8}/g), OFFICE.game);
  }
  const { game, mixes } = pick([OFFICE, OFFICE, DIGGER]);
  const [mix, width, height] = [pick(mixes), 7 + below(random, 4), 5 + below(random, 3)];
  const rowsOf = (cells) => cells.join("").match(new RegExp(`.{${width}}`, "g"));
  for (;;) {
    const cells = Array.from({ length: width * height }, () => pick(mix));
    const start = width + below(random, 2 * width);
    [cells[start], cells[start - width]] = ["@", "."];
    const reached = beamSearch(puzzleOf(rowsOf(cells), game), Infinity, 2).cells;
    const spots = [...reached].filter((cell) => cells[cell] === ".").sort((a, b) => a - b);
    if (spots.length < 12) continue;
    const half = spots.length >> 1;
    for (let coins = 2 + below(random, 5); coins > 0; coins--) cells[pick(spots.slice(half))] = "*";
    cells[pick(spots.slice(0, half))] = "X";
    return puzzleOf(rowsOf(cells), game);
  }
}

function solved(puzzle) {
  const solver = createSolver(puzzle);
  let work = STEP;
  while (solver.advance(STEP).status === "searching" && work < MOST_WORK) work += STEP;
  return { ...solver.advance(0), work, map: puzzle.map };
}

/**
 * Three searches try a quarry: the solver, the solver on its mirror image, whose heuristics fail in
 * other places, and the beam. No legal plan of any may be cheaper than a bound of another.
 */
export function tryQuarry(seed) {
  const puzzle = quarry(seed);
  const mirrored = puzzle.rows.map((row) => [...row].reverse().join(""));
  const answers = [solved(puzzle), solved(puzzleOf(mirrored, puzzle.game))];
  const bound = Math.max(...answers.map(({ lowerBound }) => lowerBound));
  const beam = beamSearch(puzzle, bound, Math.ceil(answers[0].work / WORK_PER_WIDTH));
  const faults = [...answers, { map: puzzle.map, plan: beam.plan }].flatMap(({ map, plan }) => {
    if (plan && !replay(map, plan).escapes) return "a plan is illegal";
    return plan && effortOf(plan) < bound
      ? `${effortOf(plan)} is enough, but the bound is ${bound}`
      : [];
  });
  return {
    status: answers[0].status,
    isExact: beam.isExact,
    fault: faults[0] && `seed ${seed}: ${faults[0]}\n${puzzle.rows.join("\n")}`,
  };
}
