/** The office page's levels of any game: opening them, editing them and handing them out. */
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILTIN_RULES } from "../../src/levels/formats/game/game-file.js";
import { check, loadLevel, solve } from "../../src/levels/index.js";
import { canEnd, settingOf } from "../../src/levels/rules/map.js";
import { makeLink } from "../../src/web/formats/link.js";
import { openAll } from "../../src/web/office/intake/take-in.js";
import { emptyLevel, examplesOf } from "../../src/web/office/level/catalog.js";
import { resized } from "../../src/web/office/editing/edits.js";
import { exported } from "../../src/web/office/level/exported.js";
import { GAME_NAMES, nameOfRules } from "../../src/web/office/level/games.js";
import { levelOf, rulesOf, workOf } from "../../src/web/office/level/level.js";
import { kindOf } from "../../src/web/state/kinds.js";
import { dropOn, messages, newApp, newStore } from "../support/app.js";
import { soon } from "../support/browser.js";
import { inRepo } from "../support/cli.js";

const read = (path) => readFileSync(inRepo(path), "utf8");
const tiled = (name) => read(`test/fixtures/office/tiled/${name}`);
const DOOR = read("cases/published/door-50.txt");
const DIGGER = read("examples/games/digger.rules");
const CAVE = read("examples/cave/cave.rules");

const names = ({ office }) => office.library.entries.value.map(({ name }) => name.value);
const confirm = ({ office }) => {
  const intake = office.intake.value;
  openAll(
    office,
    intake.sources.value.map((source) => intake.outcomeOf(source)),
  );
};

/** All of a map that an answer depends on. */
function gist(map) {
  const { kinds, edges, posture, goals, coins } = settingOf(map);
  const [cells, sorted] = [
    [...map.cells].map((kind) => kinds[kind].name),
    (set) => [...set].sort(),
  ];
  return [map.width, cells, map.start, edges, posture, sorted(goals), sorted(coins)];
}

/** The level as the library `getaway/office` reads the page's download. */
function downloaded({ office }) {
  const { files, command } = exported(office.editor.entry.value.content.value, "level");
  const chance = / -p (\d+)/.exec(command)?.[1];
  return loadLevel(files[0].text, { rules: files[1]?.text, chance: chance && Number(chance) });
}

async function answered({ office }) {
  office.start();
  await soon(() => office.analysis.bounds.value.status).not.toBe("searching");
  return office;
}

test.each(GAME_NAMES.slice(1))("each level of %s has a plan, and so has its empty one", (game) => {
  const levels = [...examplesOf(game).map(({ level }) => level), emptyLevel(game)];
  expect(levels.map((level) => solve(level).status)).toEqual(Array(4).fill("optimal"));
});

test("rules stay with their level, and are named", async () => {
  const app = newApp();
  const { editor } = app.office;
  await app.follow(await makeLink({ case: DOOR, rules: BUILTIN_RULES.replace("80%", "99%") }));
  expect(nameOfRules(editor.level.value.rules)).toBe("Custom rules");
  await app.paste(DOOR);
  expect(editor.level.value.rules).toBe(BUILTIN_RULES);
  app.office.brush.press({ x: 0, y: 2 }, "goal");
  expect(nameOfRules(editor.level.value.rules)).toBe("Office + tiles");
  editor.travel("undo");
  expect(nameOfRules(editor.level.value.rules)).toBe("Office");
});

test("whatever is painted in any game is stored, and downloaded, as the same level", () => {
  const OVERLAID = JSON.parse(read("test/fixtures/web/library-export-v1.json")).entries[0].content;
  const digits = "version: 2\nactions: office\ntile 0: empty\ntile 1 5: solid\ntile # o: deadly\n";
  const starts = [
    ...GAME_NAMES.map((game) => examplesOf(game)[0].level),
    levelOf(JSON.parse(OVERLAID)),
    levelOf({ case: "?%,\n###\n", rules: DIGGER.replace("\n\n", "\n\nmatch *: empty\n\n") }),
    levelOf({ case: "50%\n00\n|0\n11\n", rules: digits }),
  ];
  const tools = [
    "solid",
    "smashable",
    "ladder",
    "empty",
    "deadly",
    "goal",
    "coin",
    "start",
    "rope",
  ];
  const edits = fc.array(
    fc.tuple(fc.constantFrom(...tools, "resize", "built-in", "digger"), fc.nat(5), fc.nat(5)),
    { maxLength: 8 },
  );
  fc.assert(
    fc.property(fc.nat(starts.length - 1), edits, (start, all) => {
      const app = newApp();
      const { editor, brush } = app.office;
      editor.open("Level", starts[start]);
      for (const [tool, x, y] of all) {
        if (tool === "resize") editor.change({ map: resized(editor.map.value, x + 1, y + 2) });
        else if (tool === "built-in") editor.openUnder(BUILTIN_RULES, "office");
        else if (tool === "digger") editor.openUnder(DIGGER, "digger");
        else brush.press({ x, y }, tool);
      }
      const { map, chance } = editor.level.value;
      const copies = [
        levelOf(editor.entry.value.content.value),
        ...(canEnd(map) ? [downloaded(app)] : []),
      ];
      for (const copy of copies) expect([gist(copy.map), copy.chance]).toEqual([gist(map), chance]);
      expect(messages(app)).toEqual([]);
    }),
  );
});

test("an edit keeps the characters of tiles that are only scenery", () => {
  const { editor, brush } = newApp().office;
  editor.open("Meadow", examplesOf("Platformer")[0].level);
  brush.press({ x: 0, y: 0 }, "solid");
  const text = read("examples/games/platformer/1-meadow.txt");
  expect(workOf(editor.level.value).case).toBe(`0\nX${text.slice(1)}`);
});

test("typing without P, or with short rows, downloads as a whole case", () => {
  const app = newApp();
  app.office.editor.setPad(true);
  app.office.editor.type("case", " o\n |\n####");
  expect(exported(app.office.editor.entry.value.content.value, "a").files).toEqual([
    { name: "a.txt", text: "1\n o  \n |  \n####\n" },
  ]);
});

test.each([
  ["case", "rules"],
  ["rules", "case"],
])("a level of another game can be typed with its %s first", (...order) => {
  const { editor } = newApp().office;
  const texts = { case: "M.G\nBBB\n", rules: DIGGER.replace("tile #: ladder", "tile | o: solid") };
  for (const which of order) editor.type(which, texts[which]);
  expect([editor.drafts.case.value.fault, editor.drafts.rules.value?.fault]).toEqual([
    undefined,
    undefined,
  ]);
  expect(solve(editor.level.value).effort).toBe(2);
});

test("a text level finds its game among the shipped ones, and opens at once beside its rules", async () => {
  const app = newApp();
  const level = read("examples/games/digger/1-ropes.txt");
  await dropOn(app, { "ropes.txt": level });
  expect([app.office.intake.value.game.value.name, names(app)]).toEqual(["Digger", []]);
  confirm(app);
  await dropOn(app, { "b.txt": level, "digger.rules": DIGGER, "a.txt": "BMB\nBBB\n" });
  expect([app.office.intake.value, names(app)]).toEqual([undefined, ["b", "a", "ropes"]]);
  expect(solve(app.office.editor.level.value)).toEqual(solve(level, { rules: DIGGER }));
});

test("unknown tiles get their meanings, which go into the rules", async () => {
  const app = newApp();
  await dropOn(app, { "odd.txt": ",,,,\nP,,F\n&&&&\n" });
  const intake = app.office.intake.value;
  expect(intake.undecided.value).toEqual([",", "P", "F", "&"]);
  for (const [name, word] of Object.entries({
    ",": "empty",
    P: "start",
    F: "goal",
    "&": "solid",
  })) {
    intake.decide([name], word);
  }
  intake.closed.value = true;
  confirm(app);
  const { rules } = app.office.editor.level.value;
  expect(solve(",,,,\nP,,F\n&&&&\n", { rules }).plan).toEqual(Array(3).fill("Step Right"));
  expect(solve(downloaded(app)).effort).toBe(3);
});

test("Tiled maps open with their rules as the command line reads them", async () => {
  const files = readdirSync(inRepo("examples/cave/levels"));
  const maps = Object.fromEntries(
    files.map((name) => [name, read(`examples/cave/levels/${name}`)]),
  );
  const app = newApp();
  await dropOn(app, { ...maps, "cave.rules": CAVE, "tiles.png": "\x89PNG" });
  expect(
    app.office.library.entries.value.map(({ content }) => gist(levelOf(content.value).map)),
  ).toEqual(files.map((name) => gist(loadLevel(maps[name], { rules: CAVE }).map)));
});

test("objects and tile properties are asked about, and the command line reads the answers alike", async () => {
  const map = read("test/fixtures/faults/levels/collides-property.tmx").replace(
    "</objectgroup>\n</map>",
    '<object name="Bat" x="32" y="0"/></objectgroup></map>',
  );
  const app = newApp();
  await dropOn(app, { "map.tmx": map });
  const intake = app.office.intake.value;
  expect(intake.undecided.value).toEqual(["World", "Bat", "collides=true", "shape=true"]);
  expect(intake.sketchOf(intake.sources.value[0]).width).toBe(8);
  intake.decide(["collides=true"], "solid");
  intake.dismissRest();
  confirm(app);
  const { map: opened, rules } = app.office.editor.level.value;
  expect(opened.cells.filter((kind) => kind === 1)).toHaveLength(11);
  expect(gist(opened)).toEqual(gist(loadLevel(map, { rules }).map));
});

test("a start and a goal from the rules are put into the level, and a download follows an edit", async () => {
  const rules = `// Mine\n${DIGGER}`.replace(
    "\n\n",
    '\nstart in "level": 1,1\ngoal in "level": 4,1\n\n',
  );
  const app = newApp();
  await dropOn(app, { "level.txt": "....\nBBBB\n", "rules.txt": rules });
  expect(solve(app.office.editor.level.value).effort).toBe(3);
  app.office.brush.press({ x: 1, y: 0 }, "start");
  const { files } = exported(app.office.editor.entry.value.content.value, "level");
  expect(solve(files[0].text, { rules: files[1].text, level: "level.txt" }).effort).toBe(2);
});

test("a missing tileset is named, and can be added", async () => {
  const app = newApp();
  await dropOn(app, { "csv.tmx": tiled("csv.tmx") });
  const intake = app.office.intake.value;
  const fault = () => intake.outcomeOf(intake.sources.value[0]).fault;
  expect(fault().message).toMatch(/"(tiles.tsx|coin.tx)" is missing/);
  await dropOn(app, { "Tiles.tsx": tiled("tiles.tsx"), "coin.tx": tiled("coin.tx") });
  expect(fault()?.code).not.toBe("missing-file");
});

test("a tileset that comes ahead of its map waits for it, and for no later one", async () => {
  const app = newApp();
  const fault = () => {
    const intake = app.office.intake.value;
    return intake.outcomeOf(intake.sources.value[0]).fault;
  };
  await dropOn(app, { "tiles.tsx": "<tileset" });
  for (const name of ["tiles.tsx", "coin.tx"]) await dropOn(app, { [name]: tiled(name) });
  expect(messages(app)).toEqual([expect.stringContaining('Holding "coin.tx"')]);
  await dropOn(app, { "csv.tmx": tiled("csv.tmx") });
  app.office.intake.value.decide(app.office.intake.value.undecided.value, "solid");
  confirm(app);
  expect(names(app)).toEqual(["csv"]);
  await dropOn(app, { "zlib.tmx": tiled("zlib.tmx") });
  expect(fault().code).toBe("missing-file");
});

test("a pasted link opens its level, and the news of that goes at the next refusal", async () => {
  const app = newApp();
  await app.paste(`http://127.0.0.1:1/#${await makeLink({ case: DOOR })}\n`);
  expect(workOf(app.office.editor.level.value).case).toBe(DOOR);
  await app.paste("?");
  expect(messages(app)).toEqual([expect.stringMatching(/^Cannot open the pasted text/)]);
});

test("a level that is shown again turns to its unfinished text", () => {
  const store = newStore();
  const { editor, library } = newApp(store).office;
  editor.type("rules", "Half a rule");
  library.save();
  const { office } = newApp(store);
  office.start();
  expect(office.panel.value).toBe("rules");
});

test("a tile's name that rules cannot hold leaves the level unopened, and nothing broken", async () => {
  const app = newApp();
  const map = read("examples/cave/levels/well.tmx").replaceAll("Rock", "Ro\u00e7k");
  await dropOn(app, { "well.tmx": Buffer.from(map, "latin1") });
  const intake = app.office.intake.value;
  intake.decide(intake.undecided.value, "solid");
  confirm(app);
  expect([names(app), messages(app)]).toEqual([[], [expect.stringContaining('tile "Ro\uFFFDk"')]]);
});

test("each level of an LDtk project opens, and one with no start gets one and says so", async () => {
  const layer = { __identifier: "Walls", __type: "IntGrid", __cWid: 2, __cHei: 3, __gridSize: 8 };
  const level = (identifier, intGridCsv) => ({
    ...{ identifier, pxWid: 16, pxHei: 24 },
    layerInstances: [
      {
        ...layer,
        __pxTotalOffsetX: 0,
        __pxTotalOffsetY: 0,
        layerDefUid: 1,
        intGridCsv,
        entityInstances: [],
      },
    ],
  });
  const project = {
    defs: { layers: [{ uid: 1, intGridValues: [{ value: 1, identifier: "rock" }] }] },
    levels: [
      level("Top", [1, 0, 1, 0, 1, 1]),
      level("Full", [1, 1, 1, 1, 1, 1]),
      level("Low", [0, 0, 0, 0, 1, 0]),
    ],
  };
  const app = newApp();
  await dropOn(app, { "world.ldtk": JSON.stringify(project) });
  app.office.intake.value.decide(["rock"], "solid");
  confirm(app);
  expect(names(app)).toEqual(["Top", "Low"]);
  expect(messages(app)).toEqual([
    expect.stringMatching(/it has no start, so the hero is put at column 2, row 2/),
    expect.stringMatching(/^Cannot open "Full": no open cell has room for the hero$/),
  ]);
});

test.each([
  ["one line", "a.txt", "50 o,|,#", 'unknown symbol "5"'],
  ["prose", "a.txt", "Dear reader,\nthis is no map.\nYours\n", "unknown symbol"],
  ["no escapee", "a.txt", "50\n##\n##\n", "no escapee"],
  ["cases in JSON", "a.txt", '{"chance":1,"map":["o","|"]}', "for the command line"],
  ["a picture", "a.png", "", "a picture is no level"],
  ["faulty rules", "a.rules", "Step", "line 2"],
])("%s is refused without advice on flags, until a good file opens", async (_, name, text, why) => {
  const app = newApp();
  await dropOn(app, { [name]: text });
  expect(messages(app)).toEqual([expect.stringContaining(why)]);
  expect(messages(app)[0]).not.toMatch(/ --?[a-z]|getaway/);
  expect(names(app)).toEqual([]);
  await dropOn(app, { "door.txt": DOOR });
  expect(messages(app)).toEqual(['Opened "door.txt".']);
});

test.each([
  ["level", "a.json", tiled("embedded.json")],
  ["level", "Pasted", tiled("csv.tmx")],
  ["reference", "a.json", tiled("tiles.tsj")],
  ["replay", "a.json", read("test/fixtures/referee/replay-drawn-v1.json")],
  ["rules", "Pasted", "version: 2\nactions: office\n"],
  ["maze", "a.txt", "Y**?**\n"],
  ["level", "a.txt", "Y--\nXXX\n"],
])("a %s is told by its look, as %s", (kind, name, text) => {
  expect(kindOf({ name, text })).toBe(kind);
});

test("a level with no way to end is kept, and is not searched", async () => {
  const app = newApp();
  const { editor, brush, analysis, attempt } = app.office;
  editor.open("Bare", emptyLevel("Digger"));
  brush.press({ x: 17, y: 8 }, "empty");
  app.office.start();
  expect([analysis.canEnd.value, attempt.escaped.value]).toEqual([false, false]);
  brush.press({ x: 4, y: 8 }, "goal");
  await soon(() => analysis.bounds.value.plan?.length).toBe(2);
});

test("the way into a softlock is the one that `check` gives, and an edit puts the plan back", async () => {
  const app = newApp();
  app.office.editor.open("Well", examplesOf("Platformer")[2].level);
  const office = await answered(app);
  await soon(() => office.analysis.softlocks.value.status).toBe("optimal");
  office.toggleWayIn();
  const { softlock } = check(office.editor.level.value, { softlocks: true });
  expect(office.script.value.plan.map(({ name }) => name)).toEqual(softlock.plan);
  expect([office.script.value.finishes, office.playhead.playing.value]).toEqual([false, true]);
  for (let x = 8; x < 12; x++) office.brush.press({ x, y: 6 }, "solid");
  await soon(() => office.analysis.softlocks.value.status).toBe("hopeless");
  await soon(() => office.script.value.finishes).toBe(true);
});

test("hints lead out by the best way from wherever the user has got to, or say that there is none", async () => {
  const app = newApp();
  await app.paste(DOOR);
  const { attempt, hint, editor } = await answered(app);
  const take = (name) => attempt.take(attempt.legal.value.find((action) => action.name === name));
  take("Crouch");
  while (!attempt.escaped.value) {
    await hint.ask();
    take(hint.action.value.name);
  }
  expect(attempt.effort.value).toBe(2 + solve(DOOR, { after: ["Crouch"] }).effort);
  attempt.restart();
  take("Long Jump Left");
  editor.change({ chance: 70 });
  await hint.ask();
  expect(hint.advice.value.status).toBe("hopeless");
});

test("Pan moves nothing, and a change of size by any means fits the view", async () => {
  const app = newApp();
  await app.paste(DOOR);
  const { brush, editor, camera } = await answered(app);
  expect(brush.press(editor.map.value.start, "move view")).toBeUndefined();
  for (const change of [() => editor.type("case", "0\no\n|\n"), () => editor.travel("undo")]) {
    camera.pan(100, 0);
    change();
    expect(camera.view.value.x).toBe(editor.map.value.width / 2);
  }
});

test("rules with keys are refused, as the page could not draw or store them", () => {
  expect(() => rulesOf("version: 2\nmoves: top-down\ntile k: item key")).toThrow(
    /need the commands/,
  );
});
