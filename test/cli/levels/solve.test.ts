import { truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { SearchRunner } from "../../../src/cli/levels/search-runner.js";
import { writeNote } from "../../../src/cli/terminal.js";
import { getaway, inRepo, scratch } from "../../support/cli.js";
import {
  DOOR,
  DOOR_ROWS,
  hardRows,
  publishedPath,
  read,
  SEALED,
  start,
} from "../../levels/support.js";

vi.mock("../../../src/cli/terminal.js", { spy: true });

const solve = (args, input = DOOR) => getaway(["solve", ...args], { input });

describe("answers", () => {
  test.each([
    [[publishedPath("bare-100.txt")], "Required Effort: 0\nDrop\n"],
    [["-", "-p", "100"], "There is no hope!\n"],
    [["--chance=100%"], "There is no hope!\n"],
    [
      ["--json", inRepo("examples/office/draft.txt")],
      read("test/fixtures/office/solution-v1.json"),
    ],
    [["--json", "-p", "100"], read("test/fixtures/office/hopeless-v1.json")],
  ])("%j prints nothing else", (args, stdout) => {
    expect(solve(args)).toEqual({ status: 0, stdout, stderr: "" });
  });

  test.each([
    ["UTF-16", [], Buffer.from(`\uFEFF${DOOR}`, "utf16le")],
    ["big-endian UTF-16", [], Buffer.from(`\uFEFF${DOOR}`, "utf16le").swap16()],
    ["a delimiter", ["--delimiter", "/", "-p", "50"], DOOR_ROWS.join("/")],
  ])("%s is read", (_, args, input) => {
    expect(solve(args, input).stdout).toMatch(/^Required Effort: 23\n/);
  });

  test("notes and explanations go to standard error", () => {
    const { stdout, stderr } = solve(["--explain"], SEALED.replace("\n", "\n\n"));
    expect(stdout).toBe("There is no hope!\n");
    expect(stderr).toMatch(/dropped 1 empty line.*\nNo way out exists/);
  });
});

describe("bad input", () => {
  test.each([
    [["missing.txt"], DOOR, /cannot read missing.txt: no such file/],
    [[], "5\no\t\n| ", /^getaway: standard input: line 2, column 2: a tab/],
    [["-p", "101"], DOOR, /0 to 100/],
    [["--time-limit", "0"], DOOR, /seconds above 0/],
    [["a", "b"], DOOR, /too many arguments/],
    [["--jobs", "2"], DOOR, /only with --batch/],
    [["--rules", "-"], DOOR, /only one of the files/],
  ])("%j is refused", (args, input, message) => {
    const { status, stdout, stderr } = solve(args, input);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(message);
  });

  test("a file over 64 MB is refused", () => {
    const path = join(scratch({ big: "" }), "big");
    truncateSync(path, (64 << 20) + 1);
    expect(solve([path])).toMatchObject({ status: 2, stderr: expect.stringMatching(/64 MB/) });
  });
});

describe("budgets", () => {
  const hard = `0\n${hardRows().join("\n")}`;
  afterEach(() => void vi.restoreAllMocks());

  test.each([
    [["--time-limit", "0.1"], "out of time"],
    [["--memory-limit", "1"], "out of memory"],
  ])("%j ends with a bound", (args, cause) => {
    const { status, stdout, stderr } = solve(["--json", ...args], hard);
    const { lowerBound, ...rest } = JSON.parse(stdout);
    expect([status, rest.status]).toEqual([3, "unknown"]);
    expect(stderr).toMatch(new RegExp(`^getaway: ${cause} .* lower bound is ${lowerBound}\n$`));
  });

  test("so does Ctrl-C", async () => {
    const { child, ended } = start(["solve", "--json"]);
    // The empty line draws a note, which tells us that the search is about to begin.
    child.stdin.end(hard.replace("\n", "\n\n"));
    child.stderr.once("data", () => sleep(500).then(() => child.kill("SIGINT")));
    const { status, stdout, stderr } = await ended;
    expect([status, JSON.parse(stdout).status]).toEqual([3, "unknown"]);
    expect(stderr).toMatch(/interrupted before a proof/);
  });

  test.each([
    [true, 499, []],
    [true, 600, [["\r\x1b[Ksearching for 0.6 s: effort 7 to 9, 5 labels"]]],
    [false, 600, []],
  ])("with a terminal %s, after %i ms the progress line is %j", (isTTY, elapsed, written) => {
    const write = vi.fn();
    const now = vi.spyOn(Date, "now").mockReturnValue(1e6);
    vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY });
    vi.mocked(writeNote).mockImplementation(write);
    vi.spyOn(process, "env", "get").mockReturnValue({});
    const runner = new SearchRunner({});
    now.mockReturnValue(1e6 + elapsed);
    runner.showBounds({ effort: 9, lowerBound: 7, labels: 5 });
    expect(write.mock.calls).toEqual(written);
  });
});
