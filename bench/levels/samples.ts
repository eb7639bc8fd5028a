/** Inputs of each kind for the part `features`, at any size and seed. */
import { below, between, type Random } from "../../src/base/random.js";
import { makeCase } from "../../src/levels/formats/case.js";
import { drawRubble } from "../../src/levels/generate/rubble.js";
import { drawTower } from "../../src/levels/generate/tower.js";
import { solve } from "../../src/levels/solve.js";

export interface Sample {
  readonly text: string;
  readonly rules?: string;
}

export type Draw = (random: Random) => Sample;

const TILES = "version: 2\ntile .: empty\ntile @: start\ntile G: goal\ntile $: coin\n";

const SIDE_RULES = `${TILES}hero: crouching
edge top: open
edge left right bottom: wall

Run
1 stp, 100%, mirror
 %.   -->    %
x#         x#

Jump
6 stp, 100%, mirror
jump: 4 high, 5 far

Fall
0 stp, 100%
 %   -->
x.         x%

Steer
1 stp, 100%, mirror
 %    -->
x..        x.%

Bump
2 stp, 100%
 !   -->   _
x%        x%
`;

const DUNGEON_RULES = `${TILES}tile k: item key
tile L: lock key
moves: top-down

Slash
2 stp, 100%, mirror
x%!  -->  x%_
`;

function filled(width: number, height: number): string[][] {
  return Array.from({ length: height }, () => Array<string>(width).fill("."));
}

function textOf(rows: readonly string[][]): string {
  return rows.map((row) => `${row.join("")}\n`).join("");
}

/** A floor with walls to jump and ledges of bricks. Coins above a ledge are lost if all of it can be smashed. */
export function side(width: number, coins: number, ledges: "lasting" | "fragile"): Draw {
  return (random) => {
    const rows = filled(width, 14);
    for (const y of [12, 13]) rows[y].fill("#");
    const spots: [number, number][] = [];
    for (let x = 5; x < width - 8; x += between(random, 3, 8)) {
      const length = between(random, 3, 5);
      if (below(random, 4) === 0) for (const y of [10, 11]) rows[y].fill("#", x, x + 2);
      else {
        rows[8].fill("!", x, x + length);
        if (ledges === "lasting" || below(random, 3) > 0) rows[8][x + (length >> 1)] = "#";
        for (let dx = 0; dx < length; dx++) spots.push([x + dx, 6], [x + dx, 11]);
      }
      x += length;
    }
    for (let coin = 0; coin < coins; coin++) {
      const [[x, y]] = spots.splice(below(random, spots.length), 1);
      rows[y][x] = "$";
    }
    [rows[11][1], rows[11][width - 2]] = ["@", "G"];
    return { text: textOf(rows), rules: SIDE_RULES };
  };
}

/** A row of rooms with pots. Each has the key to the next, and every other one a coin. */
export function dungeon(rooms: number): Draw {
  return (random) => {
    const rows = filled(12 * rooms, 15);
    for (let left = 0; left < 12 * rooms; left += 12) {
      const isLast = left === 12 * (rooms - 1);
      for (const [y, row] of rows.entries()) row[left + 11] = y === 7 && !isLast ? "L" : "#";
      for (let pot = 0; pot < 6; pot++)
        rows[between(random, 1, 13)][left + between(random, 1, 9)] = "!";
      rows[0][left + between(random, 1, 9)] = isLast ? "G" : "k";
      if (left % 24 === 0) rows[14][left + between(random, 1, 9)] = "$";
    }
    rows[7][0] = "@";
    return { text: textOf(rows), rules: DUNGEON_RULES };
  };
}

/** As a Tiled map in JSON, with a tile for each character. */
export function tiled(draw: Draw): Draw {
  return (random) => {
    const { text, rules } = draw(random);
    const rows = text.trimEnd().split("\n");
    const size = { width: rows[0].length, height: rows.length };
    const data = Array.from(rows.join(""), (symbol) => ".#!@G$".indexOf(symbol));
    const meanings = ["solid", "smashable", "start", "goal", "coin"];
    const tiles = meanings.map((type, id) => ({ id, type }));
    const file = {
      ...{ orientation: "orthogonal", ...size, tilewidth: 16, tileheight: 16 },
      tilesets: [{ firstgid: 1, name: "tiles", tilecount: tiles.length, tiles }],
      layers: [{ type: "tilelayer", name: "World", ...size, data }],
    };
    return { text: JSON.stringify(file), rules };
  };
}

/** The first map of a family whose verdict is as asked. */
export function office(
  family: "rubble" | "tower",
  [width, height, chance]: readonly number[],
  status = "optimal",
): Draw {
  return (random) => {
    for (;;) {
      const map = (family === "tower" ? drawTower : drawRubble)(width, height, random);
      const text = makeCase({ map, chance });
      if (solve(text, { timeLimit: 5 }).status === status) return { text };
    }
  };
}
