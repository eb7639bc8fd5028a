import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stepped } from "../../src/web/formats/history.js";
import { makeLink, parseLink } from "../../src/web/formats/link.js";
import { DRAWING, makeWork, parseFirstWork, parseWork, RULES } from "../../src/web/formats/work.js";
import { drawingIn, readLevel } from "../../src/web/office/level/level.js";
import { inRepo } from "../support/cli.js";

const fixture = (name) => readFileSync(inRepo(`test/fixtures/web/${name}`), "utf8").trim();
const linkTo = (json) => `v1.${deflateSync(json).toString("base64url")}`;

const LINK = fixture("link-v1.txt");
const FILES = {
  [DRAWING]: "75\n# o \n# | \n####\n",
  [RULES]: "Stride\n3 stp, 90%, mirror\n o.          o\n |.   -->    |\nx#         x#\n",
};

test("a link of version 1 still opens", async () => {
  expect(await parseLink(LINK)).toEqual({ files: FILES });
});

test("a link to a level of a game opens with the marks that its text cannot hold", async () => {
  const { files } = await parseLink(fixture("link-game-v1.txt"));
  const { map } = readLevel(files, drawingIn(files));
  const { goals, coins, edges } = map.setting;
  expect([map.start, [...goals], [...coins], edges.top]).toEqual([
    { x: 1, y: 2 },
    [2],
    [1],
    "wall",
  ]);
});

test("saved work of version 1 still opens, with its drafts as the latest changes", () => {
  const { work, displaced } = parseFirstWork(fixture("work-v1.json"));
  expect([work.files, stepped(stepped(work, "undo"), "undo").files, displaced.files]).toEqual([
    { [DRAWING]: "75\n?", [RULES]: "Half a rule" },
    FILES,
    { [DRAWING]: "100\no\n|\n" },
  ]);
  expect(parseWork(makeWork(work))).toEqual(work);
});

test("saved work of version 2 still opens, with its strokes and its history", () => {
  const work = parseWork(fixture("work-v2.json"));
  const { map } = readLevel(work.files, drawingIn(work.files));
  expect([...map.setting.coins]).toEqual([0]);
  expect(["undo", "redo"].map((way) => stepped(work, way).files[DRAWING])).toEqual([
    "0\n=o\n=|\n",
    "75\n=o\n=|\n",
  ]);
  expect(Object.keys(work.pictures)).toEqual(["tiles.png"]);
});

test("a link carries a name and any files unchanged, and no history", async () => {
  const work = parseWork(fixture("work-v2.json"));
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
      const shared = { name: text, files: { [DRAWING]: text } };
      expect(await parseLink(await makeLink({ ...work, ...shared }))).toEqual(shared);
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
