/** The part `worlds`: `getaway check` on generated worlds of 200 rooms with 30 keys. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { below, randomStream } from "../../src/base/random.js";
import type { Report } from "../../src/levels/check/report.js";
import { inScratchFolder, runCommand, startTable } from "./timing.js";

const [COLUMNS, ROWS, WIDTH, HEIGHT, KEYS] = [20, 10, 21, 15, 30];

const RULES = `version: 2
moves: top-down
rooms: joined
tile "Walls": solid
match class=Key: item {name}
match class=Door: door {name}
match class=Lock: lock {name}
match class=Pit: link {name}
match class=Landing: arrival {name}
`;

interface Style {
  /** The class and name of each gate. */
  readonly gate: (index: number) => readonly [string, string];
  /** One-way drops to an earlier room. */
  readonly pits?: number;
}

const STYLES: Readonly<Record<string, Style>> = {
  "30 doors, a key each": { gate: (index) => ["Door", `colour ${index}`] },
  "the same, with 10 pits": { gate: (index) => ["Door", `colour ${index}`], pits: 10 },
  "15 doors and 15 locks": {
    gate: (index) => (index % 2 ? ["Door", `colour ${index}`] : ["Lock", "small"]),
  },
  "30 locks for small keys": { gate: () => ["Lock", "small"] },
};

/** A random tree of rooms. Each key lies in a room that was joined before its gate, so some order of play wins. */
function writeWorld(folder: string, { gate, pits = 0 }: Style, seed: number): void {
  const random = randomStream(seed);
  const isWall = (at: number): boolean =>
    at < WIDTH || at >= WIDTH * (HEIGHT - 1) || (at + 1) % WIDTH < 2;
  const rooms = Array.from({ length: COLUMNS * ROWS }, () => ({
    data: Array.from({ length: WIDTH * HEIGHT }, (_, at) => Number(isWall(at))),
    objects: [] as object[],
  }));
  const put = (
    room: number,
    type: string,
    name = "",
    x = 2 + below(random, WIDTH - 4),
    y = 2 + below(random, HEIGHT - 4),
  ): void =>
    void rooms[room].objects.push({ type, name, x: 16 * x, y: 16 * y, width: 16, height: 16 });
  const doorway = (dx: number, dy: number): [number, number] => [
    ((dx + 1) * (WIDTH - 1)) / 2,
    ((dy + 1) * (HEIGHT - 1)) / 2,
  ];
  const joined = [0];
  for (let gates = 0; joined.length < rooms.length;) {
    const from = joined[Math.max(below(random, joined.length), below(random, joined.length))];
    const [dx, dy] = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ][below(random, 4)];
    const [column, row] = [(from % COLUMNS) + dx, Math.floor(from / COLUMNS) + dy];
    const to = row * COLUMNS + column;
    if (column < 0 || column >= COLUMNS || row < 0 || row >= ROWS || joined.includes(to)) continue;
    for (const [room, [x, y]] of [
      [from, doorway(dx, dy)],
      [to, doorway(-dx, -dy)],
    ] as const)
      rooms[room].data[y * WIDTH + x] = 0;
    if (gates < Math.floor((joined.length * (KEYS + 1)) / rooms.length)) {
      const [type, name] = gate(gates++);
      put(from, type, name, ...doorway(dx, dy));
      put(joined[below(random, joined.length)], "Key", name);
    }
    joined.push(to);
  }
  for (let pit = 0; pit < pits; pit++) {
    const from = 1 + below(random, joined.length - 1);
    put(joined[from], "Pit", `pit ${pit}`);
    put(joined[below(random, from)], "Landing", `pit ${pit}`);
  }
  put(0, "Start");
  put(joined[joined.length - 1], "Goal");
  const maps = rooms.map(({ data, objects }, room) => {
    const size = { width: WIDTH, height: HEIGHT };
    const layers = [
      { type: "tilelayer", name: "Walls", ...size, data },
      { type: "objectgroup", name: "Things", objects },
    ];
    const tilesets = [{ firstgid: 1, name: "walls", tilecount: 1 }];
    const fileName = `room-${room}.tmj`;
    writeFileSync(
      join(folder, fileName),
      JSON.stringify({
        orientation: "orthogonal",
        ...size,
        tilewidth: 16,
        tileheight: 16,
        layers,
        tilesets,
      }),
    );
    return {
      fileName,
      x: 16 * WIDTH * (room % COLUMNS),
      y: 16 * HEIGHT * Math.floor(room / COLUMNS),
    };
  });
  writeFileSync(join(folder, "all.world"), JSON.stringify({ type: "world", maps }));
  writeFileSync(join(folder, "getaway.rules"), RULES);
}

export function benchWorlds(): void {
  const printRow = startTable(["world", "seed", "seconds", "MB", "plan", "softlock"]);
  for (const [name, style] of Object.entries(STYLES)) {
    for (const seed of [1, 2, 3]) {
      const { stdout, milliseconds, megabytes } = inScratchFolder((folder) => {
        writeWorld(folder, style, seed);
        return runCommand(["check", folder, "--json", "--time-limit", "10"], 1, [0, 1, 3]);
      });
      const { effort, status, softlock } = JSON.parse(stdout) as Report;
      const stuck = softlock ? "found" : softlock === false ? "none" : "undecided";
      printRow([
        name,
        seed,
        milliseconds / 1000,
        megabytes,
        effort === null ? status : "found",
        stuck,
      ]);
    }
  }
}
