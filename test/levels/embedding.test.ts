import { describe, expect, test } from "vitest";
import {
  check,
  frontier,
  isFinished,
  legalActions,
  loadLevel,
  picture,
  route,
  solve,
  step,
  verify,
} from "../../src/levels/index.js";
import { CAVE, CAVES, DIGGER } from "./games-support.js";
import { DOOR, errorOf, jsonLines, published, read } from "./support.js";

describe("after", () => {
  const shaft = "1\n#=####\n#=    \n#=    \n#=####\n#=####\n#= o #\n#= | #\n######";

  test("a hint from half-way up a ladder is the rest of the plan", () => {
    const { plan, effort } = solve(shaft);
    const half = plan.indexOf("Climb Up") + 2;
    const rest = solve(shaft, { after: plan.slice(0, half) });
    expect(rest).toMatchObject({ status: "optimal", plan: plan.slice(half) });
    expect(rest.effort).toBeLessThan(effort);
  });

  test("at every step of a best plan, the rest costs what is left", () => {
    const known = jsonLines(read("cases/known.jsonl")).filter(({ effort }) => effort !== null);
    const levels = [
      ...published.slice(0, 6).map(({ text }) => loadLevel(text)),
      ...known.slice(0, 25).map(({ level, rules }) => loadLevel(level, { rules })),
    ];
    for (let level of levels) {
      const best = solve(level);
      let left = best.effort;
      for (const name of best.plan ?? []) {
        expect(isFinished(level)).toBe(false);
        left -= legalActions(level).find((action) => action.name === name).effort;
        level = step(level, name);
        expect(solve(level)).toMatchObject({ status: "optimal", effort: left });
      }
      expect(isFinished(level)).toBe(best.plan !== null);
    }
  });

  test("the whole must meet P, and the result is about the rest", () => {
    const { plan } = solve(DOOR);
    const half = plan.findIndex((name) => /Kick|Punch/.test(name)) + 1;
    const [after, rest] = [plan.slice(0, half), solve(DOOR, { after: plan.slice(0, half) })];
    expect(rest.chance).not.toBe("153/200");
    expect(verify(DOOR, rest, { after, chance: 76 }).finding).toBe("correct");
    expect(verify(DOOR, rest, { after, chance: 77 }).message).toMatch(/76.5% with the actions/);
    expect(solve(DOOR, { after: plan, chance: 76 })).toMatchObject({ effort: 0, plan: [] });
    expect(solve(DOOR, { after: plan, chance: 77 }).status).toBe("hopeless");
    expect(frontier(DOOR, { after: plan }).points).toEqual([
      { effort: 0, chance: "1/1", plan: [] },
    ]);
  });

  test.each([
    [["Step Right", "Step Right"], /step 2, "Step Right", needs an open cell at row 2, column 9/],
    [["step left"], /step 1, "step left", is not an action; did you mean "Step Left"/],
  ])("%j is refused", (after, message) => {
    const error = errorOf(() => solve(DOOR, { after }));
    expect(error).toMatchObject({ code: "illegal-step", message: expect.stringMatching(message) });
  });
});

describe("forbid", () => {
  const options = { rules: CAVE };

  test("takes a name, a name without its side, and a rule with or without one", () => {
    const effort = (...forbid) => solve(CAVES.gap, { ...options, forbid }).effort;
    expect(effort("Run Left")).toBe(effort());
    expect(effort("Run")).toBeGreaterThan(effort());
    expect(effort("Jump Left")).toBe(effort());
    expect([effort("Jump"), effort("Jump Right")]).toEqual([null, null]);
    expect(effort("Run", "Jump", "Fall")).toBe(null);
  });

  test("binds only the rest, and verify says so", () => {
    const midgame = { ...options, after: ["Run Right"], forbid: ["Run"] };
    expect(solve(CAVES.flat, midgame).status).toBe("optimal");
    const { message } = verify(CAVES.flat, { effort: 1, plan: ["Run Right"] }, midgame);
    expect(message).toBe('illegal: step 1, "Run Right", is forbidden');
  });

  test("cannot take away all that is required", () => {
    const checked = (forbid) => check(CAVES.gap, { ...options, forbid, require: ["Jump"] });
    expect(checked(["Jump Left"]).ok).toBe(true);
    expect(() => checked(["Jump"])).toThrow('"Jump" cannot be both required and forbidden');
  });

  test("refuses a name that stands for nothing", () => {
    const { message } = errorOf(() => solve(CAVES.flat, { ...options, forbid: ["Fly"] }));
    expect(message).toBe('no action is named "Fly"; there are "Run", "Jump", "Fall"');
  });
});

describe("a loaded level", () => {
  const level = loadLevel("M.G\nbbb\n.G.\nBBB", { rules: DIGGER });

  test("is not changed by a step, and survives the way to a worker", () => {
    const dug = structuredClone(step(level, "Dig Right"));
    expect(picture(dug)).toBe("% $\n! !\n $ \n###");
    expect(picture(level)).toBe("% $\n!!!\n $ \n###");
    expect(solve(dug).status).toBe("hopeless");
  });

  test("lists each legal action once", () => {
    expect(legalActions(level).map(({ name }) => name)).toEqual(["Run Right", "Dig Right"]);
  });

  test("gives a route's cells, with what is smashed and taken", () => {
    expect(route(level, ["Dig Right", "Run Right", "Down", "Down"]).slice(1)).toMatchObject([
      { x: 0, y: 0, smashed: [{ x: 1, y: 1 }] },
      { x: 1, y: 0 },
      { x: 1, y: 1 },
      { x: 1, y: 2, coins: [{ x: 1, y: 2 }] },
    ]);
  });

  test.each([
    [() => legalActions(DOOR), "bad-level"],
    [() => isFinished(null), "bad-level"],
    [() => picture({}), "bad-level"],
    [() => step(level, legalActions(level)[0]), "bad-action"],
    [() => step(level, "Up"), "illegal-step"],
    [() => route(level, null), "bad-plan"],
    [() => solve(level, { rules: DIGGER }), "bad-option"],
  ])("bad call %# is refused", (call, code) => {
    expect(errorOf(call)).toMatchObject({ name: "InputError", code });
  });
});
