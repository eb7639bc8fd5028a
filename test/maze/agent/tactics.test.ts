import { expect, test } from "vitest";
import { escapeAgent } from "../../../src/maze/agent/escape.js";
import { parseMaze } from "../../../src/maze/formats/maze-file.js";
import { STYLES } from "../../../src/maze/protocol/style.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { parametersFor } from "../../../src/maze/rules/sets.js";
import { play } from "./support.js";

function record(maze, agent = escapeAgent()) {
  const replies = [];
  const game = play(agent, maze, 3000, (_, reply) => replies.push(reply));
  return { ...game, replies };
}

test.each([
  ["walks through a monster with just two units", "flask: 2\nY***M***X"],
  ["fetches juice when it is cornered", "9*Y********M***X"],
  ["takes the exit with a monster at its heels", "MY****X"],
  ["holds a monster that steps onto the exit", "flask: 2\nY*XM"],
  ["breaks out from between two monsters", "flask: 9\n**M***Y***M*X"],
  ["leads a monster round a loop when it has no juice", "Y*****M**X\n*   *\n*****"],
])("it %s", (_, file) => expect(record(parseMaze(file)).outcome).toBe("escaped"));

test("it keeps its juice when a monster is no threat", () => {
  expect(record(parseMaze("flask: 5\nM******Y****X"))).toMatchObject({ moves: 5, flask: 5 });
});

test("it says why it moves", () => {
  const { replies } = record(parseMaze("flask: 2\nYM***X"));
  expect(replies[0].note).toBe("passing through a monster");
  expect(replies.at(-1).note).toBe("heading for the exit");
});

test("it plays the same game whatever it played before", () => {
  const [first, second] = [3, 4].map((seed) => generateMaze(parametersFor("hard", seed)));
  const agent = escapeAgent();
  record(first, agent);
  expect(record(second, agent).replies).toEqual(record(second).replies);
});

test("a viewer can read its map and its belief", () => {
  const agent = escapeAgent();
  for (const line of ["-", "m 0 1", "W1J4MW3E"]) agent.hear(line);
  const view = JSON.parse(JSON.stringify(agent.view()));
  expect(view.map[view.you.row - view.origin.row]).toContain("#*****J***");
  expect(view.monsters).toEqual([{ row: 0, column: 5, chance: 1 }]);
  expect(Object.keys(view.styles)).toEqual([...STYLES]);
});
