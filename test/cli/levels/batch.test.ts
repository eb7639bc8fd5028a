import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { getaway } from "../../support/cli.js";
import { DOOR_ROWS, hardRows, jsonLines, read, start } from "../../levels/support.js";

const line = (chance, map) => `${JSON.stringify({ chance, map, other: "key" })}\n`;

describe.each(["1", "2"])("solve --batch --jobs %s", (jobs) => {
  const args = ["solve", "--batch", "--jobs", jobs];

  test("answers in order", () => {
    const input = read("cases/random.jsonl").split("\n").slice(0, 300).join("\n");
    const { status, stdout } = getaway(args, { input });
    const efforts = (text) => jsonLines(text).map(({ effort }) => effort);
    expect([status, efforts(stdout)]).toEqual([0, efforts(input)]);
  });

  test("goes on after bad lines", () => {
    const bad = ["{oops", "[]", "{}", '{"map":["o","|"]}', '{"chance":[],"map":["o","|"]}'];
    const input = `${bad.join("\r\n")}\n\n${line(5, ["o", "?"])}${line(50, DOOR_ROWS)}~~~`;
    const { status, stdout } = getaway(args, { input });
    const errors = [
      /^line 1: not valid JSON/,
      /object/,
      /"map"/,
      /no least chance/,
      /0 to 100/,
      /^line 7: map line 2/,
    ];
    expect(status).toBe(2);
    expect(jsonLines(stdout)).toEqual([
      ...errors.map((error) => ({ status: "invalid", error: expect.stringMatching(error) })),
      expect.objectContaining({ effort: 23 }),
    ]);
  });

  test("passes on -p, and gives each case its own time", () => {
    const input = line(100, hardRows()) + line(100, DOOR_ROWS);
    const { status, stdout } = getaway([...args, "-p", "0", "--time-limit", "1"], { input });
    expect(status).toBe(3);
    expect(jsonLines(stdout)).toMatchObject([{ status: "unknown" }, { effort: 23 }]);
  });

  test("answers before the input ends, and stops at Ctrl-C", async () => {
    const { child, ended } = start(args);
    child.stdin.write(line(50, DOOR_ROWS) + line(0, hardRows()));
    await once(child.stdout, "data");
    child.kill("SIGINT");
    const { status, stdout, stderr } = await ended;
    expect([status, jsonLines(stdout)[0].effort]).toEqual([3, 23]);
    expect(stderr).toMatch(/interrupted/);
  });

  test("ends quietly when its reader does", async () => {
    const { child, ended } = start(args);
    child.stdout.destroy();
    child.stdin.write(line(50, DOOR_ROWS).repeat(100));
    expect(await ended).toMatchObject({ status: 0, stderr: "" });
  });
});
