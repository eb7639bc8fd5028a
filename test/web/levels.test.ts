/** The office page's levels of any game: opening them, editing them and handing them out. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILTIN_RULES } from "../../src/levels/formats/game/game-file.js";
import { check, loadLevel, solve } from "../../src/levels/index.js";
import { settingOf } from "../../src/levels/rules/map.js";
import { makeLink } from "../../src/web/formats/link.js";
import { DRAWING, parseWork, RULES } from "../../src/web/formats/work.js";
import { spritesIn } from "../../src/web/office/art/sprites.js";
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
import { getaway, inRepo, scratch } from "../support/cli.js";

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
  intake.game.value ??= intake.games.value.find(({ name }) => name === game);
  intake.dismissRest();
  office.accept(intake);
}

const openHeads = (intake) => intake.open.value.map(({ head }) => head);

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
  // The attic is there to be mended with the sliders.
  const examples = examplesOf(game).filter(({ name }) => name !== "Attic");
  for (const files of [...examples.map((it) => it.files), emptyLevel(game)])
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
  expect(nameOfRules(editor.rules.value)).toBe("Office, changed");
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
  await dropOn(app, { "odd.txt": "++++\nA++F\n&&&&\n" });
  const intake = app.office.intake.value;
  const meanings = { "tile +": "empty", "tile A": "start", "tile F": "goal", "tile &": "solid" };
  expect(openHeads(intake)).toEqual(Object.keys(meanings));
  for (const [head, word] of Object.entries(meanings)) intake.answer(head, word);
  confirm(app);
  const rules = app.office.editor.rules.value;
  expect(solve("++++\nA++F\n&&&&\n", { rules }).plan).toEqual(Array(3).fill("Step Right"));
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

test.each([
  ["platformer", "A platformer, by its numbers"],
  ["top-down", "A top-down game"],
])("the dialog drafts the game file that `init --moves %s` writes", async (moves, game) => {
  const files = { ...MAPS, "map.tmx": read("test/fixtures/faults/levels/collides-property.tmx") };
  const folder = scratch(files);
  getaway(["init", folder, "--moves", moves]);
  const app = newApp();
  await dropOn(
    app,
    Object.fromEntries(Object.entries(files).map(([name, it]) => [`a/${name}`, it])),
  );
  const intake = app.office.intake.value;
  intake.game.value = intake.games.value.find(({ name }) => name === game);
  expect(intake.rules.value).toBe(readFileSync(join(folder, RULES), "utf8"));
  expect(intake.isReady.value).toBe(false);
});

test("a draft that `init` left is taken up, and an answer that rules cannot hold is refused", async () => {
  const app = newApp();
  const draft = CAVE.replace('"Door": goal', '"Door": ?');
  await dropOn(app, { "a/well.tmx": MAPS["well.tmx"], "a/getaway.rules": draft });
  const intake = app.office.intake.value;
  expect(openHeads(intake)).toEqual(['tile "Door"']);
  intake.answer('tile "Door"', "item not red");
  expect([intake.isReady.value, intake.fault.value.code]).toEqual([false, "bad-header"]);
  intake.answer('tile "Door"', "goal");
  confirm(app);
  expect(app.office.editor.rules.value).toBe(CAVE);
});

test("only the images that the levels use are kept, whenever they come", async () => {
  const images = { "tiles.png": "tiles", "logo.png": "logo" };
  const level = { "well.tmx": MAPS["well.tmx"], "cave.rules": CAVE };
  for (const drops of [[{ ...level, ...images }], [level, images], [images, level]]) {
    const app = newApp();
    for (const files of drops) await dropOn(app, files);
    expect(app.office.editor.work.value.pictures).toEqual({
      "tiles.png": `data:image/png;base64,${btoa("tiles")}`,
    });
  }
});

test("a sprite is cut from its tileset, and lies where its editor draws it", () => {
  const tileset = {
    firstgid: 1,
    name: "a",
    image: "art/a.png",
    imagewidth: 21,
    margin: 1,
    spacing: 2,
  };
  const tiled = {
    ...{ type: "map", width: 2, height: 1, tilewidth: 8, tileheight: 8 },
    tilesets: [{ ...tileset, tilewidth: 8, tileheight: 12 }],
    layers: [
      { data: [0, 2 ** 31 + 4], offsetx: 3 },
      { visible: false, layers: [{ data: [1, 1] }] },
      { opacity: 0.5, objects: [{ gid: 1, x: 2, y: 20, width: 4, height: 6 }] },
    ],
  };
  const ldtk = JSON.parse(ldtkProject({ Top: Array(6).fill(0) }));
  ldtk.defs.tilesets = [{ uid: 7, identifier: "b", relPath: "b.png", tileGridSize: 8 }];
  const autoLayerTiles = [{ px: [8, 16], src: [24, 0], t: 3, f: 1 }];
  Object.assign(ldtk.levels[0].layerInstances[0], { __tilesetDefUid: 7, autoLayerTiles });
  const sprites = [tiled, ldtk].flatMap((it) => [
    ...spritesIn({ name: "a.json", text: JSON.stringify(it) })[0](),
  ]);
  expect(
    sprites.map(({ image, part, place, flips, opacity }) => [image, part, place, flips, opacity]),
  ).toEqual([
    ["art/a.png", [11, 15, 8, 12], [8, 0, 0, 12, 11, -4], 4, 1],
    ["art/a.png", [1, 1, 8, 12], [4, 0, 0, 6, 2, 14], 0, 0.5],
    ["b.png", [24, 0, 8, 8], [8, 0, 0, 8, 8, 16], 4, 1],
  ]);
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
  expect(await fault("csv.tmx")).not.toBe("missing-file");
  expect(await fault("zlib.tmx")).toBe("missing-file");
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
