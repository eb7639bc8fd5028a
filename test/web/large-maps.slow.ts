/** The office page with maps that take seconds. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inBrowser, soon } from "../support/browser.js";
import { getaway, inRepo } from "../support/cli.js";

const read = (path) => readFileSync(inRepo(path), "utf8");
const caseText = (page) => page.getByLabel("Case text");

inBrowser("large maps", (open) => {
  test("a generated map is the one that the command line makes from its seed", async () => {
    const page = await open();
    await page.push("Text");
    await page.push(/^Tower/);
    await page.shows("Generated tower 60x26, seed 1.");
    const { stdout } = getaway(["generate", "tower", "60x26", "--seed", "1"]);
    await soon(() => caseText(page).inputValue()).toBe(stdout);
  });

  test("a long search shows its bounds, and yields to Stop, Resume and a newer edit", async () => {
    const page = await open();
    const row = "!".repeat(400);
    const rows = Array.from({ length: 400 }, (_, y) => {
      const part = { 199: "o", 200: "|" }[y];
      return part ? `${row.slice(0, 200)}${part}${row.slice(201)}` : row;
    });
    await page.shows("Proven best");
    await page.evaluate(() => {
      const text = (selector) => document.querySelector(selector).textContent;
      window.seen = new Set();
      const observer = new MutationObserver(() =>
        window.seen.add(`${text(".title")}: ${text(".verdict h2")}`),
      );
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await page.choose("glass.txt", `0\n${rows.join("\n")}\n`);
    await soon(async () => Number(await page.stat("Effort at least"))).toBeGreaterThan(0);
    const seen = await page.evaluate(() => [...window.seen]);
    expect(seen.filter((it) => it.startsWith("glass"))).toEqual(["glass: Searching"]);
    await page.push("Stop");
    await page.shows("Stopped without proof");
    const tried = async () => parseInt(await page.getByText("tried").innerText());
    const atStop = await tried();
    await page.push("Resume");
    await page.shows("Searching");
    await soon(tried).not.toBe(atStop);
    expect(await tried()).toBeGreaterThan(atStop);
    await page.push("Stop");
    await page.enter("Width", "399");
    await page.shows("Searching");
    await page.push(/^Door at 50%/);
    await soon(() => page.stat("Effort")).toBe("23");
  });

  test("a 1000x201 map is solved, zoomed and panned", async () => {
    const page = await open();
    await page.choose("tower.txt", read("cases/bench/tower-1000x201-s1-p1.txt"));
    await soon(() => page.stat("Effort")).toBe("1482");
    await page.push("Pan");
    const cellAt = async (x, y) => {
      await page.mouse.move(x, y);
      await page.picture();
      return Number(/column (\d+)/.exec(await page.locator(".readout").innerText())![1]);
    };
    const column = await cellAt(400, 350);
    await page.mouse.wheel(0, -1600);
    await soon(async () => (await cellAt(600, 350)) - column).toBeLessThan(15);
    expect(await cellAt(400, 350)).toBe(column);
    await page.mouse.down();
    await page.mouse.move(700, 350, { steps: 3 });
    await page.mouse.up();
    expect(await cellAt(700, 351)).toBe(column);
    expect(await cellAt(400, 350)).toBeLessThan(column);
  });

  test("a large map's text waits for the end of a stroke", async () => {
    const page = await open();
    await page.choose("tower.txt", read("cases/bench/tower-1000x201-s1-p1.txt"));
    await page.push("Text");
    await soon(async () => (await caseText(page).inputValue()).length).toBeGreaterThan(200_000);
    const before = await caseText(page).inputValue();
    await page.push("Ladder");
    const versions = await page.getByRole("application").evaluate(async (surface) => {
      const seen = new Set();
      const key = { key: "ArrowRight", shiftKey: true, bubbles: true };
      for (let cell = 0; cell < 8; cell++) {
        surface.dispatchEvent(new KeyboardEvent("keydown", key));
        await new Promise((resolve) => setTimeout(resolve));
        seen.add(document.querySelector("textarea").value);
      }
      return seen.size;
    });
    expect(versions).toBeLessThan(4);
    await soon(async () => (await caseText(page).inputValue()) === before).toBe(false);
  });
});
