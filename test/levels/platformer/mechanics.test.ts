import { describe, expect, test } from "vitest";
import {
  check,
  legalActions,
  loadLevel,
  picture,
  route,
  solve,
  verify,
} from "../../../src/levels/index.js";
import { makePddl } from "../../../src/levels/pddl.js";
import { HEADER } from "./random-levels.js";

/** The jump rises 51.7 pixels, which is 3.2 cells, and crosses a gap of 7. */
const NUMBERS = "cell: 16\nbody: 12 x 14\ngravity: 1000\nrun: 160\njump: 330\n";
const TILES = "tile ~: lift\ntile /: slope\ntile S: spring 500\ntile L: lock key\ntile O: link o\n";

/** A line replaces the one that has its key. */
const rulesWith = (...lines) =>
  HEADER +
  TILES +
  lines.reduce(
    (text, it) => `${text.replace(new RegExp(`^${it.split(":")[0]}:.*\n`, "m"), "")}${it}\n`,
    NUMBERS,
  );
const checked = (level, ...lines) => check(level, { rules: rulesWith(...lines) });
const finishes = (level, ...lines) => checked(level, ...lines).status === "optimal";

const ledge = (cells, side = ".") => [
  "......G",
  ...Array(cells - 1).fill(`....${side}##`),
  `@...${side}##`,
  "#######",
];
const gap = (cells, filling = ".") => [`@.${".".repeat(cells)}.G`, `##${filling.repeat(cells)}##`];

describe("a level needs, and is finished with", () => {
  const LOW_ROOF = ["#########", "#########", "@.......G", "#########"];
  test.each([
    ["a higher jump", ledge(4), [], ["jump: 370"]],
    ["a faster run", gap(8), [], ["run: 180"]],
    ["a weaker gravity on the way down", gap(8), [], ["gravity: 1000 up, 600 down"]],
    ["a slower fall", gap(8), [], ["fall: 120"]],
    ["an air jump", ledge(6), [], ["air jumps: 1"]],
    ["a second air jump", ledge(9), ["air jumps: 1"], ["air jumps: 2"]],
    [
      "short hops",
      ["^^^^^^^", ".......", ".......", "@..^..G", "#######"],
      [],
      ["short hops: yes"],
    ],
    ["wall jumps", ledge(12), [], ["wall jump: 300"]],
    [
      "wall jumps that push off less",
      ledge(12).map((it) => `......${it}`),
      ["wall jump: 300, 0.4 away"],
      ["wall jump: 300, 0.1 away"],
    ],
    ["a shorter body", LOW_ROOF.with(1, "..#######"), ["body: 12 x 17"], ["body: 12 x 16"]],
    ["a narrower body", ["@....", "##.##", "..G..", "#####"], ["body: 17 x 14"], ["body: 16 x 14"]],
    ["a step up", ledge(3), ["jump: 310"], ["jump: 310", "step up: 4"]],
    ["a drop through a floor", ["@..", "---", "...", "..G", "###"], [], ["drop through: yes"]],
    ["sides that wrap", [".#.", ".#.", ".#.", ".#.", "@#G", "###"], [], ["edge left right: wrap"]],
    ["an open top", ["..#..", "..#..", "@.#.G", "#####"], ["edge top: wall"], []],
  ])("%s", (_, level, without, lines) => {
    expect([finishes(level, ...without), finishes(level, ...lines)]).toEqual([false, true]);
  });

  test.each([
    ["a ladder", ledge(9, "="), "=", "Climb Up"],
    ["a lift that rises", [...ledge(9, "~").slice(0, -1), "####~##"], "~", "Ride Up"],
    ["a lift that crosses", gap(20, "~"), "~", "Run Right"],
    ["a spring", ledge(7).with(-1, "###S###"), "S", expect.stringMatching(/^Bounce 7 up/)],
    [
      "a link in the air",
      ["....#.O.", "..O.#...", "....#...", "....#...", "@...#..G", "########"],
      "O",
      "Enter",
    ],
  ])("%s", (_, level, symbol, move) => {
    expect(checked(level, "edge top: wall").plan).toContainEqual(move);
    expect(
      finishes(
        level.map((row) => row.replaceAll(symbol, ".")),
        "edge top: wall",
      ),
    ).toBe(false);
  });

  test("a slope, even by a hero who cannot jump", () => {
    const level = ["....G", ".../#", "@./##", "#####"];
    const options = { rules: rulesWith(), forbid: ["Jump"] };
    expect(solve(level, options).plan).toEqual([
      "Run Right",
      "Run Up Right",
      "Run Up Right",
      "Run Right",
    ]);
    expect(
      solve(
        level.map((row) => row.replace("/", "#")),
        options,
      ).status,
    ).toBe("hopeless");
  });

  test.each([
    ["air jumps: 1, needs key", 6],
    ["wall jump: 300, needs key", 12],
  ])("the item for %s", (line, height) => {
    expect([
      finishes(ledge(height), line),
      finishes(ledge(height).with(-2, "@k...##"), line),
    ]).toEqual([false, true]);
  });

  test("a key that is taken in the same jump as its door is passed", () => {
    const level = [...Array(5).fill(".....D.."), "...k.D..", ".....D..", "@....D.G", "#.....##"];
    expect(checked(level).story).toContain("take the key item at row 6, column 4");
    expect(finishes(level.with(5, ".....D.."))).toBe(false);
  });

  test("a lock beside a body of two cells", () => {
    const level = ["....L...", "@.k.L..G", "########"];
    expect(checked(level, "body: 20 x 28", "edge top: wall").plan).toContain("Unlock Right");
  });

  test("a picture that smashes the floor", () => {
    const level = ["@..", "#!#", "...", "..G", "###"];
    const stomp = "\nStomp\n2 stp, 100%\n %   -->   %\nx!        x_";
    expect([finishes(level), solve(level, { rules: rulesWith() + stomp }).plan?.[1]]).toEqual([
      false,
      "Stomp",
    ]);
  });
});

const ROOFED = "edge top: wall";
const WIDE = "body: 24 x 14";
const TALL = "body: 12 x 28";
const SLOW = ["run: 120", "jump: 280"];

test.each([
  [
    "a deadly top kills on every column's line",
    ["......", "@..#.G", "######"],
    ["jump: 400", "edge top: deadly"],
    false,
  ],
  [
    "a ladder's foot is no hole in a floor",
    ["..=...", "@.=...", "------", "......", ".....G", "######"],
    [TALL],
    false,
  ],
  [
    "the head can take hold of a ladder",
    ["..G..", ...Array(5).fill("..=.."), ".....", ".....", "@....", "#####"],
    ["body: 12 x 16"],
    true,
  ],
  [
    "a switch over a gap can be pressed",
    ["....#.", "@.s.DG", "##.###"],
    [ROOFED, "tile s: switch key"],
    true,
  ],
  ["a lock beyond a gap can be opened", ["#######", "@k..L.G", "###.###"], [], true],
  [
    "a lock at the head's height can be opened",
    ["...L...", "@k....G", "#######"],
    [TALL, ROOFED],
    true,
  ],
  [
    "a lock across the seam can be opened",
    ["L.G#@k", "######"],
    [ROOFED, "edge left right: wrap"],
    true,
  ],
  [
    "a lock is a wall to jump from",
    [".....G", ...Array(6).fill("....LL"), "@...LL", "######"],
    ["wall jump: 280"],
    true,
  ],
  [
    "a key opens a door in one fall, though a lock has its name",
    ["@....#..L", "##...#...", "##kkk#...", "##...#...", "##...D...", "##...D..G", "##^^^####"],
    [ROOFED],
    true,
  ],
  [
    "and shuts one",
    [
      "@....#..L",
      "##...#...",
      "##...#...",
      "##kkk#...",
      "##...#...",
      "##NNN#...",
      "##...G...",
      "#########",
    ],
    [ROOFED],
    false,
  ],
  [
    "boots work in the jump that takes them",
    ["............", ".....k......", "@........G..", "#^^^^^^^####"],
    ["air jumps: 1, needs key"],
    true,
  ],
  [
    "a wide body bounces on a spring of one cell",
    ["......G", ".....##", ...Array(4).fill("......."), ".@.....", "###S###"],
    [WIDE],
    true,
  ],
  [
    "a wide body does not arrive between two walls",
    [".@.O.#O#....G.", "##############"],
    [WIDE, ROOFED],
    false,
  ],
  [
    "a coin above a slope's foot is taken on the way",
    ["..*..G", "@../##", "######"],
    ["jump: 100"],
    true,
  ],
])("%s", (_, level, lines, isFinishable) => {
  expect(finishes(level, ...SLOW, ...lines)).toBe(isFinishable);
});

test("a key that is spent in the air can leave the hero only death", () => {
  const level = ["#.........#..", "L.........#..", "#.....k@..L.G", "#^###########"];
  expect(checked(level, ...SLOW, ROOFED, "softlocks: strict").softlock.plan).toContain(
    "Unlock Left",
  );
});

test("a wide body punches to both sides", () => {
  const rules = `${rulesWith(WIDE, ROOFED)}\nPunch\n2 stp, 100%, mirror\n %!   -->    %_\nx#          x#\n`;
  const statuses = [".@..!!..G", "G..!!..@."].map(
    (row) => solve([row, "#########"], { rules }).status,
  );
  expect(statuses).toEqual(["optimal", "optimal"]);
});

test("the hero can stand on the top row", () => {
  const level = [`..${"#".repeat(20)}..`, `@.${"#".repeat(20)}.G`, "#".repeat(24)];
  const { plan } = checked(level);
  expect(route(loadLevel(level, { rules: rulesWith() }), plan).map(({ y }) => y)).toContain(-1);
});

test("one fall must take a column of coins whole, and can miss one", () => {
  const level = [
    "@....",
    "##...",
    "..*..",
    ".....",
    "...*.",
    ".....",
    ".....",
    ".....",
    ".....",
    "G....",
    "#####",
  ];
  expect(checked(level)).toMatchObject({
    status: "optimal",
    softlock: { plan: expect.any(Array) },
  });
  expect(finishes(level.toSpliced(5, 0, ...Array(6).fill("....."), "*...*"))).toBe(false);
});

test("a pass by a lift says so", () => {
  expect(checked(gap(20, "~")).ending).toMatch(/by a lift whose timing is not checked$/);
  expect(checked(gap(2)).ending).toBe("at the goal at row 1, column 6");
});

test("a jump can be required or forbidden, and --after takes its name", () => {
  const rules = rulesWith();
  expect(check(gap(3), { rules, require: ["Jump"] }).ok).toBe(true);
  expect(check(gap(0), { rules, require: ["Jump"] }).ok).toBe(false);
  expect(solve(gap(3), { rules, forbid: ["Jump"] }).status).toBe("hopeless");
  expect(solve(gap(3), { rules, after: ["Run Right", "Jump 4 Right"] }).plan).toEqual([
    "Run Right",
  ]);
  expect(verify(gap(3), "Required Effort: 9\nJump 9 Right\n", { rules }).message).toMatch(
    /"Jump 9 Right", is no move from row 1, column 1; there are "Run Right"/,
  );
});

test("a drawn jump keeps its names, and the others get a number", () => {
  const rules = `${rulesWith()}\nJump\n1 stp, 100%, mirror\njump: 1 high, 4 far\n`;
  const names = legalActions(loadLevel(gap(3), { rules, after: ["Run Right"] })).map(
    ({ name }) => name,
  );
  expect(names).toEqual(expect.arrayContaining(["Jump 4 Right", "Jump 4 Right (2)"]));
});

test("a plan is drawn along its true arc", () => {
  const level = loadLevel(["..........", "..........", "..........", ...gap(6)], {
    rules: rulesWith(),
  });
  const plan = ["Run Right", "Jump 7 Right"];
  expect(Math.min(...route(level, plan)[2].arc.map(({ y }) => y))).toBeCloseTo(3 - 51.7 / 16, 1);
  expect(picture(level, plan).split("\n")[0]).toBe("   ****   ");
});

test("PDDL has one name for each place and action", () => {
  const { domain } = makePddl(
    loadLevel(
      ["..*..G", ...ledge(4).slice(1)].map((it) => it.padEnd(7, ".")),
      { rules: rulesWith("wall jump: 300") },
    ),
  );
  const names = [
    ...domain.match(/\(:action \S+/g),
    ...domain.split(":constants")[1].split(")")[0].trim().split(/\s+/),
  ];
  expect(new Set(names).size).toBe(names.length);
});

describe("the nearest miss", () => {
  const missIn = (report) =>
    report.problems.flatMap(({ picture = "" }) =>
      picture.split("\n").filter((it) => /miss|short/.test(it)),
    );

  test("of a ledge that is too high is the height that it lacks", () => {
    expect(missIn(checked(ledge(4)))).toEqual([
      "The nearest miss is the jump from row 5, column 5 to row 1, column 6.",
      'It falls 12 pixels short in height, and needs "jump: 367".',
    ]);
    expect([366, 367].map((it) => finishes(ledge(4), `jump: ${it}`))).toEqual([false, true]);
  });

  test("of a gap is the distance, and each number that it names will do", () => {
    const level = gap(8)
      .map((row) => row + row.at(-1).replace("G", "."))
      .with(0, `@${".".repeat(11)}G`);
    const [, pixels, jump, run] =
      /falls ([\d.]+) pixels short across, and needs "(jump: \d+)" or "(run: \d+)"/.exec(
        missIn(checked(level))[1],
      );
    // The body has 39 frames, in which it must cross the gap less its own width.
    expect(Number(pixels)).toBeCloseTo(8 * 16 - 12 - (39 * 160) / 60, 0);
    expect([jump, run].map((it) => finishes(level, it))).toEqual([true, true]);
  });

  test("leads to the goal, though another ledge is nearer", () => {
    const row = (left, right) => left.padEnd(60, ".") + right;
    const level = [
      row("", ".G"),
      ...Array(3).fill(row("#", "##")),
      row("#", "##"),
      row("##...@", "##"),
      "#".repeat(62),
    ];
    expect(missIn(checked(level))[0]).toMatch(/to row 1, column 61\.$/);
  });

  test("is the least change, though a stronger hero may miss an opening too", () => {
    const level = [...Array(7).fill("##....."), "G......", "##@....", "#######"];
    expect(missIn(checked(level, "run: 150", "jump: 350"))[1]).toMatch(/"jump: 351"/);
  });

  test("is named for a pit that is too deep, and not for a wall", () => {
    const pit = ["@.....G", "###.###", "###.###", "###.###", "###.###", "#######"];
    expect(missIn(checked(pit))[1]).toMatch(/12 pixels short in height/);
    expect(missIn(checked(["@.#.G", "#####"], "edge top: wall"))).toEqual([]);
  });
});

test("a margin fails a jump that only just works", () => {
  const rules = rulesWith();
  expect([2, 5].map((margin) => check(ledge(3), { rules, margin }).ok)).toEqual([true, false]);
  expect(check(ledge(3), { rules, margin: 5 }).problems).toMatchObject([
    {
      criterion: "margin",
      message: "no plan for a hero 5% weaker",
      picture: expect.stringMatching(
        /^That hero has "jump: 313.5" and "run: 152"[^]*short in height/,
      ),
    },
  ]);
  expect(() =>
    check("@G", { rules: "version: 2\nmoves: top-down\ntile @: start\ntile G: goal", margin: 5 }),
  ).toThrow(/moves: platformer/);
});

test.each([
  [HEADER, /line 2.*needs its numbers.*"body: 12 x 14", "gravity: 1000"/],
  [rulesWith("jump: -330"), /replace "-330", in pixels and seconds, with no sign/],
  [rulesWith("jump: ?"), /replace the \? with the number/],
  [rulesWith("run: 0"), /above 0/],
  [rulesWith("body: 12"), /as in "body: 12 x 14"/],
  [rulesWith("run: 3", "gravity: 0.5"), /multiply a speed for one frame by 60/],
  [rulesWith("air jumps: 99"), /at most 5/],
  [rulesWith("edge left: wrap"), /both sides together/],
  [rulesWith("tile T: spring"), /its take-off speed/],
  [rulesWith().replace("cell: 16\n", ""), /add a line like "cell: 16"/],
  [rulesWith("body: 40 x 14"), /needs an open cell for a body of 40 x 14/],
  ["version: 2\nmoves: top-down\ngravity: 5", /line 3.*says "moves: platformer"/],
])("faulty rules, case %#, say why", (rules, message) => {
  expect(() => check(["#@.#G", "#####"], { rules })).toThrow(message);
});
