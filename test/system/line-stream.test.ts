import fc from "fast-check";
import { expect, test } from "vitest";
import { splitLines } from "../../src/base/text.js";
import { linesIn } from "../../src/system/files/line-stream.js";

async function streamed(bytes, size, longest = Infinity) {
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  const lines = [];
  for await (const some of linesIn(chunks(), longest)) lines.push(...some);
  return lines;
}

test("lines do not depend on where chunks end, or on the encoding", async () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\n", "\r\n"), maxLength: 20 });
  const encodings = fc.constantFrom("utf8", "utf16le");
  await fc.assert(
    fc.asyncProperty(
      texts,
      encodings,
      fc.integer({ min: 1, max: 5 }),
      async (text, encoding, size) => {
        const expected = splitLines(text).map((line, index) => ({ number: index + 1, text: line }));
        expect(await streamed(Buffer.from(`\uFEFF${text}`, encoding), size)).toEqual(expected);
      },
    ),
  );
});

test("a line that is too long is dropped, and the next is read", async () => {
  const lines = await streamed(Buffer.from("abc\nabcdefg\nd"), 2, 3);
  expect(lines.map(({ text }) => text)).toEqual(["abc", null, "d"]);
});
