/** Levels on which a verdict is easy to get wrong. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { describe, expect, test } from "vitest";
import { check, legalActions, loadLevel, solve, step, verify } from "../../src/levels/index.js";
import { getaway, scratch } from "../support/cli.js";
import { CAVE, CAVES } from "./games-support.js";
import { DOOR, hardRows, read, start } from "./support.js";

const fault = (name) => read(`test/fixtures/faults/levels/${name}`);
const JUMPER = fault("jumper.rules");
const withLine = (rules, line) => rules.replace("\n", `\n${line}\n`);
const messagesOf = ({ problems }) => problems.map(({ message }) => message);

describe("a proof", () => {
  test.each([
    ["hopeless-office", "office-goal", 109],
    ["wrong-optimal", "office-goal", 165],
    ["hopeless-digger", "digger-goal", 69],
  ])("does not come from the planner's failure on %s", (name, game, effort) => {
    const [level, rules] = [fault(`${name}.txt`), fault(`${game}.rules`)];
    expect(verify(level, fault(`${name}.answer`), { rules, legalOnly: true }).ok).toBe(true);
    expect(solve(level, { rules })).toMatchObject({ status: "optimal", effort });
  });

  test("holds for efforts beyond 32 bits", () => {
    const rules = CAVE.replace("1 stp", "10000 stp").replace(/Jump\n.*\n.*\n\n/, "");
    for (const length of [4000, 230_000]) {
      const level = [`*.@${".".repeat(length)}G`, "#".repeat(length + 4)];
      const effort = 10_000 * (length + 5);
      expect(solve(level, { rules })).toMatchObject({ status: "optimal", effort });
    }
  });

  test("covers a death on the way over an exit", () => {
    const report = check(fault("false-out-of-memory.txt"), { rules: fault("exit.rules") });
    expect(report.softlock).toEqual({ effort: 1, plan: ["Run Right"] });
  });
});

describe("by default, check", () => {
  test("fails a sealed goal, whether or not an exit is declared", () => {
    expect(messagesOf(check(fault("default-edge-exit.tmx")))).toEqual(["no plan"]);
    const rules = fault("copied-platformer.rules");
    expect(messagesOf(check(fault("goal-walled-in.txt"), { rules }))).toEqual([
      "no goal can be reached",
    ]);
  });

  test("passes a goal that can be reached, though an exit is nearer", () => {
    const report = check("G....@\n######\n", { rules: fault("exit.rules") });
    expect(report).toMatchObject({ ok: true, effort: 1, ending: "over the right edge" });
  });

  test.each(["@..\n###\n", "@.*\n###\n"])("fails %j, which lacks its game's goal", (level) => {
    expect(messagesOf(check(level, { rules: CAVE }))).toContain("the level has no goal");
  });

  test("says how a level ended", () => {
    expect(check(CAVES.flat, { rules: CAVE }).ending).toBe("at the goal at row 2, column 6");
    const rules = CAVE.replace(/.*: goal\n/g, "");
    expect(check("@.*\n###\n", { rules }).ending).toBe("with the last coin");
  });

  test("fails a softlock, unless the game allows them", () => {
    const level = read("examples/cave/levels/well.tmx");
    expect(check(level, { rules: CAVE }).problems).toMatchObject([{ criterion: "softlock" }]);
    const rules = withLine(CAVE, "softlocks: allowed");
    expect([check(level, { rules }).ok, check(DOOR).ok]).toEqual([true, true]);
    expect(check(level, { rules, softlocks: true }).ok).toBe(false);
  });

  test("refuses a misspelt option", () => {
    expect(() => check(DOOR, { softlock: true })).toThrow('did you mean "softlocks"?');
  });

  test("stops proving an effort after a fixed amount of work, but not for a baseline", () => {
    const symbolAt = (x, y) =>
      x + y === 0 ? "@" : (x * x * 7 + y * y * 13 + x * y) % 11 < 4 ? "*" : " ";
    const level = Array.from({ length: 40 }, (_, y) =>
      Array.from({ length: 40 }, (_, x) => symbolAt(x, y)).join(""),
    );
    const walk = (name, picture) => `\n${name}\n1 stp, 100%, mirror\n${picture}\n`;
    const moves = [
      walk("Up", "  . -->   %\nx%      x"),
      walk("Down", "x%  -->  x\n .        %"),
      walk("Run", "x%. --> x %"),
    ];
    const header =
      "version: 2\nhero: crouching\nedge top right bottom left: wall\ntile @: start\ntile *: coin\n";
    const options = { rules: `${header}softlocks: allowed\n${moves.join("")}` };
    const report = check(level, options);
    expect(report).toMatchObject({ ok: true, status: "unknown" });
    expect(check(level, options)).toEqual(report);
    const baseline = report.lowerBound;
    expect(check(level, { ...options, baseline, timeLimit: 0.2 }).ok).toBe(false);
  });
});

describe("strict softlocks", () => {
  const rules = withLine(JUMPER, "softlocks: strict");

  test("are where the hero stands and can only die", () => {
    const level = fault("only-death.txt");
    expect(check(level, { rules: JUMPER }).ok).toBe(true);
    expect(messagesOf(check(level, { rules }))).toEqual([expect.stringMatching(/at row 8,/)]);
  });

  test("are not where the hero falls to death", () => {
    expect(check(fault("high-ceiling.txt"), { rules }).ok).toBe(true);
  });
});

describe("a jump", () => {
  const crosses = (jump, gap, headroom) => {
    const rules = JUMPER.replace("4 high, 8 far", jump).replace(/\nSteer[^]*/, "");
    const air = ".".repeat(gap);
    const rows = [
      `#${"#".repeat(gap)}#`,
      ...Array(headroom).fill(`.${air}.`),
      `S${air}G`,
      `#${air}#`,
    ];
    return solve(rows, { rules }).status === "optimal";
  };

  test("reaches less far under a low ceiling", () => {
    expect(check(fault("low-ceiling.txt"), { rules: JUMPER }).ok).toBe(false);
    expect(check(fault("high-ceiling.txt"), { rules: JUMPER }).ok).toBe(true);
  });

  test.each([
    ["4 high, 8 far", 4, 7],
    ["4 high, 8 far", 1, 3],
    ["2.25 high, 6.5 far", 3, 5],
    ["1.5 high, 6 far", 2, 5],
    ["1.5 high, 6 far", 1, 3],
  ])("of %s under %i cells of headroom crosses a gap of %i", (jump, headroom, gap) => {
    expect([crosses(jump, gap, headroom), crosses(jump, gap + 1, headroom)]).toEqual([true, false]);
  });

  test("of 1.9 cells does not climb a ledge of two", () => {
    const rules = JUMPER.replace("4 high", "1.9 high");
    expect(solve("...\n..G\n..#\nS.#\n###", { rules }).status).toBe("hopeless");
    expect(solve("...\n...\n..G\nS.#\n###", { rules }).status).toBe("optimal");
  });
});

describe("nothing is lost", () => {
  test("to a second update of one baseline", async () => {
    const cwd = scratch({
      "a/1.txt": DOOR,
      "a/2.txt": `0\n${hardRows().join("\n")}`,
      "b/1.txt": DOOR,
    });
    const update = (folder) => [
      "check",
      join(cwd, folder),
      "--baseline",
      join(cwd, "b.json"),
      "--update",
    ];
    const first = start(update("a"));
    await new Promise((resolve) => first.child.stdout.once("data", resolve));
    expect(getaway(update("b")).status).toBe(0);
    first.child.kill("SIGINT");
    await first.ended;
    const { efforts } = JSON.parse(readFileSync(join(cwd, "b.json"), "utf8"));
    expect(efforts).toEqual({ "a/1.txt": 23, "b/1.txt": 23 });
  });

  test("to --svg, which replaces only its own pictures", () => {
    const cwd = scratch({ door: DOOR });
    const show = () => getaway(["show", "door", "--svg", "a.svg"], { cwd }).status;
    expect([show(), show()]).toEqual([0, 0]);
    writeFileSync(join(cwd, "a.svg"), '<svg xmlns="http://www.w3.org/2000/svg"/>');
    expect(show()).toBe(2);
  });
});

test("the levels that step gives take room in proportion to the steps", () => {
  const levels = [loadLevel([`@.${"*".repeat(500)}G`, "#".repeat(503)], { rules: CAVE })];
  const bytesAfter = (steps) => {
    while (levels.length <= steps) {
      const name = levels.length % 2 === 1 ? "Run Right" : "Run Left";
      levels.push(step(levels.at(-1), name));
    }
    return serialize(levels).length;
  };
  const [none, some, twice] = [0, 1000, 2000].map(bytesAfter);
  expect(twice - some).toBeLessThan(1.1 * (some - none));
  expect((some - none) / 1000).toBeLessThan(500);
  expect(legalActions(levels.at(-1))[0].name).toBe("Run Right");
});
