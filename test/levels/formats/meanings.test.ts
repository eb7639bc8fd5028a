/** How the lines of a rules file give things their meanings, and what they must not leave unsaid. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseGame } from "../../../src/levels/formats/game/game-file.js";
import { withLinesFor } from "../../../src/levels/init/draft.js";
import { levelsIn } from "../../../src/levels/formats/level/levels.js";
import { IdleLines } from "../../../src/levels/formats/things/idle-lines.js";
import { fitsPathEnd, fitsPattern } from "../../../src/levels/formats/things/patterns.js";
import { loadLevel, solve } from "../../../src/levels/index.js";
import { errorOf, read } from "../support.js";
import { drawn, load, rulesWith } from "./support.js";

const fault = (name) => read(`test/fixtures/faults/levels/${name}`);
const walking = (...lines) => fault("walk.rules").replace("\n\n", `\n${lines.join("\n")}\n\n`);

describe("a level that is easy to misread", () => {
  const WORLD = ['tile "World": empty'];
  const GRIDS = ["match layer=Collisions: solid", "match layer=Background id=1: scenery"];

  test.each([
    ["object-layer-wall.tmx", [], "hopeless"],
    ["tileoffset.tmx", [], "hopeless"],
    ["enum-tag-wall.ldtk", ["match tag=Solid: solid"], "hopeless"],
    ["enum-tag-wall.ldtk", ["ignore: Solid"], "optimal"],
    [
      "collides-property.tmx",
      [...WORLD, "match collides=true: solid", "ignore: shape"],
      "hopeless",
    ],
    [
      "collides-property.tmx",
      [...WORLD, "match shape=true: solid", "ignore: collides"],
      "hopeless",
    ],
    ["class-hides-name.tmx", ["match name=start: start", "match name=goal: goal"], "optimal"],
    ["two-unnamed-grids.ldtk", GRIDS, "optimal"],
  ])("%s with %j is %s", (name, lines, status) => {
    expect(solve(fault(name), { rules: walking(...lines) }).status).toBe(status);
  });

  test.each([
    ["object-case.tmx", fault("cave.rules"), /no meaning for the object "spikes"/],
    ["enum-tag-wall.ldtk", walking(), /no line mentions the tag "Solid"/],
    ["enum-tag-wall.ldtk", walking("match tag=Other: solid"), /the tag "Solid"/],
    ["collides-property.tmx", walking(...WORLD), /property "collides" or the collision "shape"/],
    ["collides-property.tmx", walking("match *: scenery"), /property "collides"/],
  ])("%s is refused, case %#", (name, rules, message) => {
    expect(errorOf(() => solve(fault(name), { rules })).message).toMatch(message);
  });
});

/** One row: the start, three tiles, an object that is a tile, one from a template, and one with no name. */
const MAP = `<map orientation="orthogonal" width="7" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="Cave set" tilewidth="8" tileheight="8">
  <tile id="26" type="Rock"><properties><property name="hard" type="bool" value="true"/></properties></tile>
  <tile id="51"><objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup></tile>
  <tile id="52"><objectgroup/><properties>
   <property name="hard" type="bool" value="false"/>
   <property name="body" type="class"><properties><property name="mass" value="2.0"/></properties></property>
  </properties></tile>
 </tileset>
 <group name="World" class="Near"><properties><property name="hard" value="maybe"/></properties>
  <layer name="Ground" class="Terrain"><data encoding="csv">0,27,52,53,0,0,0</data></layer>
 </group>
 <objectgroup name="Things"><properties><property name="zone" value="east"/></properties>
  <object name="start" x="4" y="4"/>
  <object name="Spawn Point" gid="27" x="32" y="8"><properties><property name="hard" value="no"/></properties></object>
  <object template="door.tx" x="44" y="4"><properties><property name="colour">red</property></properties></object>
  <object x="52" y="4"><properties>
   <property name="needs" type="list"><item value="key"/><item value="lamp"/></property>
  </properties></object>
 </objectgroup>
</map>`;
const files = {
  "door.tx": `<template><object type="Door" name="gate"><properties>
    <property name="colour" value="blue"/><property name="locked" value=""/>
  </properties></object></template>`,
};
const small = (...lines) => rulesWith("hero: crouching", ...lines);
const thingsOf = (text, game) =>
  levelsIn({ name: "", text, readFile: (path) => files[path] }, { game })[0].things();

describe("a match line", () => {
  const row = (...lines) =>
    drawn(load(MAP, small("ignore: hard body shape", "match *: scenery", ...lines), { files }))[0];

  test.each([
    ["layer=Ground", "@###..."],
    ["layer=Terrain", "@###..."],
    ["layer=World layer=Near", "@###..."],
    ["class=Rock", "@#..#.."],
    ["class=rock", "@......"],
    ["class=*", "@#..##."],
    ['name="Spawn Point"', "@...#.."],
    ['name="S* P*"', "@...#.."],
    ["name=gate class=Door", "@....#."],
    ['layer=Things name=""', "@.....#"],
    ["id=26..51", "@##.#.."],
    ['tileset="Cave set" id=52', "@..#..."],
    ["shape=true", "@.#...."],
    ["shape=false", "@#.##.."],
    ["hard=true", "@#....."],
    ["hard=maybe", "@.#...."],
    ["hard=no", "@...#.."],
    ["zone=east class=*", "@...##."],
    ["colour=red", "@....#."],
    ["colour=blue", "@......"],
    ["locked=*", "@....#."],
    ["body.mass=2", "@..#..."],
    ["body.mass=-1..2.5", "@..#..."],
    ["needs=lamp", "@.....#"],
  ])("%s", (conditions, expected) => {
    expect(row(`match ${conditions}: solid`)).toBe(expected);
  });

  test("and a tile line give way to the later of them", () => {
    const lines = ['tile "Rock" "Things": solid', "match layer=Ground: ladder"];
    expect(row(...lines)).toBe("@===#.#");
    expect(row(...lines.toReversed())).toBe("@#==#.#");
  });

  test("of * overrides earlier lines, but no name that is a meaning", () => {
    expect(row('tile "Rock": ladder', "match *: deadly")).toBe("@^^^^^^");
  });

  test("reads the characters of a text level, whose P it leaves alone", () => {
    const level = load("50\n%a7#o", small("match *: ladder", "match name=0..9: coin"));
    expect([level.chance, drawn(level)]).toEqual([50, ["@=*#."]]);
  });

  test("gives a game's own scenery, if it has one", () => {
    expect(drawn(load("%a", small("kind scenery: solid", "match *: scenery")))).toEqual(["@~"]);
  });

  test("reads properties as old and new JSON has them", () => {
    const list = { name: "is", type: "list", value: [{ type: "string", value: "hot" }] };
    const tilesets = [
      { firstgid: 1, tileproperties: { 0: { is: "hard" } } },
      { firstgid: 2, tiles: [{ id: 0, properties: [list] }] },
    ];
    const layers = [{ name: "empty", data: [0, 1, 2] }];
    const map = JSON.stringify({
      type: "map",
      width: 3,
      height: 1,
      tilewidth: 8,
      tileheight: 8,
      tilesets,
      layers,
    });
    const rules = small("start: 1,1", "match is=hard: solid", "match is=hot: deadly");
    expect(drawn(load(map, rules))).toEqual(["@#^"]);
  });
});

test("a star stands for any text", () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  fc.assert(
    fc.property(text("ab*"), text("ab"), (pattern, value) => {
      const expected = new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(value);
      expect(fitsPattern(pattern, value)).toBe(expected);
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["c.tmx", true],
  ["./b/*.tmx", true],
  ["a/**/c.*", true],
  ["a/b/**/c.tmx", true],
  ["a/**", true],
  ["a/c.tmx", false],
  ["a*.tmx", false],
  ["", false],
])("the pattern %j fits a/b/c.tmx: %s", (pattern, fits) => {
  expect(fitsPathEnd(pattern, ["a", "b", "c.tmx"])).toBe(fits);
});

test("a header to fill in has all that needs a line, and takes nothing from the lines that are there", () => {
  const own = small("match id=26 layer=Ground: solid");
  const game = parseGame(own);
  const header = withLinesFor(own, [thingsOf(MAP, game)]);
  expect(header.match(/^[^/].*(?=: \?)/gm)).toEqual([
    'tile "Rock"',
    'tile "Door"',
    'tile "Things"',
    "match hard=true",
    "match body=*",
  ]);
  expect(header).toMatch(
    /^tile "Ground": scenery[^]*^match layer=Ground class="" shape=true: solid/m,
  );
  const filled = header.replace("match hard=true: ?", "ignore: hard").replaceAll(": ?", ": ladder");
  expect(drawn(load(MAP, filled, { files }))).toEqual(["@##===="]);
});

test("a line that does nothing gets a note, with the nearest name", () => {
  const game = parseGame(
    small(
      "match *: scenery",
      'tile "Rock" "Dorr" "Unused": solid',
      "tile X Y: solid",
      "match Hard=true: solid",
      "match layer=Grund: solid",
      "match class=Door id=26: solid",
      "match name=gate: ladder",
      "match colour=red: solid",
      "ignore: bodies",
      'start in "cave-1.tmx": 1,1',
      'goal in "cave*": 1,1',
    ),
  );
  const idle = new IdleLines(game);
  idle.seeLevel([["levels", "cave1.tmx"]]);
  for (const thing of thingsOf(MAP, game)) idle.seeThing(thing);
  expect(idle.notes()).toEqual([
    'line 5: "Dorr" matches nothing; the nearest name is "Door"',
    'line 6: "X" matches nothing',
    'line 7: "Hard=true" matches nothing; the nearest name is "hard"',
    'line 8: "layer=Grund" matches nothing; the nearest name is "Ground"',
    'line 9: "class=Door id=26" matches nothing, though each part does',
    "line 10: all that it matches is decided by a later line, such as line 11",
    'line 12: "bodies" matches nothing; the nearest name is "body"',
    'line 13: "cave-1.tmx" matches nothing; the nearest name is "cave1.tmx"',
  ]);
});

describe("a start and a goal in the rules", () => {
  const rules = small(
    "start: 1,1",
    "tile .: empty",
    'start in "a.txt" "east/b": 2,1',
    'goal in "*.txt": 4,1',
    'goal in "a": 3,1',
  );

  test.each([
    [{ name: "levels/a.txt" }, ".@GG"],
    [{ name: "east/b.txt" }, ".@.G"],
    [{ name: "west/b.txt" }, "@..G"],
    [{ level: "a.txt" }, ".@GG"],
    [{ name: "a.txt", start: [1, 1] }, "@.GG"],
  ])("go to %j", (options, row) => {
    expect(drawn(load("....", rules, options))).toEqual([row]);
  });

  test("go to rows that the library is given with a name", () => {
    expect(loadLevel(["...."], { rules, level: "a" }).map.setting.goals).toEqual(new Set([2]));
  });

  test("go to a level of an LDtk project, and win over its own start", () => {
    const rules = walking('start in "Level_0": 6,3', 'goal in "Level_0": 7,3', "ignore: Solid");
    expect(solve(fault("enum-tag-wall.ldtk"), { rules }).effort).toBe(1);
  });
});
