import { below, fraction, randomStream } from "../../../src/base/random.js";
import { puzzleOf } from "../../../src/levels/solve.js";

export const HEADER = `version: 2
moves: platformer
tile .: empty
tile @: start
tile G: goal
tile *: coin
tile ^: deadly
tile -: one-way
tile k: item key
tile D: door key
tile N: door not key
`;

/**
 * A level of the model's core. Every size across is a multiple of 3 pixels, so that a search of whole
 * pixels finds all that one of any distances does.
 */
export function randomCore(seed) {
  const random = randomStream(seed);
  const pick = (values) => values[below(random, values.length)];
  const [width, height] = [7 + below(random, 4), 6 + below(random, 3)];
  const body = [pick([6, 9, 12, 18]), pick([7, 10, 12, 17])];
  const numbers = {
    body,
    gravity: pick([
      [1, 1],
      [1, 1],
      [1, 2],
    ]),
    jump: pick([5.1, 6.3, 7.2, 8.4, 9.1]),
    fall: pick([5, 8, 12, 15]),
    shortHops: fraction(random) < 0.25,
    airJumps: Number(fraction(random) < 0.15),
    edges: {
      top: pick(["open", "open", "wall"]),
      sides: pick(["wall", "wall", "wall", "wrap", body[0] > 12 ? "wall" : "exit"]),
      bottom: pick(["deadly", "wall", "wall"]),
    },
  };
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (let count = 2 + below(random, 6); count > 0; count--) {
    const [x, y, symbol] = [below(random, width), below(random, height), pick("####--^")];
    const [across, down] = pick([
      [1 + below(random, 4), 1],
      [1, 1 + below(random, 5)],
    ]);
    for (const row of rows.slice(y, y + down)) row.fill(symbol, x, x + across);
  }
  const marks = pick(["G", "G", "G*", "G**", "**", "G*", "GkDD", "GkDN", "G*kD"]);
  for (const symbol of marks) rows[below(random, height)][below(random, width)] = symbol;
  const [x, y] = [1 + below(random, width - 2), 2 + below(random, height - 3)];
  for (const row of rows.slice(y - 1, y + 1)) row.fill(".", x - 1, x + 2);
  rows[y + 1].fill("#", x - Number(body[0] > 12), x + 1 + Number(body[0] > 12));
  rows[y][x] = "@";
  return { numbers, level: rows.map((row) => row.join("")) };
}

/** The numbers of `randomCore` are for one frame. */
export function rulesFor({ body, gravity, jump, fall, shortHops, airJumps, edges }) {
  return `${HEADER}cell: 12
body: ${body.join(" x ")}
gravity: ${3600 * gravity[0]} up, ${3600 * gravity[1]} down
run: 180
jump: ${60 * jump}
fall: ${60 * fall}
short hops: ${shortHops ? "yes" : "no"}
air jumps: ${airJumps}
edge top: ${edges.top}
edge left right: ${edges.sides}
edge bottom: ${edges.bottom}
`;
}

const MORE_TILES =
  "tile ~: lift\ntile /: slope\ntile S: spring 600\ntile L: lock key\ntile s: switch key\ntile O: link o\n";
const PICTURES =
  "\nStomp\n2 stp, 100%\n %   -->   %\nx!        x_\n\nPunch\n2 stp, 100%, mirror\nx%!  -->  x%_\n";

/** A level with any of the things that a platformer may have. Undefined if it cannot be read. */
export function randomPlatformer(seed) {
  const random = randomStream(seed + 1);
  const pick = (values) => values[below(random, values.length)];
  const { numbers, level } = randomCore(seed);
  const rows = level.map((row) => [...row]);
  for (const symbol of pick(["", "!!!!", "!!*", "===~~", "/S~", "kLL", "kLD", "sDD", "OO"])) {
    const row = pick(rows);
    const x = below(random, row.length);
    if (row[x] !== "@") row[x] = symbol;
  }
  const walls = pick([
    "",
    "",
    "drop through: yes\n",
    "step up: 3\n",
    "wall jump: 400\n",
    "wall jump: 400, 0.1 away, needs key\n",
  ]);
  const rules =
    rulesFor(numbers) + MORE_TILES + walls + pick(["", "", "softlocks: strict\n"]) + PICTURES;
  try {
    return puzzleOf(
      rows.map((row) => row.join("")),
      { rules },
    );
  } catch (error) {
    if (["no-end", "bad-start"].includes(error.code)) return undefined;
    throw error;
  }
}
