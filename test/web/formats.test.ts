import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PUZZLE_SETTING } from "../../src/levels/rules/map.js";
import { BUILTIN_RULES } from "../../src/levels/formats/game/game-file.js";
import { makeLink, parseLink } from "../../src/web/formats/link.js";
import { makeWork, parseWork } from "../../src/web/formats/work.js";
import { withStart } from "../../src/web/office/editing/edits.js";
import { levelOf, rulesOf, workOf } from "../../src/web/office/level/level.js";
import { inRepo } from "../support/cli.js";

const fixture = (name) => readFileSync(inRepo(`test/fixtures/web/${name}`), "utf8").trim();
const linkTo = (json) => `v1.${deflateSync(json).toString("base64url")}`;

const LINK = fixture("link-v1.txt");
const WORK = {
  case: "75\n# o \n# | \n####\n",
  rules: "Stride\n3 stp, 90%, mirror\n o.          o\n |.   -->    |\nx#         x#\n",
};

test("a link of version 1 still opens", async () => {
  expect(await parseLink(LINK)).toEqual(WORK);
});

test("a link to a level of a game opens with the marks that its text cannot hold", async () => {
  const { map } = levelOf(await parseLink(fixture("link-game-v1.txt")));
  const { goals, coins, edges } = map.setting;
  expect([map.start, [...goals], [...coins], edges.top]).toEqual([
    { x: 1, y: 2 },
    [2],
    [1],
    "wall",
  ]);
});

test("saved work of version 1 still opens", () => {
  const work = parseWork(fixture("work-v1.json"));
  expect(work).toEqual({
    ...WORK,
    displaced: { case: "100\no\n|\n" },
    caseDraft: "75\n?",
    rulesDraft: "Half a rule",
  });
  expect(parseWork(makeWork(work))).toEqual(work);
});

test("a link carries nothing but the level", async () => {
  expect(await parseLink(await makeLink(parseWork(fixture("work-v1.json"))))).toEqual(WORK);
});

test("any level comes through a link unchanged, rows of spaces included", async () => {
  const levels = fc
    .record({
      width: fc.integer({ min: 1, max: 6 }),
      height: fc.integer({ min: 2, max: 6 }),
      kinds: fc.array(fc.constantFrom(0, 0, 0, 0, 1, 2, 3), { minLength: 36, maxLength: 36 }),
      feet: fc.record({ x: fc.nat(5), y: fc.nat(5) }),
      chance: fc.nat(100),
    })
    .map(({ width, height, kinds, feet, chance }) => {
      const cells = Uint8Array.from(kinds.slice(0, width * height));
      const map = withStart({ width, height, cells, start: { x: -1, y: -1 } }, feet);
      return { map: { ...map, setting: PUZZLE_SETTING }, chance, ...rulesOf(BUILTIN_RULES) };
    });
  await fc.assert(
    fc.asyncProperty(levels, async (level) => {
      expect(levelOf(await parseLink(await makeLink(workOf(level))))).toMatchObject(level);
    }),
  );
});

test.each([
  ["cut short", LINK.slice(0, -4), "damaged"],
  ["with a changed letter", LINK.replace(/(?<=^.{40})./, "A"), "damaged"],
  ["with a strange sign", `${LINK}<`, "damaged"],
  ["that is empty", "v1.", "damaged"],
  ["of a later version", LINK.replace("v1", "v2"), "version 2, but this release reads version 1"],
  ["to something else", "top", "not a link to an office"],
  ["without a case", linkTo('{"version":1}'), '"case" is missing'],
  ["that unpacks to too much", linkTo(" ".repeat(17 << 20)), "more than 16 MB"],
])("a link %s is refused", async (_, link, message) => {
  await expect(parseLink(link)).rejects.toThrow(message);
});
