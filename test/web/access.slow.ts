import axe from "axe-core";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inBrowser, soon } from "../support/browser.js";
import { inRepo } from "../support/cli.js";

const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

/** Each leads on from the one before. */
const VIEWS = {
  plan: (page) => page.getByRole("option", { name: /^Effort 116/ }).waitFor(),
  "no hope": async (page) => {
    await page.push(/^Door at 100%/);
    await page.drop("bad.txt", "?");
    await page.shows("too risky");
  },
  "rules with a fault": async (page) => {
    await page.push("Rules");
    await page.getByLabel("Rules text").fill("Step");
    await page.shows("The rules have a fault");
  },
  "a world and its story": async (page) => {
    await page.push("Dungeon");
    await page.push("Plan");
    await page.push("Key");
    await page.push("Way in");
    await page.shows("Nothing is left");
  },
  "a platformer's sliders": async (page) => {
    await page.push("Jumper");
    await page.push(/^Attic/);
    await page.shows("nearest miss");
  },
  "a game's levels": async (page) => {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [inRepo("examples/cave")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
    await page.shows("1 passed, 2 failed");
  },
  "tiles to explain": async (page) => {
    await page.drop("odd.txt", "@~\n&&\n");
    await page.getByRole("combobox", { name: "Game" }).selectOption({ index: 1 });
    await page.getByLabel("&", { exact: true }).selectOption("door");
    await page.getByText("The game file").click();
  },
  library: async (page) => {
    page.once("dialog", (question) => question.accept());
    await page.keys("Escape");
    await page.push("Library");
    await page.entries();
  },
  "try it, at its end": async (page) => {
    await page.keys("Escape");
    await page.push("Office puzzle");
    await page.push(/^Bare/);
    await page.push("Try it");
    await page.button("Hint").waitFor();
    await page.keys("ArrowDown");
    await page.shows("You got away!");
  },
  explore: async (page) => {
    await page.push("Maze");
    await page.button("Watch").waitFor();
  },
  watch: async (page) => {
    await page.push("Watch");
    await page.getByRole("listbox", { name: "Moves" }).waitFor();
  },
  "a lost replay": async (page) => {
    await page.drop(
      "lost.json",
      readFileSync(inRepo("test/fixtures/referee/replay-stderr-v1.json")),
    );
    await page.shows("This survives");
  },
  help: async (page) => {
    await page.push("Help");
    await page.shows("Play or pause");
  },
};

/** Presses Tab until the focus is on the element. */
async function tabTo(page, locator) {
  for (let presses = 0; presses < 90; presses++) {
    await page.keys("Tab");
    if (await locator.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab never reaches ${locator}`);
}

inBrowser("accessibility", (open) => {
  test.each([
    ["light, on a desktop", { colorScheme: "light" }],
    ["dark, on a phone", { colorScheme: "dark", ...PHONE }],
  ])("every view passes axe and fits the screen: %s", async (_, options) => {
    const page = await open(options);
    await page.evaluate(axe.source);
    for (const [view, reach] of Object.entries(VIEWS)) {
      await reach(page);
      const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      expect(found, view).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth"), view).toBe(
        page.viewportSize().width,
      );
    }
  });

  test("a map is edited by keyboard alone", async () => {
    const page = await open();
    await tabTo(page, page.button(/^Door at 50%/));
    await page.keys("Enter");
    await tabTo(page, page.getByRole("application"));
    await page.keys("3", "ArrowLeft", "Shift+ArrowUp", "5", "ArrowLeft", "ArrowDown", "Space");
    await page.shows("Row 3, column 5: escapee");
    await tabTo(page, page.button("Text"));
    await page.keys("Space");
    const text = () => page.getByLabel("Case text").inputValue();
    await soon(text).toBe("50\n  #     #\n  ! o=  #\n  ! |=  #\n#########\n");
    await page.keys("ControlOrMeta+z");
    await soon(text).toBe("50\n  #     #\n  !  =o #\n  !  =| #\n#########\n");
  });

  test("a phone's first screen has the effort, the map and the playback bar", async () => {
    const page = await open({ ...PHONE, viewport: { width: 390, height: 664 } });
    await page.shows("Proven best");
    for (const part of [".verdict", ".stage", ".transport"]) {
      const { y, height } = await page.locator(part).boundingBox();
      expect([y > 0, y + height <= 664], part).toEqual([true, true]);
    }
  });

  test("a tap paints, and a pinch zooms without painting", async () => {
    const page = await open(PHONE);
    const { x, y, width, height } = await page.getByRole("application").boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((offset, id) => ({
          id,
          x: x + width / 2 + offset,
          y: y + height / 2,
        })),
      });
    await page.shows("Proven best");
    const before = await page.picture();
    await touch("touchStart", -20, 20);
    await touch("touchMove", -60, 60);
    await touch("touchEnd");
    await soon(() => page.picture()).not.toBe(before);
    expect(await page.button("Undo").isDisabled()).toBe(true);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await soon(() => page.button("Undo").isDisabled()).toBe(false);
  });

  test("under reduced motion nothing plays by itself, and a step has no frames between", async () => {
    const page = await open();
    await page.shows("0 / 36");
    await page.getByLabel("Speed").selectOption("0.5");
    expect(await page.button("Play").count()).toBe(1);
    const pictures = new Set([await page.picture()]);
    await page.push("Step forward");
    while ((await page.slider("Action").inputValue()) === "0") pictures.add(await page.picture());
    pictures.add(await page.picture());
    expect(pictures.size).toBe(2);
  });
});
