import { describe, expect, test } from "vitest";
import { BUNDLED_AGENTS } from "../../../src/maze/agent/bundled.js";
import { run } from "../../support/cli.js";

describe.each([["escape2"], ["escape2", "--plain"], ["sample_escape2"]].map((words) => [words]))(
  "%s",
  ([name, ...args]) => {
    const given = (input) => run(name, args, { input });

    test("answers each sight line as it does in process, and ends with its input", () => {
      const lines = ["- a maze", "m 2 3", "p any text", "W2XWW", "W1XW1E"];
      const agent = BUNDLED_AGENTS[[name, ...args].join(" ")]();
      const stdout = lines.flatMap((line) => agent.hear(line) ?? []).join("\n") + "\n";
      expect(stdout).toMatch(/^E .+\nE .+\n$/);
      expect(given(`${lines.join("\n")}\n`)).toEqual({ status: 0, stdout, stderr: "" });
      expect(given(`\uFEFF${lines.join("\r\n\r\n")}`).stdout).toBe(stdout);
    });

    test.each([
      ["-\nm 0 1\nhello\n", 'line 3: "hello" is not a sight line'],
      ["-\nm 0 9\n", 'line 2: "m 0 9": expected "m F R"'],
    ])("names the malformed line in %j", (input, message) => {
      const { status, stderr } = given(input);
      expect(status).toBe(2);
      expect(stderr).toContain(`${name}: ${message}`);
      expect(stderr.trimEnd()).not.toContain("\n");
    });

    test("has help with an example, and a version", () => {
      expect(run(name, ["--help"]).stdout).toContain(`maze2 ${name}`);
      expect(run(name, ["--version"]).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
    });
  },
);
