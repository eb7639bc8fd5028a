/** Random games: rules, edges and a level, drawn from a seed. */
import { below, fraction, randomStream } from "../../../src/base/random.js";
import { puzzleOf } from "../../../src/levels/solve.js";
import { read } from "../support.js";

const TILES = `tile @: start
tile G: goal
tile *: coin
tile ^: deadly
kind rope: empty
kind platform: one-way
tile -: rope
tile _: platform
`;

const rulesOf = (name) => {
  const text = read(`examples/games/${name}.rules`);
  return `${text.match(/^symbol .*\n/gm)?.join("") ?? ""}hero: crouching\n${text.slice(text.indexOf("\n\n"))}`;
};

const THROW = "\nThrow\n3 stp, 70%, mirror\n o.!        o._\n |    -->   |\nx#         x#\n";

const MOVES = [
  "actions: office\n",
  `actions: office\n${THROW}`,
  rulesOf("digger"),
  rulesOf("digger"),
  rulesOf("platformer").replace(/jump: .*/, "jump: 2 high, 3 far"),
];

export function randomGame(seed) {
  const random = randomStream(seed);
  const pick = (values) => values[below(random, values.length)];
  const reprice = (line) =>
    fraction(random) < 0.7 ? line : `${pick([0, 1, 2, 5])} stp, ${pick([100, 90, 80, 50])}%`;
  const edges = ["top", "right", "bottom", "left"].map(
    (side) => `edge ${side}: ${pick(["wall", "wall", "wall", "open", "exit", "deadly"])}\n`,
  );
  const moves = pick(MOVES).replace(/^\d+ stp, \d+%/gm, reprice);
  const [width, height] = [4 + below(random, 5), 3 + below(random, 4)];
  const mixes = [
    pick(["        ==-!#_", "     ==!!", "       =#^"]),
    pick(["###!!= ", "!!!=", "##_^ ="]),
  ];
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, () => pick(mixes[Number((height - y) % 3 === 1)])),
  );
  const place = (symbol) => (rows[below(random, height - 1)][below(random, width)] = symbol);
  for (let coins = pick([0, 0, 1, 2, 3, 4]); coins > 0; coins--) place("*");
  if (fraction(random) < 0.6) place("G");
  const [x, y] = [below(random, width), 1 + below(random, height - 2)];
  [rows[y][x], rows[y - 1][x]] = ["@", " "];
  const rules = `version: 2\n${pick(["", "", "softlocks: strict\n"])}${edges.join("")}${TILES}${moves}`;
  const level = rows.map((row) => row.join(""));
  try {
    return puzzleOf(level, { rules, chance: 0 });
  } catch (error) {
    if (/no way to end/.test(error.message)) return undefined;
    throw error;
  }
}

const FIXTURES = `tile r: item red
tile R: door red
tile n: door not red
tile y: item yellow
tile Y: door yellow
tile k: item small
tile L: lock small
tile K: door small
tile s: switch blue
tile B: door blue
tile b: door not blue
tile t: switch red
tile 1: link one
tile 2: link two
tile 3: arrival two
`;

const BOMB = "\nBomb\n2 stp, 80%, mirror\nx%!  -->  x%_\n";
const BUMP = "\nButt\n2 stp, 100%\n !   -->   _\nx%        x%\n";
const FERRY = "\nFerry\n1 stp, 90%, mirror\nneeds: yellow\nx% .  -->  x  %\n";
const DASH = "\nDash\n1 stp, 70%, mirror\nx%..  -->  x  %\n";
const TOP_DOWN = ["", BOMB, FERRY, DASH, DASH + BOMB].map((more) => `moves: top-down\n${more}`);

/** What goes together, so that most doors have something that opens them. */
const SETS = [
  "rR",
  "rRR",
  "yY",
  "yY",
  "kL",
  "kLL",
  "kkLL",
  "kLK",
  "sB",
  "sBb",
  "ssB",
  "rn",
  "tR",
  "11",
  "23",
  "23",
  "*",
  "**",
];

/** As `randomGame`, with items, doors, locks, switches and links. Most are seen from above. */
export function randomKeyedGame(seed) {
  const random = randomStream(seed);
  const pick = (values) => values[below(random, values.length)];
  const isTopDown = fraction(random) < 0.7;
  const [width, height] = [4 + below(random, 5), 3 + below(random, 4)];
  const mixes = isTopDown
    ? [pick(["   #", "  #", "      ###!^"]), pick(["# ", "## ", "###  !"])]
    : ["       =", pick(["###!= ", "##^ ="])];
  const period = isTopDown ? 2 : 3;
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, () =>
      pick(mixes[Number((height - y) % period === (isTopDown ? 0 : 1))]),
    ),
  );
  const sets = new Set(Array.from({ length: 1 + below(random, 5) }, () => pick(SETS)));
  for (const symbol of [...sets].join("") + (fraction(random) < 0.9 ? "G" : "*"))
    rows[below(random, height)][below(random, width)] = symbol;
  const [x, y] = [below(random, width), 1 + below(random, height - 2)];
  [rows[y][x], rows[y - 1][x]] = ["@", isTopDown ? rows[y - 1][x] : " "];
  const edge = `edge right: ${pick(["wall", "wall", "wall", "exit", "deadly"])}\n`;
  const rules = `version: 2\n${pick(["", "", "softlocks: strict\n"])}${edge}${TILES}${FIXTURES}${pick(isTopDown ? TOP_DOWN : MOVES)}`;
  try {
    return puzzleOf(
      rows.map((row) => row.join("")),
      { rules, chance: 0 },
    );
  } catch (error) {
    if (/no way to end/.test(error.message)) return undefined;
    throw error;
  }
}

/** Corridors full of locks, with about as many keys, or else of doors or pots, with drops that go one way. */
export function randomCorridors(seed) {
  const random = randomStream(seed);
  const pick = (values) => values[below(random, values.length)];
  const [mixes, extras] = pick([
    [
      ["  kk", "  ####LLL", "#"],
      ["", "", "", "rR", "*", "23", "11", "^", "K", "sB"],
    ],
    [
      ["     ryk", "    ###RYK", "#"],
      ["23", "2345", "2345", "2345*"],
    ],
    [
      ["      rk!", "    ###!!!RL", "#"],
      ["", "23", "23", "2345*"],
    ],
  ]);
  const rows = Array.from({ length: 5 }, (_, y) =>
    Array.from({ length: 7 }, (_, x) => pick(mixes[(x % 2) + (y % 2)])),
  );
  for (const symbol of `${pick(extras)}G@`)
    rows[2 * below(random, 3)][2 * below(random, 4)] = symbol;
  if (!rows.flat().includes("G")) return undefined;
  const rules = `version: 2\n${TILES}${FIXTURES}tile 4: link three\ntile 5: arrival three\nmoves: top-down\n${BOMB}`;
  return puzzleOf(
    rows.map((row) => row.join("")),
    { rules, chance: 0 },
  );
}

/** Small levels with bricks or pots, coins, and mostly nothing deadly, so that many have no softlock. */
export function randomBricks(seed) {
  const random = randomStream(seed);
  const pick = (values) => values[below(random, values.length)];
  const isTopDown = fraction(random) < 0.3;
  const [width, height] = [4 + below(random, 4), 4 + below(random, 3)];
  const mixes = isTopDown
    ? [pick(["      !#", "     !!#"]), pick(["    !", "  #!!"])]
    : [pick([" ", "            #", "         !"]), pick(["    !!", "  !!#", "   !_"])];
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, () => pick(mixes[Number((height - y) % 2 === 0)])),
  );
  const extras = isTopDown ? ["", "23", "23"] : ["", "", "", "^"];
  for (const symbol of pick(["", "*", "**", "***"]) + pick(extras) + pick(["G", "G", "G", "*"]))
    rows[below(random, height)][below(random, width)] = symbol;
  const x = below(random, width);
  [rows[height - 1][x], rows[height - 2][x]] = ["@", " "];
  const edges = `edge top left right bottom: wall\n${pick(["", "", "softlocks: strict\n"])}`;
  const moves = isTopDown
    ? `moves: top-down\n${BOMB}`
    : pick([MOVES[2], MOVES[4] + BOMB, MOVES[4] + BUMP, MOVES[4] + BUMP]);
  try {
    return puzzleOf(
      rows.map((row) => row.join("")),
      { rules: `version: 2\n${edges}${TILES}${isTopDown ? FIXTURES : ""}${moves}`, chance: 0 },
    );
  } catch (error) {
    if (/no way to end|link|arrival/.test(error.message)) return undefined;
    throw error;
  }
}
