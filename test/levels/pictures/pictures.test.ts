import { describe, expect, test } from "vitest";
import { randomStream } from "../../../src/base/random.js";
import { frontier } from "../../../src/levels/index.js";
import { puzzleOf } from "../../../src/levels/solve.js";
import { explainNoHope, explainPlan } from "../../../src/levels/explain/explain.js";
import { frontierSvg } from "../../../src/levels/pictures/frontier-svg.js";
import { drawRubble } from "../../../src/levels/generate/rubble.js";
import { drawScene, drawWhole, frameAround } from "../../../src/levels/pictures/picture.js";
import { createNoHopeSearch } from "../../../src/levels/search/no-hope.js";
import { planSvg } from "../../../src/levels/pictures/plan-svg.js";
import { routeOf, routeScene } from "../../../src/levels/pictures/route.js";
import { checkAnswer } from "../../../src/levels/verify/legality.js";
import { DOOR, read, SEALED } from "../support.js";

const puzzle = puzzleOf(read("cases/published/pit-66.txt"), {});
const { map } = puzzle;
const plan = [];
checkAnswer(puzzle, read("cases/published/pit-66.out"), (action) => plan.push(action));

describe("text", () => {
  const scene = routeScene(map, routeOf(map, plan));

  test("shows the route and the smashed cells", () => {
    const rows = ["######", "#  ###", "#o x !", "#|*x*X", "### ##", "######"];
    expect(drawWhole(map, scene)).toEqual(rows);
  });

  test("is painted run by run, within a frame that stays on the map", () => {
    const frame = frameAround(map, { x: 5, y: 3 }, 4, 1);
    const painted = drawScene(scene, frame, (text, ink) => `<${ink}>${text}`);
    expect(painted).toEqual(["<route>*<smashed>x<route>*<smashed>X"]);
  });
});

describe("SVG", () => {
  const svg = planSvg(map, plan, "Pit");

  test("every animation has a rising time for each value, from 0", () => {
    const animations = [...svg.matchAll(/values="([^"]*)" keyTimes="([^"]*)"/g)];
    // The figure's three, one for each smashed cell, and one for each caption.
    expect(animations).toHaveLength(3 + 3 + plan.length);
    for (const [, values, keyTimes] of animations) {
      const times = keyTimes.split(";").map(Number);
      expect(times).toHaveLength(values.split(";").length);
      expect([0, ...times.slice(1), 1].toSorted((a, b) => a - b)).toEqual([...times, 1]);
    }
  });

  test("needs nothing else, and keeps names as text", () => {
    const named = planSvg(map, [{ ...plan[0], name: '<script>&"' }], "<b>");
    expect(named).not.toMatch(/<script|<b>|href|&"/);
    expect(named).toContain("1. &#60;script&#62;&#38;&#34;");
    expect(planSvg(map, [], "a\uFFFF")).toContain("<title>a\uFFFD</title>");
  });

  test.each([
    [1, 3],
    [85, 2],
    [100, 0],
  ])("a frontier down to %i has %i dots", (chance, dots) => {
    const picture = frontierSvg(frontier(DOOR, { chance }));
    expect(picture.split("<circle")).toHaveLength(dots + 1);
    expect(picture).not.toMatch(/NaN|undefined/);
  });
});

describe("explanations", () => {
  const why = (puzzle, options = {}, work = Infinity) => {
    const search = createNoHopeSearch(puzzle, options);
    search.advance(work);
    return [...explainNoHope(puzzle, search.advance(work).reason)];
  };

  test("a plan: its exact chance and each risky step", () => {
    expect([...explainPlan(puzzle, plan)]).toEqual([
      "The plan's chance is 17/25 (68%); the case asks for 66%.",
      "2 risky steps:",
      "step  action                        row  column  chance  so far",
      "   2  Put your back into it! Right    4       3     80%     80%",
      "   3  Kick Right                      4       5     85%     68%",
    ]);
  });

  test("no way out: the reachable cells", () => {
    const lines = why(puzzleOf(SEALED, {}));
    expect(lines).toEqual([expect.stringMatching(/can reach/), "#####", "#o..#", "#|.##", "#####"]);
  });

  test("no way out of rubble: exact cells or else an estimate, if memory allows", () => {
    const rubble = puzzleOf(read("cases/bench/rubble-40x20-s1-p1.txt"), {});
    const hard = { ...rubble, map: drawRubble(60, 24, randomStream(1226)) };
    const heading = (puzzle, options = {}) => why({ ...puzzle, chance: 0 }, options)[0];
    expect(heading(rubble)).toMatch(/can reach/);
    expect(heading(hard)).toMatch(/cannot leave/);
    expect(heading(rubble, { memoryBytes: 100 })).toMatch(/reachable cells was stopped/);
  });

  test("a stopped search claims no best chance", () => {
    expect(why(puzzle, {}, 0)[0]).toMatch(/was stopped/);
  });
});
