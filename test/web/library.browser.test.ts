import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { makeLink } from "../../src/web/formats/link.js";
import { inBrowser, soon } from "../support/browser.js";
import { inRepo } from "../support/cli.js";

const LINK = readFileSync(inRepo("test/fixtures/web/link-v1.txt"), "utf8").trim();
const DOOR = readFileSync(inRepo("cases/published/door-50.txt"), "utf8");
const MINE = "50\n#o    \n#|    \n######\n";

const effort = (page, value) => soon(() => page.stat("Effort")).toBe(String(value));

async function draw(page, text) {
  await page.push("Text");
  await page.getByLabel("Case text").fill(text);
}

async function reopen(page, name) {
  await page.push("Library");
  await page.push(`Open "${name}"`);
}

async function withMine(open) {
  const page = await open();
  await draw(page, MINE);
  await effort(page, 5);
  return page;
}

inBrowser("the library", (open) => {
  test("a map outlives two links, a click on the frontier, a damaged link and a reload", async () => {
    const page = await withMine(open);
    await page.follow(await makeLink({ case: DOOR }));
    await effort(page, 23);
    await page.push("Plan");
    await page
      .getByRole("option", { name: /^Effort 2[4-9]/ })
      .last()
      .click();
    await page.follow(LINK);
    await effort(page, 6);
    await page.follow(LINK.slice(0, -9));
    await page.shows("your work is unchanged: it is damaged, or was cut short");
    await page.reload();
    await effort(page, 6);
    await page.push("Library");
    expect(await page.entries()).toEqual(["Shared level", "Shared level", "Intro"]);
    await page.push('Open "Intro"');
    await effort(page, 5);
  });

  test("a map outlives an example and a reload, and Back and Forward go between them", async () => {
    const page = await withMine(open);
    await page.push(/^Door at 50%/);
    await page.push("Maze");
    await page.button("Watch").waitFor();
    await page.reload();
    await page.evaluate("history.back()");
    await effort(page, 23);
    await page.evaluate("history.back()");
    await effort(page, 5);
    await page.evaluate("history.forward()");
    await effort(page, 23);
  });

  test("a map outlives another that is pasted over its text", async () => {
    const page = await withMine(open);
    await page.evaluate((text) => navigator.clipboard.writeText(text), DOOR);
    await page.getByLabel("Case text").focus();
    await page.keys("ControlOrMeta+a", "ControlOrMeta+v");
    await effort(page, 23);
    await reopen(page, "Intro, before a paste");
    await effort(page, 5);
  });

  test("a level drawn after a link outlives Undo and reloads", async () => {
    const page = await open({ hash: `#${LINK}` });
    await effort(page, 6);
    await page.keys("ControlOrMeta+z");
    await draw(page, MINE);
    for (let round = 0; round < 2; round++) {
      await effort(page, 15);
      await page.reload();
      await page.keys("ControlOrMeta+z");
    }
    await effort(page, 15);
  });

  test("half-typed text outlives a link, a paint stroke, Built-in and a reload", async () => {
    const page = await open();
    await draw(page, "50\nhalf a map");
    await page.push("Rules");
    await page.getByLabel("Rules text").fill("Half a rule");
    await page.getByRole("application").click();
    await page.push("Built-in");
    await page.follow(LINK);
    await effort(page, 6);
    await page.reload();
    await reopen(page, "Intro");
    await page.push("Rules");
    expect(await page.getByLabel("Rules text").inputValue()).toBe("Half a rule");
    await page.push("Text");
    expect(await page.getByLabel("Case text").inputValue()).toBe("50\nhalf a map");
  });

  test("an entry is named, exported, deleted and brought back, and a second tab sees it all", async () => {
    const page = await withMine(open);
    await page.push("Library");
    await page.enter("Name", "<b>Hall</b>");
    expect(readFileSync(await page.download("Export"), "utf8")).toBe(MINE);
    const other = await page.secondTab();
    await other.push("Library");
    await soon(other.entries).toEqual(["<b>Hall</b>"]);
    await page.push("Delete");
    await soon(other.entries).toEqual([]);
    await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
    await soon(other.entries).toEqual(["<b>Hall</b>"]);
  });
});
