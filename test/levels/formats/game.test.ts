import { describe, expect, test } from "vitest";
import {
  BUILTIN_RULES,
  parseGame,
  puzzleGame,
} from "../../../src/levels/formats/game/game-file.js";
import { withLinesFor } from "../../../src/levels/init/draft.js";
import { jumpEnds } from "../../../src/levels/formats/game/jump.js";
import { levelsIn } from "../../../src/levels/formats/level/levels.js";
import { nameOfMeaning } from "../../../src/levels/rules/game.js";
import { solve } from "../../../src/levels/index.js";
import { errorOf, read } from "../support.js";
import { drawn, load, rulesWith } from "./support.js";

const PLATFORMER = read("examples/games/platformer.rules");
const DIGGER = read("examples/games/digger.rules");
const FROZEN = read("test/fixtures/office/game-v2.rules");
const TILES = ["tile @: start", "tile G: goal", "tile .: empty"];
const effortOf = (rows, rules) => solve(rows, { rules }).effort;

describe("a rules file", () => {
  test("of version 2 keeps its meaning", () => {
    const game = parseGame(FROZEN);
    const meanings = [...game.tiles].map(
      ([name, it]) => `${name}=${nameOfMeaning(game, it.meaning)}`,
    );
    expect(meanings.join()).toBe(
      '.=empty, =empty,X=solid,"=solid,:=solid,old stone=solid,b=smashable,H=ladder,-=rope,' +
        "v=vine,_=one-way,@=start,Player=start,G=goal,^=deadly,*=coin",
    );
    expect(game).toMatchObject({
      posture: "standing",
      start: { x: 1, y: 2 },
      edges: { top: "open", right: "wall", bottom: "deadly", left: "wall" },
    });
    const rope = ["XXXXXXX", "...---.", "..v.*.G", "XX^^^_X"];
    const swings = Array(3).fill("Swing Right");
    expect(solve(rope, { rules: FROZEN }).plan).toEqual(["Step Right", ...swings, "Step Right"]);
  });

  test("without the line is the puzzle, even if a rule is named like a header", () => {
    expect(parseGame(BUILTIN_RULES)).toMatchObject({ isPuzzle: true, softlocks: "allowed" });
    const { isPuzzle, actions } = parseGame("version: 2\n1 stp, 5%\nx% --> x%");
    expect([isPuzzle, actions[0].name]).toEqual([true, "version: 2"]);
  });

  test("reads the same with a BOM, any line ends, and an indent", () => {
    const saved = `\uFEFF\n${DIGGER}`.replaceAll("\n", " \r\r\n  ");
    expect(parseGame(saved)).toEqual(parseGame(`\n${DIGGER}`));
  });

  test("reads the same with comments and commas, as people type them", () => {
    const lines = [
      ["// no comment", "// My game: the first"],
      ["version: 2", "Version:2 // always"],
      ["edge left right: wall", "edge left, right: wall // note: both"],
      ["edge top bottom: open", "edge top,bottom : open// no space"],
      ['tile A B , "a // b" "c": solid', 'tile A, B , "a // b","c": solid // the "rock"'],
      ['tile ": ladder', 'tile ": ladder // a "quote"'],
      ['match a=1 url="http://x": coin', "match a = 1, url=http://x: coin // why"],
      ['ignore: a "b:c"', "ignore a, b:c"],
      ['skip "a" "b c"', 'skip: a, "b c" // old'],
      ['start in "a.txt": 3,12', "Start In a.txt: 3, 12"],
      ["Hop", "Hop // name: short"],
      ["1 stp, 100%", "1 stp, 100% // cheap"],
      ["jump: 1 high, 1 far", "jump: 1 high, 1 far // at most"],
    ];
    const [plain, typed] = [0, 1].map((at) => parseGame(lines.map((it) => it[at]).join("\n")));
    expect([...plain.tiles.keys()]).toEqual(["A", "B", ",", "a // b", "c", '"']);
    expect(typed).toEqual(plain);
  });

  const DIG = "Dig\n1 stp, 100%\n o         o\n |   -->   |\nx!        x.\n";

  test.each(["", "version: 2\n"])(
    "under %j takes ! to . for a smash, and refuses any other change",
    (head) => {
      expect(parseGame(head + DIG).actions[0].smashes).toEqual([{ dx: 0, dy: 1 }]);
      expect(errorOf(() => parseGame(head + DIG.replace("x!", "x#"))).code).toBe("bad-change");
      expect(parseGame(`version: 2\n${BUILTIN_RULES}`).actions).toEqual(puzzleGame().actions);
    },
  );

  const rule = (...lines) => rulesWith("", "Go", "1 stp, 100%", ...lines);
  const wide = `x%${".".repeat(101)} --> x%`;

  test("may have a picture of any size", () => {
    expect(parseGame(`Go\n1 stp, 100%\n${wide}`).actions[0].conditions).toHaveLength(101);
  });

  test.each([
    ["version: 3\nactions: office", 1, /not version "3"/],
    ["# Mine\nversion: 2\nactions: office", 1, /begin with "version: 2".*"\/\/"/],
    [rulesWith("hero: crouching # small"), 3, /a comment begins with "\/\/"/],
    [rulesWith("match collides: solid"), 3, /KEY=VALUE.* in place of "collides"/],
    [rulesWith("match name=Spawn Point: start"), 3, /in place of "Point"/],
    [rulesWith("match id=9..2: solid"), 3, /lower end/],
    [rulesWith("match: solid"), 3, /a name after "match"/],
    [rulesWith("skip"), 3, /a name after "skip"/],
    [rulesWith("goal: 2,3"), 3, /goal in "level-1.tmx"/],
    [rulesWith('start at "a": 2,3'), 3, /start in "level-1.tmx"/],
    [rulesWith('start in "a": 2,3', 'start in "a": 2,4'), 4, /line 3 already/],
    [rulesWith("softlocks: no"), 3, /allowed, strict/],
    ["tile X: solid\nactions: office", 1, /begin with "version: 2"/],
    ["version: 2\ntile X: solid", undefined, /actions: office/],
    [rulesWith("tiles X: solid"), 3, /one of actions, .* "tiles"/],
    [rulesWith("tile X solid"), 3, /needs a colon/],
    [rulesWith("tile stone: solid"), 3, /in straight quotes/],
    [rulesWith("tile X: ?"), 3, /one of empty, solid/],
    [rulesWith("tile X: solid", "tile X: empty"), 4, /line 3 already/],
    [rulesWith("edge up: wall"), 3, /top, right, bottom, left/],
    [rulesWith("start: 0,1"), 3, /from 1/],
    [rulesWith("kind goal: empty"), 3, /new word/],
    [rulesWith("symbol x: solid"), 3, /do not use yet/],
    [rulesWith("symbol D: deadly"), 3, /in place of "deadly"/],
    [rulesWith("", "Drop", "1 stp, 5%", "x% --> x%"), 4, /the header defines it too/],
    [rule("x% --> x%", "", "tile X: solid"), 8, /above the first rule/],
    [rule("x%. --> x %", "or", "x% --> x%"), 8, /same postures, move and smashes/],
    [rule("x%. --> x%#"), 6, /cannot turn "." into "#"/],
    [rule("x% --> x%="), 6, /cannot turn a blank/],
    [rule("jump: 13 high, 2 far"), 6, /1 to 12 high/],
    [rule("jump: 1 high, 2 far", "x% --> x%"), 7, /no picture/],
    [rulesWith("symbol H: solid ladder", "Go", "1 stp, 5%", "x%H --> x %"), 6, /moves into/],
  ])("is refused: %j", (text, line, message) => {
    const error = errorOf(() => parseGame(text));
    expect(error.message).toMatch(message);
    expect(error.line).toBe(line);
  });
});

describe("a jump", () => {
  const course = (...below) => [...Array(8 - below.length).fill("-".repeat(20)), ...below];
  const wall = (height) => course(...Array(height).fill("------X".padEnd(20, "-")), "X".repeat(20));
  const gap = (width) => course(`XXXX${"-".repeat(width)}`.padEnd(20, "X"));

  test.each([
    ["a wall 4 high", wall(4), "optimal"],
    ["a wall 5 high", wall(5), "hopeless"],
    ["a gap of 7", gap(7), "optimal"],
    ["a gap of 9, by steering after it", gap(9), "optimal"],
    ["a gap of 10", gap(10), "hopeless"],
  ])("of the platformer at %s", (_, rows, status) => {
    expect(solve(rows, { rules: PLATFORMER }).status).toBe(status);
  });

  test.each(["standing", "crouching"])(
    "while %s never cuts a corner, nor passes its limits",
    (posture) => {
      const ends = jumpEnds(3, 5, posture);
      expect(Math.min(...ends.map(({ move }) => move.dy))).toBe(-3);
      expect(Math.max(...ends.map(({ move }) => move.dx))).toBe(5);
      for (const { move, ways } of ends) {
        for (const way of ways) {
          const own = posture === "standing" ? ["0,0", "0,-1"] : ["0,0"];
          const open = new Set([...own, ...way.map(({ dx, dy }) => `${dx},${dy}`)]);
          const fits = (x, y) =>
            open.has(`${x},${y}`) && (own.length < 2 || open.has(`${x},${y - 1}`));
          const seen = new Set();
          const visit = (x, y) => {
            if (seen.has(`${x},${y}`) || !fits(x, y)) return;
            seen.add(`${x},${y}`);
            for (const [dx, dy] of [
              [1, 0],
              [0, 1],
              [0, -1],
            ])
              visit(x + dx, y + dy);
          };
          visit(0, 0);
          expect(seen).toContain(`${move.dx},${move.dy}`);
        }
      }
    },
  );

  test("is named by its end, and straight up it has no side", () => {
    const { actions } = parseGame("version: 2\nHop\n1 stp, 100%, mirror\njump: 1 high, 1 far");
    expect(actions.map(({ name, family }) => `${family}: ${name}`)).toEqual([
      "Hop: Hop 1 up",
      "Hop: Hop 1 Right",
      "Hop: Hop 1 Left",
      "Hop: Hop 1 up 1 Right",
      "Hop: Hop 1 up 1 Left",
    ]);
  });
});

describe("a one-way platform", () => {
  const header = ["edge top right bottom left: wall", "tile _: one-way", ...TILES];
  const jumper = PLATFORMER.replace(/edge.*\n|start.*\n/g, "").replace(
    "tile X",
    `${header.join("\n")}\ntile X`,
  );

  test("lets a jump up through it, and then holds", () => {
    const plan = solve(["....G", "_____", ".XXXX", "@XXXX"], {
      rules: jumper.replace("8 far", "0 far"),
    }).plan;
    expect(plan).toEqual(["Jump 3 up", ...Array(4).fill("Run Right")]);
  });

  test("lets neither a fall nor a jump down through it", () => {
    expect(effortOf(["@..", "___", "..G"], jumper)).toBe(null);
    expect(effortOf(["...", ".X_", "@XG"], jumper)).toBe(null);
    expect(effortOf(["...", ".X.", "@XG"], jumper)).toBe(10);
  });

  test("works with the puzzle's actions: a floor from above, and no wall", () => {
    expect(effortOf(["._.", "@_G", "___", "..."], rulesWith(...header))).toBe(2);
    expect(effortOf([".", "@", "_", "G"], rulesWith(...header))).toBe(null);
  });
});

test.each([
  ["runs along a rope", ["M--G", "B..B"], 3],
  ["falls where there is none", ["M..G", "B..B"], null],
  ["stands on a ladder", ["M.G", "B#B"], 2],
  ["climbs out of a ladder's top", [".G", "M#"], 2],
  ["digs beside and below", ["M.", "Bb", "BG"], 5],
  ["cannot dig under a rope", ["M-", "Bb", "BG"], null],
])("the digger %s", (_, rows, effort) => {
  expect(effortOf(rows, DIGGER)).toBe(effort);
});

describe("a text level under a game", () => {
  const rules = rulesWith(...TILES, "tile 0: empty", "tile 1 ~ 🧱: solid", "edge top: wall");

  test.each([
    ["...\n@.G\n111", 0, ["...", "@.G", "###"]],
    ["100\n...\n@.G", 0, ["#..", "...", "@.G"]],
    ["10\n...\n@.G", 10, ["...", "@.G"]],
    ["A title\n50%\n...\n@.G", 50, ["...", "@.G"]],
    ["```\n~~~\n...\n@.G\n~~~\n```", 0, ["###", "...", "@.G", "###"]],
    ["o🧱=\n|!G", 0, [".#=", "@!G"]],
  ])("%j has P=%d", (text, chance, rows) => {
    const level = load(text, rules);
    expect([level.chance, drawn(level)]).toEqual([chance, rows]);
  });

  test("notes a column of trailing spaces", () => {
    expect(load("... \n@.G ", rules).notes).toEqual([expect.stringContaining("ends in a space")]);
    expect(load("... \n@..G", rules).notes).toEqual([]);
  });

  test("takes its start from the option, or else its tile, or else the header", () => {
    const withStart = `${rules}\nstart: 2,2`;
    expect(drawn(load("...\n..G", withStart))[1]).toBe(".@G");
    expect(drawn(load("...\n@.G", withStart))[1]).toBe("@.G");
    expect(drawn(load("...\n@@.", withStart, { start: [3, 2], goal: [[1, 2]] }))[1]).toBe("G.@");
  });

  test("of the puzzle takes a start and a goal too", () => {
    expect(solve("100\no   \n|   \n####", { start: [2, 2], goal: [[3, 2]] }).plan).toEqual([
      "Step Right",
    ]);
  });

  test.each([
    ["..\n.G", "no-start"],
    ["..\n@@", "two-starts"],
    ["@G", "bad-start"],
    ["o.\n@G", "no-escapee"],
    ["..\n@\tG", "unknown-symbol"],
    ["..\n@.G", "ragged"],
  ])("%j is refused as %s", (text, code) => {
    expect(errorOf(() => load(text, rules)).code).toBe(code);
  });

  test("has exits only where they are declared, once it or its game has a goal", () => {
    const settingOf = (text, lines, options) =>
      load(text, rulesWith(...lines), options).map.setting;
    const closed = { top: "open", right: "open", bottom: "deadly", left: "open" };
    expect(Object.values(settingOf("o \n| ", []).edges)).toEqual(Array(4).fill("exit"));
    expect(settingOf("o \n| ", [], { goal: [[2, 2]] })).toMatchObject({ edges: closed });
    expect(settingOf("o \n| ", ["tile G: goal"])).toMatchObject({ edges: closed, needsGoal: true });
    expect(settingOf("o \n| ", ["tile G: goal", "edge left: exit"])).toMatchObject({
      edges: { ...closed, left: "exit" },
      needsGoal: false,
    });
  });

  test("that lacks its game's goal has no hope", () => {
    expect(solve("..\n@.\n##", { rules }).status).toBe("hopeless");
  });

  test("may have softlocks only in the puzzle, or if its game says so", () => {
    const games = [BUILTIN_RULES, DIGGER, rulesWith(), rulesWith("softlocks: strict")];
    expect(games.map((it) => parseGame(it).softlocks).join()).toBe("allowed,allowed,fail,strict");
  });

  test("needs a way to end", () => {
    expect(errorOf(() => load("M.", DIGGER)).code).toBe("no-end");
  });

  test("with unknown tiles lists them all, and gets a header to fill in", () => {
    const text = '.:o\nA"A';
    const error = errorOf(() => load(text, rules));
    expect(error).toMatchObject({ tiles: [":", "A", '"'], line: 1, column: 2 });
    const game = parseGame(rules);
    const filled = withLinesFor(rules, [
      levelsIn({ name: "", text }, { game })[0].things(),
    ]).replaceAll(": ?", ": ladder");
    expect(drawn(load(text, filled, { start: [1, 2] }))).toEqual([".==", "@=="]);
  });
});
