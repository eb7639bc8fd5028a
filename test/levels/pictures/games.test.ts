/** The pictures and messages of other games than the puzzle. */
import { describe, expect, test } from "vitest";
import { check, loadLevel, picture, solve, verify } from "../../../src/levels/index.js";
import { playLegal } from "../../../src/levels/midgame.js";
import {
  applyAction,
  indexOf,
  legalActions as legalIn,
  startState,
} from "../../../src/levels/rules/state.js";
import { planSvg } from "../../../src/levels/pictures/plan-svg.js";
import { routeLegend } from "../../../src/levels/pictures/route.js";
import { CAVE, CAVES, DIGGER, dungeon, PLATFORMER } from "../games-support.js";
import { jsonLines, read } from "../support.js";

const exits = dungeon().replace(/edge .*/, "edge right: exit");

test.each([
  [DIGGER, "MBG\nBBB", ["Run Right"], "needs an open cell at row 1, column 2, which is solid"],
  [
    DIGGER,
    "M.G\n..B",
    ["Run Right"],
    /a cell that is .*solid.* at row 2, column 1, which is empty/,
  ],
  [DIGGER, "M-BG\nB..B", ["Run Right", "Run Right"], "open cell at row 1, column 3"],
  [DIGGER, "M-G\nBbB", ["Dig Right"], "at row 1, column 2, which is rope"],
  [DIGGER, "MG\nBB", ["Run Left"], "which is in the wall around the map"],
  [DIGGER, "MGG\nBBB", ["Run Right"], "ends at row 1, column 2, with 1 coin left"],
  [DIGGER, "MG.\nBBB", ["Run Right", "Run Right"], "comes after the level's end"],
  [dungeon(), "   \n@^G\n###", ["Step Right"], "which is deadly"],
  [dungeon(), "   \n@ G\n###", ["Step Right"], "at row 2, column 2, which is no goal"],
  [exits, "  \n@ \n##", ["Step Left"], "beyond the left edge, which is open"],
  [exits, "  \n*@\n##", ["Step Right"], "would leave with 1 coin left"],
  [PLATFORMER, "---\n---\n---", ["Fall"], "beyond a deadly edge"],
])("verify, case %#, says why a plan is illegal", (rules, level, plan, why) => {
  expect(verify(level, { effort: 1, plan }, { rules }).message).toMatch(why);
});

test.each([
  [CAVE, CAVES.walled, "No goal can be reached."],
  [CAVE, "##...\n*#.@G\n#####", "1 coin cannot be reached: row 2, column 1."],
  [DIGGER, "BB.M.BB\nBB.B.BB\nBBGBGBB", "No plan takes every coin and finishes the level."],
])("the reason for no hope, case %#", (rules, level, reason) => {
  expect(check(level, { rules }).problems[0].picture).toContain(reason);
});

/** The cells that the feet can be in, and the coins that can be taken, by plain search. */
function plainReach({ map, actions }) {
  const states = new Map([["", startState(map)]]);
  for (const state of states.values()) {
    for (const action of legalIn(map, state, actions)) {
      const next = applyAction(map, state, action);
      const key = JSON.stringify([
        next.feet,
        next.posture,
        [...next.smashed].sort(),
        [...next.taken].sort(),
      ]);
      if (!states.has(key)) states.set(key, next);
    }
  }
  const all = [...states.values()];
  return {
    feet: new Set(all.map(({ feet }) => indexOf(map, feet))),
    taken: new Set(all.flatMap(({ taken }) => [...taken])),
  };
}

test("what is said to be out of reach is, and the picture marks what is not", () => {
  const hopeless = jsonLines(read("cases/known.jsonl")).filter(({ effort }) => effort === null);
  let named = 0;
  for (const { level: text, rules } of hopeless.slice(0, 60)) {
    const level = loadLevel(text, { rules });
    const { map } = level;
    const { feet, taken } = plainReach(level);
    const { picture } = check(level).problems.find(({ criterion }) => criterion === "plan");
    const [reason, ...rows] = picture.split("\n");
    for (const [, row, column] of reason.matchAll(/row (\d+), column (\d+)/g)) {
      expect(taken.has(indexOf(map, { x: column - 1, y: row - 1 })), text).toBe(false);
      named++;
    }
    if (reason.startsWith("No goal can")) {
      expect(
        [...map.setting.goals].filter((cell) => feet.has(cell)),
        text,
      ).toEqual([]);
    }
    [...rows.join("")].forEach((symbol, cell) => {
      if (feet.has(cell)) expect(symbol, text).toMatch(/[.o|$G]/);
      else if (reason.includes("can reach the")) expect(symbol, text).not.toBe(".");
    });
  }
  expect(named).toBeGreaterThan(0);
});

describe("a jump over spikes to a coin and a goal", () => {
  const level = loadLevel(".....\n.....\n@..*G\n#^^##", { rules: CAVE });
  const { plan } = solve(level);

  test("is drawn along its path", () => {
    expect(picture(level, plan)).toBe(" **  \n*  * \n%  $G\n#^^##");
    expect(routeLegend(level.map)).toBe("% start   * route   G goal   $ coin   ^ deadly");
  });

  test("is animated along it too, with rising times", () => {
    const svg = planSvg(level.map, playLegal(level, plan).plan, "Spikes");
    expect(svg).toContain('d="M0,2L0,1L1,0L2,0L3,1L3,2L3.5,2L4,2"');
    for (const [, id] of svg.matchAll(/url\(#([\w-]+)\)/g)) expect(svg).toContain(`id="${id}"`);
    for (const [, keyTimes] of svg.matchAll(/keyTimes="([^"]*)"/g)) {
      const times = keyTimes.split(";").map(Number);
      expect(times).toEqual(times.toSorted((a, b) => a - b));
    }
  });
});

test("a trail breaks off at a link, and goes on at its other end", () => {
  const rules =
    "version: 2\ntile #: solid\ntile .: empty\ntile @: start\ntile G: goal\ntile 1: link one\nmoves: top-down";
  const level = loadLevel("@1###1G", { rules });
  const svg = planSvg(level.map, playLegal(level, solve(level).plan).plan, "");
  expect(svg).toContain('d="M0,0L0.5,0L1,0L1,0M5,0L5.5,0L6,0"');
});
