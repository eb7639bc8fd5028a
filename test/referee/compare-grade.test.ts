import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeCsv, ranked } from "../../src/maze/judging/leaderboard.js";
import { NO_GAMES } from "../../src/maze/judging/statistics.js";
import { splitCommand } from "../../src/node/process/agent-lookup.js";
import { asSubprocess } from "../support/agents.js";
import { getaway, scratch } from "../support/cli.js";

const quoted = (words) => words.map((word) => `'${word}'`).join(" ");
const wrapper = (...agent) => `#!/bin/sh\nexec ${quoted(asSubprocess(...agent))}\n`;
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

test("grade ranks a class, and broken submissions cost the others nothing", () => {
  const cwd = scratch({
    "class/a-crashes": "#!/bin/sh\nexit 3\n",
    "class/b-hangs": "#!/bin/sh\nread a; read a; read a; echo N; sleep 100\n",
    "class/=sample": wrapper("sample_escape2"),
    "class/escape2": "a build that failed",
    "class/no run/notes.txt": "",
    "class/plain one/run": "#!/bin/sh\nexec ./inner\n",
    "class/plain one/inner": wrapper("escape2", "--plain"),
    "class/.hidden": "",
  });
  const options = ["--mazes", "15", "--move-time", "1"];
  const { status, stdout, stderr } = getaway(["grade", "class", ...options, "--csv", "out.csv"], {
    cwd,
  });
  const alone = getaway(["judge", ...options, "--json", "--", "escape2", "--plain"], { cwd });
  const { escaped, moves } = JSON.parse(alone.stdout);
  expect(status).toBe(0);
  expect(stderr).not.toContain("Using the bundled");
  expect(stdout).toMatch(new RegExp(`^rank.*\n +1 +plain one +${escaped} +${moves} `));

  const rows = readFileSync(join(cwd, "out.csv"), "utf8").trimEnd().split("\r\n").slice(1);
  expect(rows).toEqual([
    expect.stringMatching(`^1,plain one,${escaped},${moves},15,.*,the bundled escape2 --plain,`),
    expect.stringMatching(/^2,'=sample,.*,the bundled sample_escape2,/),
    expect.stringMatching(/^3,a-crashes,0,0,3,.*exited with code 3",/),
    expect.stringMatching(/^3,b-hangs,0,3,3,.*move time/),
    expect.stringMatching("^3,escape2,0,0,0,0,0,0,no program that plays"),
    expect.stringMatching("^3,no run,0,0,0,0,0,0,no program that plays"),
  ]);
});

test.each([
  [["gone"], "cannot read gone"],
  [["marks.csv"], "is not a folder"],
  [["class", "--gradebook", "marks.csv"], "not a gradebook"],
  [["class", "--gradebook", "marks.csv/a"], "cannot write marks.csv/a"],
  [["class", "--json", "--csv"], "--csv needs a file name"],
  [["class", "--csv", "marks.csv"], "not a leaderboard"],
])("grade %j is refused", (args, cause) => {
  const cwd = scratch({ "class/a": "", "marks.csv": "name,mark\n" });
  const result = getaway(["grade", ...args], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

const entry = (name, more = {}) => ({
  ...NO_GAMES,
  name,
  finished: true,
  problem: "",
  id: "7",
  sameAs: [],
  advice: "",
  ...more,
});

test("breaking down is no way to save moves", () => {
  const entries = [entry("quit", { finished: false }), entry("slow", { moves: 9 }), entry("fast")];
  expect(ranked(entries).map(({ name }) => name)).toEqual(["fast", "slow", "quit"]);
});

test.each([
  ["+1", "'+1"],
  ["-1", "'-1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  [" =1", "' =1"],
  ["\t=1", "\\x09=1"],
  ["a;=1", `"a;'=1"`],
  [`=A("b",1)`, `"'=A(""b"",1)"`],
  ["a\nb", "a\\x0ab"],
])("the name %j is text in CSV", (name, field) => {
  expect(makeCsv(ranked([entry(name)])).split("\r\n")[1]).toBe(`1,${field},0,0,0,0,0,0,,7,,`);
});
