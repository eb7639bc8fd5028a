import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { levelCommands } from "../../../src/cli/levels/index.js";
import { getaway, inRepo, scratch } from "../../support/cli.js";
import { DOOR, hardRows, publishedPath, read } from "../../levels/support.js";

const PIT = [publishedPath("pit-66.txt"), publishedPath("pit-66.out")];
const SPY = ["--rules", inRepo("examples/office/spy.rules")];

test.each(Object.keys(levelCommands))("%s has help with an example", (name) => {
  const { status, stdout } = getaway([name, "--help"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`--version.*Examples?:\n {2}getaway ${name}`, "s"));
});

test.each([["rules --pad"], ["generate tower 20x11 --start 1,1"]])(
  "%s has an option that it would ignore, and is refused",
  (line) => {
    expect(getaway(line.split(" "))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("unknown option"),
    });
  },
);

test("a bad delimiter is a fault of usage, not of each line", () => {
  const input = '{"chance":1,"map":["o","|"]}';
  const expected = {
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/--delimiter.*no map symbol/),
  };
  expect(getaway(["solve", "--batch", "--delimiter", "#"], { input })).toEqual(expected);
});

test("--explain draws a sealed shaft of 15,000 smashable cells in little memory", () => {
  const input = `0\n###\n#o#\n#|#\n${"#!#\n".repeat(15_000)}###\n`;
  const env = { NODE_OPTIONS: "--max-old-space-size=200" };
  const { status, stderr } = getaway(["solve", "--explain"], { input, env });
  expect([status, stderr.match(/^#\.#$/gm).length]).toEqual([0, 15_000]);
});

test("verify reads an answer with millions of empty lines in little memory", () => {
  const input = read("cases/published/pit-66.out").replace("\n", "\n".repeat(30e6));
  const env = { NODE_OPTIONS: "--max-old-space-size=200" };
  expect(getaway(["verify", PIT[0]], { input, env }).status).toBe(0);
});

describe("verify", () => {
  test.each([
    [[], 0, /^correct: 37 is the least/],
    [["--legal-only"], 0, /^legal: /],
    [["-p", "69", "--json"], 1, /^\{"version":1,"ok":false,"finding":"too-risky"/],
  ])("with %j exits with %i", (options, status, output) => {
    const expected = { status, stdout: expect.stringMatching(output), stderr: "" };
    expect(getaway(["verify", ...PIT, ...options])).toEqual(expected);
  });

  test("never passes what it could not prove", () => {
    const cwd = scratch({ case: `0\n${hardRows().join("\n")}`, answer: "There is no hope!" });
    const { status, stdout } = getaway(["verify", "case", "answer", "--memory-limit", "1"], {
      cwd,
    });
    expect([status, stdout]).toEqual([3, expect.stringMatching(/^unproven/)]);
  });
});

describe("frontier", () => {
  test("keeps its stored format", () => {
    const { stdout } = getaway(["frontier", "--json", inRepo("examples/office/draft.txt")]);
    expect(stdout).toBe(read("test/fixtures/office/frontier-v1.json"));
  });

  test("says when there is no hope, and when it was stopped", () => {
    expect(getaway(["frontier", "-p", "100"], { input: DOOR }).stdout).toBe("There is no hope!\n");
    const args = ["frontier", "-p", "0", "--json", "--time-limit", "0.1"];
    const { status, stdout } = getaway(args, { input: hardRows().join("\n") });
    expect([status, JSON.parse(stdout).status]).toEqual([3, "unknown"]);
  });
});

describe("show", () => {
  test("animates into a pipe without escape codes, a frame for each step", () => {
    const { stdout } = getaway(["show", ...PIT, "--animate"], { env: { FORCE_COLOR: "1" } });
    expect(stdout.match(/^step \d\/6/gm)).toHaveLength(7);
    expect(stdout).toContain("#  x%x\n### ##\n######\nstep 4/6, effort 31: Crouch\n");
    expect(stdout).not.toContain("\x1b");
  });

  test("draws a wrong plan as far as it is legal", () => {
    const input = "Required Effort: 2\nStep Right\nStep Right\n";
    const { status, stdout, stderr } = getaway(["show", PIT[0], "-"], { input });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/illegal: step 2/)]);
    expect(stdout).toContain("#|*! !");
  });

  test("keeps its stored format", () => {
    expect(getaway(["show", ...PIT, "--json"]).stdout).toBe(
      read("test/fixtures/office/route-v1.json"),
    );
  });

  test("draws the manual's picture", () => {
    const args = ["show", publishedPath("intro-1.txt"), publishedPath("intro-1.out"), "--svg", "-"];
    expect(getaway(args).stdout).toBe(read("docs/images/intro.svg"));
  });
});

describe("files that commands write", () => {
  test.each([
    [["show", "case", "--svg", "out/a.svg"], "out/a.svg", /^<svg.*<animateTransform/s],
    [["frontier", "case", "--svg", "plot"], "plot", /^<svg.*<circle/s],
    [["pddl", "case", "out"], "out/problem.pddl", /\(:goal \(at outside\)\)/],
  ])("%j writes %s, again and again", (args, file, content) => {
    const cwd = scratch({ case: DOOR });
    expect([1, 2].map(() => getaway(args, { cwd }).status)).toEqual([0, 0]);
    expect(readFileSync(join(cwd, file), "utf8")).toMatch(content);
  });

  test.each([
    [["show", "case", "--svg", "case"], "case"],
    [["frontier", "--svg", "case"], "case"],
    [["pddl", "case", "."], "problem.pddl"],
  ])("%j leaves %s alone", (args, file) => {
    const cwd = scratch({ case: DOOR, "problem.pddl": DOOR });
    const { status, stderr } = getaway(args, { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/will not replace/)]);
    expect(readFileSync(join(cwd, file), "utf8")).toBe(DOOR);
  });
});

describe("rules", () => {
  test("prints a file that solves as the built-in rules do", () => {
    const input = getaway(["rules"]).stdout;
    expect(getaway(["verify", ...PIT, "--rules", "-"], { input }).status).toBe(0);
  });

  test.each([["solve"], ["frontier"], ["show", "--json"]])("%s uses another file", (...args) => {
    expect(getaway([...args, ...SPY], { input: DOOR }).stdout).toContain("Grapple Right");
  });
});

describe("generate", () => {
  test("--json feeds solve --batch", () => {
    const input = getaway(["generate", "tower", "40x16", "--seed", "7", "--json"]).stdout;
    expect(JSON.parse(getaway(["solve", "--batch"], { input }).stdout).status).toBe("optimal");
  });

  test.each([
    ["castle 9x9", 2, /tower, rubble, puzzle/],
    ["tower 9", 2, /such as 40x16/],
    ["puzzle 9x9 --effort 9..1", 2, /rising order/],
    ["tower 9x9 --effort 1..9", 2, /only with the family puzzle/],
    ["tower 300x101 --memory-limit 1", 3, /out of memory/],
    ["tower 9x9 -p 100", 3, /gave up/],
  ])("%s prints no case", (line, status, message) => {
    const expected = { status, stdout: "", stderr: expect.stringMatching(message) };
    expect(getaway(["generate", ...line.split(" ")])).toEqual(expected);
  });
});
