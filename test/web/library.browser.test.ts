import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { makeLink } from "../../src/web/formats/link.js";
import { drawing } from "../support/app.js";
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
    await page.follow(await makeLink(drawing(DOOR)));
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
    expect(await page.entries()).toEqual(["Shared level (2)", "Shared level", "Intro"]);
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

  test("half-typed text outlives a link and a reload", async () => {
    const page = await open();
    await draw(page, "50\nhalf a map");
    await page.push("Rules");
    await page.getByLabel("Rules text").fill("Half a rule");
    await page.follow(LINK);
    await effort(page, 6);
    await page.reload();
    await reopen(page, "Intro");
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
