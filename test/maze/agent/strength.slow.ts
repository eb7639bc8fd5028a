import { expect, test } from "vitest";
import { escapeAgent } from "../../../src/maze/agent/escape.js";
import { plainAgent } from "../../../src/maze/agent/plain.js";
import { STYLES } from "../../../src/maze/protocol/style.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { LAYOUTS } from "../../../src/maze/rules/layouts/layout.js";
import { parametersFor } from "../../../src/maze/rules/sets.js";
import { play, seeds } from "./support.js";

test("over all styles it is eaten far less often than the plain agent", () => {
  const mazes = STYLES.flatMap((style, index) =>
    seeds(20, 20 * index + 1).map((seed) => generateMaze(parametersFor("hard", seed), style)),
  );
  const [ours, plain] = [escapeAgent(), plainAgent()].map(
    (agent) => mazes.filter((maze) => play(agent, maze).outcome !== "escaped").length,
  );
  expect(ours).toBeLessThan(0.6 * plain);
});

test.each(LAYOUTS)("on %s it always escapes one classic monster with no juice", (layout) => {
  const agent = escapeAgent();
  const lost = seeds(100).filter((seed) => {
    const parameters = { monsters: 1, jugs: 0, flask: 0, refill: 1, seed };
    return play(agent, generateMaze(parameters, "classic", layout)).outcome !== "escaped";
  });
  expect(lost).toEqual([]);
});
