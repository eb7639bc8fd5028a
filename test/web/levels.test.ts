/** The office page's levels of any game: opening them, editing them and handing them out. */
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILTIN_RULES } from "../../src/levels/formats/game/game-file.js";
import { check, loadLevel, solve } from "../../src/levels/index.js";
import { settingOf } from "../../src/levels/rules/map.js";
import { makeLink } from "../../src/web/formats/link.js";
import { DRAWING, parseWork, RULES } from "../../src/web/formats/work.js";
import { loadFolders } from "../../src/web/office/editing/editor.js";
import { resized } from "../../src/web/office/editing/edits.js";
import { emptyLevel, examplesOf } from "../../src/web/office/level/catalog.js";
import { exported } from "../../src/web/office/level/exported.js";
import { GAME_NAMES, nameOfRules } from "../../src/web/office/level/games.js";
import { wordsFor } from "../../src/web/office/level/strokes.js";
import { kindOf } from "../../src/web/state/kinds.js";
import {
  draw,
  drawing,
  drawn,
  dropOn,
  ldtkProject,
  messages,
  newApp,
  newStore,
  setChance,
} from "../support/app.js";
import { soon } from "../support/browser.js";
import { inRepo } from "../support/cli.js";

const read = (path) => readFileSync(inRepo(path), "utf8");
const tiled = (name) => read(`test/fixtures/office/tiled/${name}`);
const DOOR = read("cases/published/door-50.txt");
const DIGGER = read("examples/games/digger.rules");
const CAVE = read("examples/cave/cave.rules");

const names = ({ office }) => office.library.entries.value.map(({ name }) => name.value);
const MAPS = Object.fromEntries(
  readdirSync(inRepo("examples/cave/levels")).map((name) => [
    name,
    read(`examples/cave/levels/${name}`),
  ]),
);

await loadFolders();

function withLevel(files) {
  const app = newApp();
  app.office.editor.open("Level", { files });
  return app;
}

function confirm({ office }, game = "Office") {
  const intake = office.intake.value;
  if (!intake.game.value) intake.choose(intake.games.value.find(({ name }) => name === game));
  intake.accept();
}

/** All of a map that an answer depends on, with each cell named by its room. */
function gist(map) {
  const { kinds, edges, posture, goals, coins, fixtures, world } = settingOf(map);
  const place = (cell) => {
    const room = world?.rooms[world.numbers[cell] - 1] ?? { name: "", x: 0, y: 0 };
    return `${room.name} ${(cell % map.width) - room.x} ${Math.floor(cell / map.width) - room.y}`;
  };
  const { items = [], doors = [], locks = [], switches = [], links = [] } = fixtures ?? {};
  const things = [
    ...[...map.cells.entries()].flatMap(([cell, kind]) => (kind ? [[cell, kinds[kind].name]] : [])),
    ...[...goals].map((cell) => [cell, "goal"]),
    ...[...coins].map((cell) => [cell, "coin"]),
    [map.start.y * map.width + map.start.x, "start"],
    ...[...items, ...doors, ...locks, ...switches].flatMap(([cell, own]) =>
      [own].flat().map((it) => [cell, wordsFor({ kinds }, it)]),
    ),
    ...[...links].map(([cell, { to }]) => [cell, place(to)]),
  ];
  return [edges, posture, things.map(([cell, what]) => `${place(cell)}: ${what}`).sort()];
}

/** The level as the library `getaway/office` reads the page's download. */
function downloaded({ office }) {
  const { files, command } = exported(office.editor.level.value, "level");
  const [, name, rules, chance] = /^getaway \w+ (\S+)(?: --rules (\S+))?(?: -p (\d+))?/.exec(
    command,
  );
  const readFile = (path) => files.find((file) => file.name === path)?.text;
  const options = { rules: readFile(rules), chance: chance && Number(chance), readFile };
  return loadLevel(readFile(name), {
    ...options,
    level: /\.(world|ldtk)$/.test(name) ? undefined : name,
  });
}

async function answered({ office }) {
  office.start();
  await soon(() => office.analysis.bounds.value.status).not.toBe("searching");
  return office;
}

test.each(GAME_NAMES.slice(1))("each level of %s has a plan, and so has its empty one", (game) => {
  for (const files of [...examplesOf(game).map((it) => it.files), emptyLevel(game)])
    expect(solve(withLevel(files).office.editor.level.value).status).toBe("optimal");
});

test("rules stay with their level, and are named", async () => {
  const app = newApp();
  const { editor } = app.office;
  const files = { [DRAWING]: DOOR, [RULES]: BUILTIN_RULES.replace("80%", "99%") };
  await app.follow(await makeLink({ files }));
  expect(nameOfRules(editor.rules.value)).toBe("Custom rules");
  await app.paste(DOOR);
  expect(editor.rules.value).toBe(BUILTIN_RULES);
  app.office.brush.press({ x: 0, y: 2 }, "goal");
  expect(nameOfRules(editor.rules.value)).toBe("Office + tiles");
  editor.travel("undo");
  expect(nameOfRules(editor.rules.value)).toBe("Office");
});

test("what is painted in any game shows in that cell alone, and is downloaded as the same level", () => {
  const OVERLAID = JSON.parse(read("test/fixtures/web/library-export-v1.json")).entries[0].content;
  const digits = "version: 2\nactions: office\ntile 0: empty\ntile 1 5: solid\ntile # o: deadly\n";
  const starts = [
    ...GAME_NAMES.filter((game) => game !== "Dungeon").map((game) => examplesOf(game)[0].files),
    parseWork(JSON.stringify({ ...JSON.parse(OVERLAID), rulesDraft: undefined })).files,
    {
      [DRAWING]: "?%,\n##G\n",
      [RULES]: DIGGER.replace("\n\n", "\nmatch name=?: empty\ntile ,: empty\n\n"),
    },
    { [DRAWING]: "50%\n00\n|0\n11\n", [RULES]: digits },
    { "well.tmx": MAPS["well.tmx"], [RULES]: CAVE },
    {
      "a.ldtk": ldtkProject({ Top: [0, 0, 2, 0, 1, 1], Low: [0, 0, 0, 0, 1, 0] }).replace(
        '"identifier":"Low"',
        '$&,"worldX":16',
      ),
      [RULES]: 'version: 2\nmoves: top-down\nrooms: joined\ntile "rock": solid\ngoal in Low: 2,1\n',
    },
  ];
  const tools = [
    ...["solid", "smashable", "ladder", "empty", "deadly", "goal", "coin", "start"],
    ...["item", "door", "lock", "switch", "link", "resize"],
  ];
  const edits = fc.array(fc.tuple(fc.constantFrom(...tools), fc.nat(5), fc.nat(5)), {
    maxLength: 8,
  });
  fc.assert(
    fc.property(fc.nat(starts.length - 1), edits, (start, all) => {
      const app = withLevel(starts[start]);
      const { editor, brush } = app.office;
      for (const [tool, x, y] of all) {
        const before = editor.level.value;
        if (tool !== "resize") brush.press({ x, y }, tool);
        else if (before.source.texts.has("")) editor.edit((it) => resized(it, x + 1, y + 2));
        const after = editor.level.value;
        if (["resize", "start", "link"].includes(tool) || before.fault || after.fault) continue;
        const cellsOf = ({ map }) => map.cells.with(y * map.width + Math.min(x, map.width - 1), 0);
        if (y < after.map.height) expect(cellsOf(after)).toEqual(cellsOf(before));
        brush.pointAt({ x, y });
        expect(brush.describeCursor()).toMatch(new RegExp(`${tool}|escapee|^$`));
      }
      const { map, chance, fault, source, files } = editor.level.value;
      expect(messages(app)).toEqual([]);
      if (fault) return void expect(fault.error.code).toMatch(/^(no-end|bad-(link|start|goal))$/);
      if (source.texts.size === 0) expect(files[source.path]).toBe(starts[start][source.path]);
      const copy = downloaded(app);
      expect([gist(copy.map), copy.chance]).toEqual([gist(map), chance]);
    }),
    { numRuns: 150 },
  );
});

test("an edit changes one character of the text, and keeps its title and its scenery", () => {
  const text = `A meadow\n0\n${read("examples/games/platformer/1-meadow.txt")}`;
  const app = withLevel({ ...examplesOf("Platformer")[0].files, [DRAWING]: text });
  app.office.brush.press({ x: 0, y: 0 }, "solid");
  expect(drawn(app)).toBe(text.replace("0\n-", "0\nX"));
});

test("the rooms of a world are painted in their own files, and the start moves between them", () => {
  const { editor, brush } = withLevel(examplesOf("Dungeon")[0].files).office;
  const { x, y } = editor.map.value.setting.world.rooms.find(({ name }) => name === "tower");
  brush.name.value = "small key";
  brush.press({ x: x + 5, y: y + 2 }, "item");
  expect(check(editor.level.value).outcome).toBe("passed");
  brush.press({ x: x + 6, y: y + 2 }, "start");
  expect(editor.files.value["keep/tower.txt"]).toContain("#.G.Lk@.#");
  expect(solve(editor.level.value).effort).toBe(5);
});

test("a level of another game can be typed with its rules first or last", () => {
  const texts = { [DRAWING]: "M.G\nBBB\n", [RULES]: DIGGER };
  for (const order of [Object.keys(texts), Object.keys(texts).reverse()]) {
    const { editor } = newApp().office;
    for (const path of order) editor.type(path, texts[path]);
    expect([editor.isFaulty.value, solve(editor.level.value).effort]).toEqual([false, 2]);
  }
});

test("a text level asks for its game, and opens at once beside its rules", async () => {
  const app = newApp();
  const level = read("examples/games/digger/1-ropes.txt");
  await dropOn(app, { "ropes.txt": level });
  expect([app.office.intake.value.game.value, names(app)]).toEqual([undefined, []]);
  confirm(app, "Digger");
  await dropOn(app, { "b.txt": level, "digger.rules": DIGGER, "a.txt": "BMB\nBBB\n" });
  expect([app.office.intake.value, names(app)]).toEqual([undefined, ["b and 1 more", "ropes"]]);
  expect(solve(app.office.editor.level.value)).toEqual(solve(level, { rules: DIGGER }));
});

test("unknown tiles get their meanings, which go into the rules", async () => {
  const app = newApp();
  await dropOn(app, { "odd.txt": ",,,,\nP,,F\n&&&&\n" });
  const intake = app.office.intake.value;
  expect(intake.undecided.value).toEqual([",", "P", "F", "&"]);
  const meanings = { ",": "empty", P: "start", F: "goal", "&": "solid" };
  for (const [name, word] of Object.entries(meanings)) intake.decide([name], word);
  confirm(app);
  const rules = app.office.editor.rules.value;
  expect(solve(",,,,\nP,,F\n&&&&\n", { rules }).plan).toEqual(Array(3).fill("Step Right"));
  expect(solve(downloaded(app)).effort).toBe(3);
});

test("a folder's levels are those that `check` takes, and read as it reads them", async () => {
  const inFolder = (folder) =>
    Object.fromEntries(Object.entries(MAPS).map(([name, text]) => [`${folder}/${name}`, text]));
  const app = newApp();
  await dropOn(app, {
    ...["cave/levels", "cave/drafts", "cave/node_modules", "cave/.git"].reduce(
      (all, folder) => ({ ...all, ...inFolder(folder) }),
      {},
    ),
    "cave/getaway.rules": CAVE.replace("\n", "\nskip drafts\n"),
    "cave/README.txt": "A cave.",
    "cave/package.json": "{}",
    "cave/src/app.tsx": "export {};",
  });
  const { editor } = app.office;
  expect(editor.sources.value.map(({ name }) => name)).toEqual(
    Object.keys(inFolder("cave/levels")),
  );
  for (const [name, text] of Object.entries(inFolder("cave/levels"))) {
    editor.show(editor.entry.value, name);
    expect(gist(editor.map.value)).toEqual(gist(loadLevel(text, { rules: CAVE }).map));
  }
  expect(Object.keys(editor.files.value).join()).not.toMatch(/README|package|app/);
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
  intake.decide(["collides=true"], "solid");
  intake.dismissRest();
  confirm(app);
  const { map: opened, rules } = app.office.editor;
  expect(opened.value.cells.filter((kind) => kind === 1)).toHaveLength(11);
  expect(gist(opened.value)).toEqual(gist(loadLevel(map, { rules: rules.value }).map));
});

test("a start and a goal that the rules give are moved and erased there", async () => {
  const lines = 'start in "level": 1,1\ngoal in "level": 4,1\ngoal in "level": 3,1';
  const app = newApp();
  await dropOn(app, {
    "level.txt": "....\nBBBB\n",
    "rules.txt": DIGGER.replace("\n\n", `\n${lines}\n\n`),
  });
  expect(solve(app.office.editor.level.value).effort).toBe(2);
  app.office.brush.press({ x: 2, y: 0 }, "empty");
  expect(solve(downloaded(app)).effort).toBe(3);
  app.office.brush.press({ x: 1, y: 0 }, "start");
  expect([solve(downloaded(app)).effort, drawn(app)]).toEqual([2, "....\nBBBB\n"]);
});

test("a missing tileset is named, and can be added", async () => {
  const app = newApp();
  await dropOn(app, { "csv.tmx": tiled("csv.tmx") });
  confirm(app);
  const fault = () => app.office.editor.level.value.fault?.error;
  expect(fault().message).toMatch(/"(tiles.tsx|coin.tx)" is missing/);
  await dropOn(app, { "Tiles.tsx": tiled("tiles.tsx"), "coin.tx": tiled("coin.tx") });
  expect(fault()?.code).not.toBe("missing-file");
});

test("a tileset that comes ahead of its map waits for it, and for no later one", async () => {
  const app = newApp();
  const fault = async (name) => {
    await dropOn(app, { [name]: tiled(name) });
    confirm(app);
    return app.office.editor.level.value.fault?.error.code;
  };
  await dropOn(app, { "tiles.tsx": "<tileset" });
  for (const name of ["tiles.tsx", "coin.tx"]) await dropOn(app, { [name]: tiled(name) });
  expect(messages(app)).toEqual([expect.stringContaining('Holding "coin.tx"')]);
  expect([await fault("csv.tmx"), await fault("zlib.tmx")]).toEqual([
    "unknown-tiles",
    "missing-file",
  ]);
});

test("a pasted link opens its level, and the news of that goes at the next refusal", async () => {
  const app = newApp();
  await app.paste(`http://127.0.0.1:1/#${await makeLink(drawing(DOOR))}\n`);
  expect(drawn(app)).toBe(DOOR);
  await app.paste("?");
  expect(messages(app)).toEqual([expect.stringMatching(/^Cannot open the pasted text/)]);
});

test("a level that is shown again turns to the text with the fault", () => {
  const store = newStore();
  const { editor, library } = newApp(store).office;
  editor.type(RULES, "Half a rule");
  library.save();
  const { office } = newApp(store);
  office.start();
  expect(office.panel.value).toBe("rules");
});

test.each([
  ["one line", "a.txt", "50 o,|,#", 'unknown symbol "5"'],
  ["prose", "a.txt", "Dear reader,\nthis is no map.\nYours\n", "unknown symbol"],
  ["cases in JSON", "a.txt", '{"chance":1,"map":["o","|"]}', "for the command line"],
  ["a picture", "a.png", "", "no level"],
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
  const app = withLevel(emptyLevel("Digger"));
  const { editor, brush, analysis, attempt } = app.office;
  brush.press({ x: 17, y: 8 }, "empty");
  app.office.start();
  expect([editor.level.value.fault.error.code, attempt.escaped.value]).toEqual(["no-end", false]);
  brush.press({ x: 4, y: 8 }, "goal");
  await soon(() => analysis.bounds.value.plan?.length).toBe(2);
});

test("the way into a softlock is the one that `check` gives, and an edit puts the plan back", async () => {
  const office = await answered(withLevel(examplesOf("Platformer")[2].files));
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
  const { attempt, hint } = await answered(app);
  const take = (name) => attempt.take(attempt.legal.value.find((action) => action.name === name));
  take("Crouch");
  while (!attempt.escaped.value) {
    await hint.ask();
    take(hint.action.value.name);
  }
  expect(attempt.effort.value).toBe(2 + solve(DOOR, { after: ["Crouch"] }).effort);
  attempt.restart();
  take("Long Jump Left");
  setChance(app, 70);
  await hint.ask();
  expect(hint.advice.value.status).toBe("hopeless");
});

test("Pan moves nothing, and a change of size by any means fits the view", async () => {
  const app = newApp();
  await app.paste(DOOR);
  const { brush, editor, camera } = await answered(app);
  expect(brush.press(editor.map.value.start, "move view")).toBeUndefined();
  for (const change of [() => draw(app, "0\no\n|\n"), () => editor.travel("undo")]) {
    camera.pan(100, 0);
    change();
    expect(camera.view.value.x).toBe(editor.map.value.width / 2);
  }
});
