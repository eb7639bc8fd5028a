/** Other games in the browser. firefox.slow.ts runs these too. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { inBrowser, soon } from "../support/browser.js";
import { getaway, inRepo } from "../support/cli.js";

const read = (path) => readFileSync(inRepo(path), "utf8");

inBrowser("other games", (open) => {
  test("a Tiled map is explained by clicks, painted on, and solved the same by the command", async () => {
    const page = await open();
    await page.drop("entrance.tmx", read("examples/cave/levels/entrance.tmx"));
    await page.getByLabel("Game").and(page.getByRole("combobox")).selectOption("Platformer");
    const meanings = {
      Rock: "Solid",
      Spikes: "Deadly",
      Player: "Start",
      Door: "Goal",
      Gem: "Coin",
    };
    for (const [name, word] of Object.entries(meanings)) {
      await page.getByRole("group", { name }).getByRole("button", { name: word }).click();
    }
    await page.push("Open level");
    await page.shows("Proven best");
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
