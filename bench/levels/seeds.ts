/** Maps of the listed kinds from other seeds. */
import { randomStream } from "../../src/base/random.js";
import { runSearch } from "../../src/levels/budget.js";
import { puzzleGame } from "../../src/levels/formats/game/game-file.js";
import { makeCase } from "../../src/levels/formats/case.js";
import { solverJob } from "../../src/levels/solver-jobs.js";
import { drawRubble } from "../../src/levels/generate/rubble.js";
import { drawTower } from "../../src/levels/generate/tower.js";
import { isShutIn } from "./shut-in.js";
import { figure, measureUnit, median, solveText, startTable, timed } from "./timing.js";

const TOWER_SEEDS = 9;
const TOWER_CHANCES = [1, 60];

const RUBBLE_SEEDS = 1000;
const RUBBLE = [
  { width: 40, height: 16, chance: 1 },
  { width: 40, height: 16, chance: 20 },
  { width: 60, height: 24, chance: 1 },
  { width: 120, height: 40, chance: 0 },
];
const RUBBLE_SECONDS = 1;

function forSeeds<T>(count: number, run: (seed: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => run(index + 1));
}

export function benchSeeds(): void {
  benchTowers();
  console.log();
  benchRubble();
}

/** As whole processes. */
function benchTowers(): void {
  const unit = measureUnit();
  console.log(`One unit is ${figure(unit)} ms.\n`);
  const printRow = startTable(["maps", "seeds", "median units", "most units", "most MB"]);
  for (const chance of TOWER_CHANCES) {
    const runs = forSeeds(TOWER_SEEDS, (seed) =>
      solveText(makeCase({ map: drawTower(1000, 201, randomStream(seed)), chance })),
    );
    const units = runs.map(({ milliseconds }) => milliseconds / unit);
    const megabytes = Math.max(...runs.map((run) => run.megabytes));
    const name = `tower 1000x201, P=${chance}`;
    printRow([name, TOWER_SEEDS, median(units), Math.max(...units), megabytes]);
  }
}

/**
 * In this process, for the hard ones are rare and it takes many seeds to meet them. The figures are
 * of the maps whose start is not shut in.
 */
function benchRubble(): void {
  const unproven = `unproven in ${RUBBLE_SECONDS} s`;
  const printRow = startTable([
    "maps",
    "seeds",
    "not shut in",
    "solvable",
    "median ms",
    "99% ms",
    unproven,
  ]);
  for (const { width, height, chance } of RUBBLE) {
    const runs = forSeeds(RUBBLE_SEEDS, (seed) => {
      const map = drawRubble(width, height, randomStream(seed));
      const puzzle = { map, chance, actions: puzzleGame().actions };
      const run = timed(() => runSearch(solverJob(puzzle), { timeLimit: RUBBLE_SECONDS }));
      return !run.plan && isShutIn(puzzle) ? [] : [run];
    }).flat();
    const times = runs.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
    const count = (status: string): number => runs.filter((run) => run.status === status).length;
    const left = runs.length - count("optimal") - count("hopeless");
    printRow([
      `rubble ${width}x${height}, P=${chance}`,
      RUBBLE_SEEDS,
      runs.length,
      count("optimal"),
      median(times),
      times[Math.ceil(0.99 * runs.length) - 1],
      `${left} (${figure((100 * left) / runs.length)}%)`,
    ]);
  }
}
