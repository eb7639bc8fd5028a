/** Rooms full of coins, as in the planning competitions' visit-all tasks: one whole `getaway solve` each. */
import { below, fraction, randomStream } from "../../src/base/random.js";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../../src/levels/index.js";
import { figure, inScratchFolder, measureUnit, median, runCommand, startTable } from "./timing.js";

const RULES = `version: 2
moves: top-down
edge top right bottom left: wall
tile .: empty
tile *: coin
tile @: start
`;
const SECONDS = 2;

/** The side, the shares of coins and of walls, and how many rooms. */
const KINDS = [
  [8, 0.5, 0.1, 20],
  [12, 0.5, 0.1, 40],
  [12, 1, 0, 10],
  [18, 1, 0, 10],
] as const;

export function benchRooms(): void {
  const unit = measureUnit();
  console.log(`One unit is ${figure(unit)} ms.\n`);
  const printRow = startTable(["room", "coins", "walls", `proven in ${SECONDS} s`, "median units"]);
  for (const [side, coins, walls, count] of KINDS) {
    const times: number[] = [];
    for (let seed = 1; times.length < count; seed++) {
      const { status, milliseconds } = solveRoom(drawRoom(side, coins, walls, seed));
      // A coin may be walled in.
      if (status !== "hopeless") times.push(status === "optimal" ? milliseconds : Infinity);
    }
    const proven = times.filter((time) => time <= 1000 * SECONDS).length;
    printRow([`${side}x${side}`, coins, walls, `${proven} of ${count}`, median(times) / unit]);
  }
}

function solveRoom(room: string): Pick<Report, "status"> & { milliseconds: number } {
  return inScratchFolder((folder) => {
    const [level, rules] = [join(folder, "room.txt"), join(folder, "room.rules")];
    writeFileSync(level, room);
    writeFileSync(rules, RULES);
    const args = ["solve", "--json", level, "--rules", rules, "--time-limit", String(SECONDS)];
    const { stdout, milliseconds } = runCommand(args, 1, [0, 1, 3]);
    return { status: (JSON.parse(stdout) as Report).status, milliseconds };
  });
}

function drawRoom(side: number, coins: number, walls: number, seed: number): string {
  const random = randomStream(seed);
  const cells = Array.from({ length: side * side }, (): string => {
    const draw = fraction(random);
    return draw < walls ? "#" : draw < walls + coins ? "*" : ".";
  });
  cells[below(random, cells.length)] = "@";
  return cells.map((cell, at) => (at % side === side - 1 ? `${cell}\n` : cell)).join("");
}
