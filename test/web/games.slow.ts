/** Other games in the browser. firefox.slow.ts runs these too. */
import { cpSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { inBrowser, soon } from "../support/browser.js";
import { getaway, inRepo, scratch } from "../support/cli.js";

const read = (path) => readFileSync(inRepo(path), "utf8");

inBrowser("other games", (open) => {
  test("a folder gets its game file from the dialog, and each level the verdict of `check`", async () => {
    const page = await open();
    const folder = join(scratch(), "cave");
    cpSync(inRepo("examples/cave"), folder, { recursive: true });
    rmSync(join(folder, "cave.rules"));
    await page.openFolder(folder);
    await page.getByRole("combobox", { name: "Game" }).selectOption("A platformer, by its numbers");
    const numbers = { Body: "12 x 14", Gravity: "1000", Run: "120", Jump: "280" };
    for (const [name, value] of Object.entries(numbers))
      await page.getByRole("textbox", { name }).fill(value);
    expect(await page.button("Open all").isDisabled()).toBe(true);
    const asked = page.waitForEvent("dialog").then((question) => question.dismiss());
    await page.keys("Escape");
    await asked;
    await page.getByLabel("Door", { exact: true }).selectOption("goal");
    await page.getByLabel("Gem", { exact: true }).selectOption("coin");
    await page.push("Open all");
    await page.shows("3 levels: 1 passed, 2 failed");
    cpSync(await page.download("Save game file"), join(folder, "getaway.rules"));

    await page.reload();
    await page.shows("3 levels: 1 passed, 2 failed");
    const titles = await page
      .locator(".levels .tile")
      .evaluateAll((all) => all.map((it) => it.title));
    const table = getaway(["check", folder]).stdout;
    expect(titles.filter((title) => table.includes(`${title}\n`))).toHaveLength(3);
    const inArt = await page.picture();
    await page.push("The game's art");
    expect(await page.picture()).not.toBe(inArt);
  });

  test("a platformer's sliders change the verdict as they move, and its jumps can be played", async () => {
    const page = await open();
    await page.push("Jumper");
    await page.push(/^Attic/);
    await page.shows("Fails");
    const { x, y, width, height } = await page.slider("Jump").boundingBox();
    await page.mouse.move(x + 0.43 * width, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 0.7 * width, y + height / 2, { steps: 4 });
    await page.shows("Passes");
    await page.mouse.up();
    await page.push("Undo");
    await page.shows("Fails");
    expect(await page.slider("Jump").inputValue()).toBe("330");

    await page.push(/^Gaps/);
    await page.push("Try it");
    await page.button("Hint").waitFor();
    await page.keys("ArrowUp");
    await page.getByRole("option", { name: /Jump \d Right/ }).waitFor();
    await page.push("Hint");
    await page.shows(/^Try .* the best from here/);
  });

  test("a Tiled map is painted over, and its download is solved the same by the command", async () => {
    const page = await open();
    await page.dropAll({
      "entrance.tmx": read("examples/cave/levels/entrance.tmx"),
      "cave.rules": read("examples/cave/cave.rules"),
    });
    await page.shows("Passes");
    const before = await page.stat("Effort");
    await page.push("Coin");
    await page.getByRole("application").focus();
    await page.keys("ArrowUp", "ArrowUp", "Space");
    await soon(() => page.stat("Effort")).not.toBe(before);

    await page.push("Text");
    const [rules, level] = await page.downloads("Download", 2);
    await page.shows(`getaway check ${basename(level)} --rules ${basename(rules)}`);
    const { stdout } = getaway(["solve", level, "--rules", rules]);
    expect(stdout).toContain(`Required Effort: ${await page.stat("Effort")}\n`);
  });

  test("a shipped game shows its softlock, takes taps and gives hints", async () => {
    const page = await open();
    await page.push("Platformer");
    await page.push(/^Well/);
    await page.shows("Softlock in 30 cells");
    const marked = await page.picture();
    await page.getByLabel(/^Softlock in/).uncheck();
    expect(await page.picture()).not.toBe(marked);
    await page.push("Way in");
    await page.shows("6 / 6");

    await page.push("Digger");
    await page.push("Try it");
    await page.push("Hint");
    await page.shows(/^Try Run Right.*effort 48, the best from here/);
    const [offer] = await page.pixelsOf({ width: 18, height: 9 }, [1.5, 7.6]);
    await page.mouse.click(...offer);
    await soon(() => page.stat("Your effort")).toBe("1");
  });

  test("a key, a door, a switch and a link are painted, and then played", async () => {
    const page = await open();
    await page.push("Dungeon");
    await page.push("Text");
    await page.push(/^Empty/);
    await page.getByLabel("Case text").fill("@.....#.G\n");
    await page.shows("Fails");
    await page.getByRole("application").focus();
    await page.keys("ArrowRight");
    for (const [tool, name] of [
      ["Key", "red"],
      ["Lock", "red"],
      ["Switch", "blue"],
      ["Door", "blue"],
    ]) {
      await page.push(tool);
      await page.enter("Its name", name);
      await page.keys("Space", "ArrowRight");
    }
    await page.shows("No plan");
    await page.push("Link");
    await page.getByRole("application").focus();
    await page.keys("Space", "ArrowRight", "ArrowRight", "Space");
    await page.shows("Passes");
    expect(await page.stat("Effort")).toBe("9");

    await page.push("Try it");
    await page.button("Hint").waitFor();
    await page.keys("ArrowRight");
    await page.shows("You hold: red.");
    await page.keys(...Array(3).fill("ArrowRight"), "e", "ArrowRight", "ArrowRight", "e");
    await page.keys("ArrowRight");
    await page.shows("Your effort is 9, and no plan does better.");
  });

  test("a world's failure is told as `check` tells it, a step at a time", async () => {
    const page = await open();
    await page.push("Dungeon");
    const { stdout } = getaway(["check", inRepo("examples/dungeon/keep")]);
    await page.push("Way in");
    await page.shows("Nothing is left");
    const told = await page.getByRole("region", { name: "Story" }).innerText();
    for (const line of told.split(/\n+/)) expect(stdout).toContain(line.slice(1));
    await page.push(/^Take the small key/);
    await page.shows("3 / 13");
    await page.push(/^Unlock the small key/);
    await page.shows("13 / 13");
  });

  test("a full store is told of, and the level can still be exported", async () => {
    const page = await open();
    await page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size >= 1; count++) {
        try {
          localStorage.setItem(String(count), "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await page.push("Digger");
    await page.shows("its storage is full");
    await page.push("Library");
    await page.getByRole("dialog").getByText("Not saved").waitFor();
    const { entries } = JSON.parse(readFileSync(await page.download("Export all"), "utf8"));
    expect(entries.map(({ name }) => name)).toEqual(["Ropes"]);
  });
});
