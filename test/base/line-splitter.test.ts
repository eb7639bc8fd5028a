import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "../../src/base/line-splitter.js";

const chunks = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r"), maxLength: 6 }));

test("chunks give the lines of the whole text, cut at the limit", () => {
  fc.assert(
    fc.property(chunks, fc.constantFrom(1, 2, 5, Infinity), (pieces, limit) => {
      const splitter = new LineSplitter(limit);
      const lines = [...pieces.flatMap((piece) => splitter.push(piece)), ...splitter.end()];
      const whole = pieces.join("").split(/\r?\n/);
      if (whole.at(-1) === "") whole.pop();
      expect(lines).toEqual(
        whole.map((text) => ({ text: text.slice(0, limit), length: text.length })),
      );
    }),
  );
});

test("an unfinished line is measured in full, but only its start is kept", () => {
  const splitter = new LineSplitter(3);
  splitter.push("a\nbcd");
  splitter.push("efg");
  expect(splitter.unfinished).toEqual({ text: "bcd", length: 6 });
});
