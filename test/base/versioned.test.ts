import * as v from "valibot";
import { expect, test } from "vitest";
import {
  Count,
  makeVersioned,
  parseVersioned,
  type VersionedFormat,
} from "../../src/base/versioned.js";

const NOTE: VersionedFormat<{ text: string; stars: number }> = {
  name: "note",
  version: 3,
  schema: v.object({ text: v.string(), stars: Count }),
  migrations: { 1: ({ body }) => ({ text: body }), 2: (old) => ({ ...old, stars: 0 }) },
};

test("the current version is written first, and read back", () => {
  const text = makeVersioned(NOTE, { text: "a", stars: 2 });
  expect(text).toBe('{"version":3,"text":"a","stars":2}');
  expect(parseVersioned(NOTE, text)).toEqual({ text: "a", stars: 2 });
});

test("an old version passes through each later migration, and is then checked", () => {
  expect(parseVersioned(NOTE, '{"version":1,"body":"a"}')).toEqual({ text: "a", stars: 0 });
  expect(parseVersioned(NOTE, '{"version":2,"text":"a"}')).toEqual({ text: "a", stars: 0 });
  expect(() => parseVersioned(NOTE, '{"version":1}')).toThrow('not a note: "text" is missing');
});

test.each([0, 1.5, 4])("version %d is refused by its number", (version) => {
  expect(() => parseVersioned(NOTE, JSON.stringify({ version }))).toThrow(
    `a note of version ${version}, but this release reads version 3`,
  );
});
