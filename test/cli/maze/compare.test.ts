import { expect, test } from "vitest";
import { splitCommand } from "../../../src/agents/agent-lookup.js";
import { asSubprocess } from "../../support/agents.js";
import { getaway, scratch } from "../../support/cli.js";

const quoted = (words) => words.map((word) => `'${word}'`).join(" ");
const compare = (...args) => getaway(["compare", ...args], { cwd: scratch() });

test("an agent does not differ from itself", () => {
  const itself = ["--mazes", "40", "escape2 --plain", quoted(asSubprocess("escape2", "--plain"))];
  expect(JSON.parse(compare("--json", ...itself).stdout)).toMatchObject({
    version: 1,
    different: false,
    escapes: { mean: 0 },
    moves: { mean: 0, low: 0, high: 0 },
    onlyA: [],
    onlyB: [],
  });
  expect(compare(...itself).stdout).toContain("No difference was found");
});

test("an agent that breaks down gets no verdict", () => {
  const result = compare("--mazes", "5", "sample_escape2", "false");
  expect(result).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("agent B"),
  });
});

test.each([
  ["python3  agent.py -x", ["python3", "agent.py", "-x"]],
  [`"my agents/a" 'it is' --name="a b" ""`, ["my agents/a", "it is", "--name=a b", ""]],
  ["my\\ agent $HOME;", ["my agent", "$HOME;"]],
])("the command %s is split without a shell", (text, words) => {
  expect(splitCommand(text)).toEqual(words);
  expect(() => splitCommand(`${text} "open`)).toThrow("not closed");
});
