/** Ways in which the app once lost work, proved something else or got stuck. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { makeReplay } from "../../src/maze/formats/replay.js";
import { ldtkProject } from "../support/app.js";
import { inBrowser, soon } from "../support/browser.js";
import { inRepo } from "../support/cli.js";

const read = (path) => readFileSync(inRepo(path), "utf8");
const DOOR = read("cases/published/door-50.txt");
const MINE = "50\n#o    \n#|    \n######\n";
const MINE_SIZE = { width: 6, height: 3 };

const caseText = (page) => page.getByLabel("Case text");
const effort = (page, value) => soon(() => page.stat("Effort")).toBe(String(value));
const answer = (page) => page.getByRole("region", { name: "Answer" });
const game = (page) => page.getByRole("combobox", { name: "Game" });
async function withMine(open, options?) {
  const page = await open(options);
  await page.push("Text");
  await caseText(page).fill(MINE);
  await effort(page, 5);
  return page;
}

async function linkOf(page) {
  await page.push("Share");
  const { hash } = new URL(await page.getByLabel("Link", { exact: true }).inputValue());
  await page.keys("Escape");
  return hash;
}

inBrowser("lost work", (open) => {
  test("a drawing comes back after a paste over its rows and a reload", async () => {
    const page = await withMine(open);
    await page.evaluate((rows) => navigator.clipboard.writeText(rows), DOOR.slice(3));
    await caseText(page).evaluate((box) => box.setSelectionRange(3, box.value.length));
    await page.keys("ControlOrMeta+v");
    await effort(page, 23);
    await page.reload();
    await page.push("Undo");
    await effort(page, 5);
    await page.reload();
    await page.push("Redo");
    await effort(page, 23);
  });

  test("what is painted beside a stray x stays, and nothing is painted under a typo in the rules", async () => {
    const page = await withMine(open);
    await caseText(page).press("ControlOrMeta+End");
    await page.keys("ArrowLeft", "Backspace", "x");
    await answer(page).getByText('unknown symbol "x"').waitFor();
    await page.push("Ladder");
    await page.drag(MINE_SIZE, [3, 1]);
    await caseText(page).press("ControlOrMeta+End");
    await page.keys("ArrowLeft", "Backspace", "#");
    const painted = MINE.replace("#|  ", "#| =");
    await soon(() => caseText(page).inputValue()).toBe(painted);

    await page.push("Rules");
    await page.getByLabel("Rules text").press("ControlOrMeta+End");
    await page.keys("Enter", "x");
    await page.push("Coin");
    await page.drag(MINE_SIZE, [4, 1]);
    await page.shows("Cannot edit the map: the rules have a fault");
    await page.getByLabel("Rules text").press("Backspace");
    await page.shows("Proven best");
    await page.push("Text");
    expect(await caseText(page).inputValue()).toBe(painted);
  });

  test("five typed numbers count when a layout, a style or an agent is chosen", async () => {
    const page = await open({ hash: "#maze" });
    await page.push("Watch");
    const choices = { Layout: "loops", Monsters: "bold", Agent: "sample_escape2" };
    for (const [seed, [label, value]] of Object.entries(choices).entries()) {
      await page.getByLabel("M J F R S").fill(`3 2 1 2 ${seed}`);
      await page
        .getByLabel(new RegExp(`^${label}`))
        .and(page.locator("select"))
        .selectOption(value);
      await soon(() => page.evaluate("history.state.maze")).toMatch(
        new RegExp(`seed\\W+${seed}\\b`),
      );
      expect(await page.getByLabel("M J F R S").inputValue()).toBe(`3 2 1 2 ${seed}`);
    }
  });
});

inBrowser("a proof of something else", (open) => {
  test("a level that was copied or exported with its own rules asks for them", async () => {
    const page = await withMine(open);
    await page.push("Rules");
    const rules = (await page.getByLabel("Rules text").inputValue()).replace("Step\n1", "Step\n2");
    await page.getByLabel("Rules text").fill(rules);
    await page.push("Text");
    await page.push("Copy");
    await page.shows("Copied the case");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    await page.push("Library");
    const [, exported] = await page.downloads("Export", 2);
    expect(readFileSync(exported, "utf8")).toBe(copied);

    const other = await open();
    await other.drop("alone.txt", copied);
    await other.shows("Choose how the hero moves");
    expect(await other.button("Open level").isDisabled()).toBe(true);
    await other.drop("intro.rules", rules);
    await other.push("Open level");
    await effort(other, await page.stat("Effort"));
  });

  test("a level with no start gets none but the user's, which goes into the game file", async () => {
    const page = await open();
    await page.dropAll({
      "a.ldtk": ldtkProject({ Top: [0, 0, 2, 0, 1, 1], Low: [0, 0, 0, 0, 1, 1] }),
      "a.rules": 'version: 2\nactions: office\ntile "rock": solid\n',
    });
    await page.shows("1 passed, 1 invalid");
    await page.push(/^Low/);
    await answer(page).getByText("No start").first().waitFor();
    await page.push("Escapee");
    await page.drag({ width: 2, height: 3 }, [1, 1]);
    await page.shows("2 passed");
    expect(readFileSync(await page.download("Save game file"), "utf8")).toContain(
      'start in "Low": 2,2',
    );
  });

  test("the user's meanings win over those of a game that is chosen later", async () => {
    const page = await open();
    await page.drop("level.txt", "------\nS----E\nXXXXXX\n");
    await page.getByLabel("S", { exact: true }).selectOption("start");
    await page.getByLabel("E", { exact: true }).selectOption("goal");
    await game(page).selectOption("Platformer");
    await page.push("Open level");
    await page.shows("Ends at the goal at row 2, column 6");
  });

  test("a Tiled map whose classes are meanings opens under no game unasked", async () => {
    const page = await open();
    await page.push("Platformer");
    const words = { Rock: "solid", Spikes: "deadly", Player: "start", Door: "goal", Gem: "coin" };
    const map = read("examples/cave/levels/entrance.tmx");
    await page.drop(
      "map.tmx",
      map.replace(/Rock|Spikes|Player|Door|Gem/g, (name) => words[name]),
    );
    await page.shows("Choose how the hero moves");
    expect(await page.button("Open level").isDisabled()).toBe(true);
  });

  test("Watch the best plays the best plan, and not a safer one that was picked", async () => {
    const page = await open();
    await page.drop("door.txt", DOOR);
    await effort(page, 23);
    await page.getByRole("listbox", { name: "Best trades" }).getByRole("option").last().click();
    await page.shows("A safer trade");
    await page.push("Try it");
    const best = await page.stat("Best");
    while (!(await page.button("Watch the best").isVisible())) {
      await page.push("Hint");
      await page.locator("[data-hinted=true]").click();
      await page.locator("[data-hinted=true]").waitFor({ state: "detached" });
      if (await page.getByText("You are done.").isVisible()) await page.shows("You got away!");
    }
    await page.push("Watch the best");
    await effort(page, best);
  });

  test("a link carries rules with a fault as they are, and says so", async () => {
    const page = await withMine(open);
    await page.push("Rules");
    await page.getByLabel("Rules text").fill("Half a rule");
    await page.push("Share");
    await page.shows("with their fault");
    await page.keys("Escape");
    const other = await open({ hash: await linkOf(page) });
    await other.shows("The rules have a fault");
  });
});

inBrowser("the library's entries", (open) => {
  test("an export doubles nothing where it was made", async () => {
    const page = await withMine(open);
    await page.push("Library");
    await page.drop("all.json", readFileSync(await page.download("Export all")));
    await page.shows("Added 0 levels to the Library, which had the other 1 already");
    expect(await page.entries()).toEqual(["Intro"]);
  });

  test("a deletion that is undone after another tab's edit gives two entries with two ids", async () => {
    const page = await withMine(open);
    const ids = () => page.evaluate(() => Object.keys(localStorage).map((it) => it.split(".")[2]));
    await soon(ids).toHaveLength(1);
    const other = await page.secondTab();
    await page.push("Library");
    await page.push("Delete");
    await other.drag(MINE_SIZE, [4, 0]);
    await soon(ids).toHaveLength(1);
    await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
    await soon(async () => new Set(await ids()).size).toBe(2);
  });

  test("links to two revisions get two names, and Escape cancels a renaming", async () => {
    const page = await withMine(open);
    const first = await linkOf(page);
    await caseText(page).fill(DOOR);
    const other = await open({ hash: first });
    await other.follow(await linkOf(page));
    await effort(other, 23);
    await other.push("Library");
    expect(await other.entries()).toEqual(["Intro (2)", "Intro"]);
    await other.getByLabel("Name", { exact: true }).first().pressSequentially("Oops");
    await other.keys("Escape", "Tab");
    expect(await other.entries()).toEqual(["Intro (2)", "Intro"]);
  });
});

inBrowser("dead ends", (open) => {
  test("a change of P after Stop brings the frontier back", async () => {
    const page = await open();
    const rows = Array.from(
      { length: 300 },
      (_, y) => `${"!".repeat(150)}${{ 149: "o", 150: "|" }[y] ?? "!"}${"!".repeat(149)}`,
    );
    await page.choose("glass.txt", `0\n${rows.join("\n")}\n`);
    await page.shows("tried");
    await page.push("Stop");
    await page.shows("Stopped early");
    await page.slider("Least chance").fill("1");
    await page.getByText("Stopped early").waitFor({ state: "detached" });
  });

  test("Go on a drawn maze starts it again, and a level that is dropped on that page opens", async () => {
    const page = await open({ hash: "#maze" });
    await page.drop("hall.maze", "X**Y****\n");
    await page.shows('Opened "hall.maze"');
    await page.push("Go");
    expect(await page.getByRole("alert").count()).toBe(0);
    await page.drop("ropes.txt", read("examples/games/digger/1-ropes.txt"));
    await game(page).selectOption("Digger");
    await page.push("Open level");
    await page.shows("Passes");
  });

  test("a damaged replay keeps neither of its neighbours from opening", async () => {
    const page = await open({ hash: "#maze" });
    const replay = (replies) => makeReplay({ maze: "X**Y****\n", replies: [...replies] });
    await page.dropAll({
      "a.json": replay("W"),
      "b.json": replay("E").slice(0, -9),
      "c.json": replay("WW"),
    });
    await page.shows('Cannot open the files: "b.json"');
    await page.push("Library");
    expect(await page.entries()).toEqual(["c.json", "a.json"]);
  });

  test("the figure is picked up where a scrubbed plan shows it", async () => {
    const page = await withMine(open);
    await page.slider("Action").fill("2");
    await page.drag(MINE_SIZE, [3, 1], [4, 1]);
    await soon(() => caseText(page).inputValue()).toBe("50\n#   o \n#   | \n######\n");
  });
});

inBrowser("looks", (open) => {
  test("at 320 pixels Help is whole, and the slider and the answer are in view together", async () => {
    const page = await open({ viewport: { width: 320, height: 568 }, isMobile: true });
    await page.shows("Proven best");
    const isInView = async (part) => {
      const { x, y, width, height } = await part.boundingBox();
      return x >= 0 && y >= 0 && x + width <= 320 && y + height <= 568;
    };
    expect(await isInView(page.button("Help"))).toBe(true);
    await page.slider("Least chance").scrollIntoViewIfNeeded();
    for (const part of [page.slider("Least chance"), answer(page)])
      expect(await isInView(part)).toBe(true);
  });

  test("no hope is in the colour of a failure, and a deadly fall is called a death", async () => {
    const page = await open();
    await page.dropAll({
      "pit.txt": "%.G\n#.#\n#.#\n",
      "pit.rules":
        "version: 2\nhero: crouching\ntile .: empty\ntile G: goal\n\nRun\n1 stp, 100%, mirror\n %.   -->    %\nx#         x#\n\nHop\n1 stp, 100%\njump: 1 high, 2 far\n\nFall\n0 stp, 100%\n %   -->\nx.         x%\n",
    });
    await page.shows("Passes");
    await page.push("Try it");
    await page.push(/Run Right/);
    await page.push("Hint");
    const colorOf = (part) => part.evaluate((it) => getComputedStyle(it).color);
    const noHope = await colorOf(page.getByText("no hope from here"));
    for (let fall = 0; fall < 2; fall++) await page.push(/Fall/);
    expect(await colorOf(page.getByText("You died"))).toBe(noHope);
  });
});
