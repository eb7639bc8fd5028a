/** The part `platformers`: `getaway check` on generated levels of 200x20 with 50 coins, and on ten times that. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { below, randomStream } from "../../src/base/random.js";
import type { Report } from "../../src/levels/check/report.js";
import { inScratchFolder, measureUnit, runCommand, startTable } from "./timing.js";

const RULES = `version: 2
moves: platformer
cell: 16
body: 12 x 14
gravity: 1000
run: 160
jump: 330
tile .: empty
tile -: one-way
tile *: coin
tile @: start
tile G: goal
`;

const HEROES = {
  plain: "",
  "short hops": "short hops: yes\n",
  "wall jumps": "wall jump: 300\n",
  "air jump": "air jumps: 1\n",
  "air jump and short hops": "air jumps: 1\nshort hops: yes\n",
};

const HEIGHT = 20;

/** Uneven ground with tiers of platforms. Each coin is within a jump of some floor. */
export function platformLevel(width: number, hasPits: boolean, seed: number): string {
  const random = randomStream(seed);
  const rows = Array.from({ length: HEIGHT }, () => Array<string>(width).fill("."));
  const floors: [x: number, y: number][] = [];
  for (let x = 0, ground = HEIGHT - 3; x < width;) {
    const [first, end] = [x, Math.min(width, x + 5 + below(random, 8))];
    for (; x < end; x++) {
      for (let y = ground; y < HEIGHT; y++) rows[y][x] = "#";
      floors.push([x, ground]);
    }
    for (
      let tiers = below(random, 4), y = ground - 3, left = first + 1;
      tiers > 0 && left + 3 < end;
      tiers--, y -= 3
    ) {
      const symbol = below(random, 2) === 0 ? "#" : "-";
      rows[y].fill(symbol, left, left + 3);
      floors.push([left, y], [left + 1, y], [left + 2, y]);
      left += 2;
    }
    if (hasPits && x < width - 8 && below(random, 2) === 0) x += 2 + below(random, 3);
    ground = Math.max(HEIGHT - 6, Math.min(HEIGHT - 1, ground - 2 + below(random, 5)));
  }
  const put = ([x, y]: readonly number[], symbol: string): boolean =>
    rows[y - 1][x] === "." && Boolean((rows[y - 1][x] = symbol));
  put(floors[0], "@");
  put(floors.findLast(([x]) => x === width - 1) ?? [], "G");
  for (let coins = 0; coins < width / 4;) {
    const [x, y] = floors[below(random, floors.length)];
    if (put([x, y - below(random, 3)], "*")) coins++;
  }
  return rows.map((row) => `${row.join("")}\n`).join("");
}

export function benchPlatformers(): void {
  const unit = measureUnit();
  const printRow = startTable([
    "hero",
    "pits",
    "units",
    "at ten times the width",
    "ratio",
    "outcomes",
  ]);
  for (const [hero, lines] of Object.entries(HEROES)) {
    for (const hasPits of [true, false]) {
      inScratchFolder((folder) => {
        writeFileSync(join(folder, "getaway.rules"), RULES + lines);
        const [short, long] = [200, 2000].map((width) => {
          const path = join(folder, `${width}.txt`);
          writeFileSync(path, platformLevel(width, hasPits, 1));
          const { milliseconds, stdout } = runCommand(
            ["check", path, "--json"],
            width > 200 ? 1 : 3,
            [0, 1, 3],
          );
          return { units: milliseconds / unit, outcome: (JSON.parse(stdout) as Report).outcome };
        });
        const figures = [short.units, long.units, long.units / short.units].map((it) =>
          it.toFixed(1),
        );
        printRow([hero, hasPits ? "yes" : "no", ...figures, `${short.outcome}, ${long.outcome}`]);
      });
    }
  }
}
