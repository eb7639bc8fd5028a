import { describe, expect, test } from "vitest";
import { getaway, inRepo } from "./support/cli.js";
import { jsonLines, read } from "./levels/support.js";

const judge = (file, options = [], input = "") =>
  getaway(["test", ...options, "--", process.execPath, inRepo(file)], { input }).stdout;

describe("the golf entry", () => {
  test("has at most 650 bytes, as many as the manual says", () => {
    const bytes = Buffer.byteLength(read("golf/office.js"));
    expect(bytes).toBeLessThanOrEqual(650);
    expect(read("docs/office.md")).toContain(`${bytes} bytes`);
  });

  test.each(["golf/office.js", "golf/office.readable.js"])(
    "%s passes the published cases",
    (file) => {
      expect(judge(file)).toMatch(/\n12 passed, 0 failed\n$/);
    },
  );

  test("passes the traps in which the chance is exactly P", () => {
    const traps = jsonLines(read("cases/traps.jsonl")).filter(({ trap }) => /exactly P/.test(trap));
    const input = traps.map((trap) => JSON.stringify(trap)).join("\n");
    expect(judge("golf/office.js", ["--cases", "-"], input)).toMatch(/\n60 passed, 0 failed\n$/);
  });
});
