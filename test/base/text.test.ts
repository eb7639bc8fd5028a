import { expect, test } from "vitest";
import { decodeText } from "../../src/base/encoding.js";
import { printable, quote, splitLines } from "../../src/base/text.js";

test.each([
  ["UTF-8", Buffer.from("a\u00e9")],
  ["UTF-8 with a mark", Buffer.from("\uFEFFa\u00e9")],
  ["UTF-16LE", Buffer.from("\uFEFFa\u00e9", "utf16le")],
  ["UTF-16BE", Buffer.from("\uFEFFa\u00e9", "utf16le").swap16()],
])("decodes %s", (_, bytes) => expect(decodeText(bytes)).toBe("a\u00e9"));

test.each(["\n", "\r\n", "\n\r", "\r"])("splits lines at %j", (end) => {
  expect(splitLines(["a", "", "b", ""].join(end))).toEqual(["a", "", "b"]);
});

test("control codes are spelled out", () => {
  expect(printable("\x1b[2J\u202e\u00e9")).toBe("\\x1b[2J\\u{202e}\u00e9");
  expect(quote("abcdef", 3)).toBe('"abc..."');
});
