import axe from "axe-core";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CAVE, CAVES } from "../../levels/games-support.js";
import { inBrowser } from "../../support/browser.js";
import { getaway, inRepo, scratch } from "../../support/cli.js";

const NAME = `<img src=x onerror="alert(1)">&amp;${"long".repeat(20)}`;

/** A world with a story, a very wide level, a very tall one, and one of each other outcome. */
function report() {
  const cwd = scratch({
    "cave/getaway.rules": CAVE,
    [`cave/${NAME}.txt`]: CAVES.walled,
    "cave/flat.txt": CAVES.flat,
    "cave/odd.txt": "@?G\n###\n",
    "cave/tall.txt": `G  \n#  \n${"   \n".repeat(300)}@  \n###\n`,
    "cave/wide.txt": `@${" ".repeat(300)}^^^^^^^^^ G\n${"#".repeat(312)}\n`,
  });
  cpSync(inRepo("examples/dungeon"), join(cwd, "dungeon"), { recursive: true });
  getaway(["check", "--html", "report.html"], { cwd });
  return readFileSync(join(cwd, "report.html"), "utf8");
}

inBrowser("the report of check", (open) => {
  test("it tells each failure, fits any screen, and axe-core finds nothing", async () => {
    const page = await open();
    // The tests' browser allows no address but the app's.
    await page.route("**/report.html", (route) =>
      route.fulfill({ contentType: "text/html", body }),
    );
    const body = report();
    await page.goto(new URL("report.html", page.url()).href);

    expect(await page.getByRole("rowheader").allTextContents()).toEqual([
      `cave/${NAME}.txt`,
      "cave/odd.txt",
      "cave/tall.txt",
      "cave/wide.txt",
      "dungeon/keep",
      "cave/flat.txt",
    ]);
    await page.getByRole("link", { name: "dungeon/keep" }).click();
    expect(await page.locator(":target li").allTextContents()).toEqual([
      "take the small key item at row 4, column 3 of hall",
      "unlock the small key lock at row 3, column 7 of cellar",
    ]);
    const labels = await page.locator(":target .label").allTextContents();
    expect(labels).toEqual(["cellar", "hall", "tower", "1", "2"]);
    // Each close-up holds the ring around its trouble.
    const inSight = await page.locator("figure svg:first-child").evaluateAll((all) =>
      all.map((svg) => {
        const [frame, ring] = [svg, svg.querySelector('circle[fill="none"]')].map((it) =>
          it.getBoundingClientRect(),
        );
        return (
          ["left", "top"].every((it) => ring[it] >= frame[it]) &&
          ["right", "bottom"].every((it) => ring[it] <= frame[it])
        );
      }),
    );
    expect(inSight).toEqual([true, true, true, true]);

    await page.locator("details").evaluateAll((all) => all.forEach((it) => (it.open = true)));
    await page.evaluate(axe.source);
    for (const [width, colorScheme] of [
      [1280, "light"],
      [1280, "dark"],
      [320, "light"],
      [320, "dark"],
    ]) {
      await page.setViewportSize({ width, height: 720 });
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate("axe.run()");
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
        width,
      );
    }
  });
});
