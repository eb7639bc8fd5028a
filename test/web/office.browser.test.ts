import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { frontier, solve } from "../../src/levels/index.js";
import { IN_FIREFOX, inBrowser, soon } from "../support/browser.js";
import { inRepo } from "../support/cli.js";

const read = (path) => readFileSync(inRepo(path), "utf8");
const DOOR = read("cases/published/door-50.txt");
const INTRO = read("cases/published/intro-1.txt");

const caseText = (page) => page.getByLabel("Case text");

async function withDoor(open, options?) {
  const page = await open(options);
  await page.push(/^Door at 50%/);
  await soon(() => page.stat("Effort")).toBe("23");
  return page;
}

const drag = (page, ...cells) => page.drag({ width: 9, height: 4 }, ...cells);

inBrowser("the office page", (open) => {
  test("painting, dragging the escapee, resizing and undo each bring a new answer", async () => {
    const page = await withDoor(open);
    await page.push("Text");
    const expectMap = async (...rows) => {
      const text = `50\n${rows.join("\n")}\n`;
      await soon(() => caseText(page).inputValue()).toBe(text);
      await soon(() => page.stat("Effort")).toBe(String(solve(text).effort));
    };
    await page.push("Smashable");
    await drag(page, [4, 0], [4, 2]);
    await expectMap("  # !   #", "  ! ! o #", "  ! ! | #", "#########");
    await drag(page, [6, 1], [4, 1], [3, 1]);
    await expectMap("  # !   #", "  !o!   #", "  !|!   #", "#########");
    await page.enter("Width", "4");
    await expectMap("  # ", "  !o", "  !|", "####");
    for (let undone = 0; undone < 3; undone++) await page.push("Undo");
    await expectMap(...DOOR.split("\n").slice(1, -1));
    await page.push("Redo");
    await expectMap("  # !   #", "  ! ! o #", "  ! ! | #", "#########");

    await page.enter("Height", "999999999");
    await page.shows("Cannot edit the map: the map is over the limit of 4 million cells");
    expect(await page.getByLabel("Height").inputValue()).toBe("4");
    const [message, tools] = [page.locator(".toast"), page.locator(".bar")];
    const { y, height } = await tools.boundingBox();
    await soon(async () => (await message.boundingBox()).y).toBeGreaterThan(y + height);
  });

  test("cases come in as text, by paste and as files, and go out again", async () => {
    const page = await open();
    await page.push("Text");
    await page.push("Copy");
    await soon(() => page.evaluate(() => navigator.clipboard.readText())).toBe(INTRO);
    expect(readFileSync(await page.download("Download"), "utf8")).toBe(INTRO);

    await caseText(page).fill("50\n o\n |\n####");
    await page.shows("line 4: row 3 has 4 cells");
    expect(await page.locator(".numbers .faulty").innerText()).toBe("4");
    await page.push("Pad short rows");
    await soon(() => page.stat("Effort")).toBe("2");

    await page.drop("door.txt", Buffer.from(`\uFEFF${DOOR.replaceAll("\n", "\r\n")}`, "utf16le"));
    await soon(() => caseText(page).inputValue()).toBe(DOOR);
    await page.choose("<b>bad</b>.txt", "50\n<img src=x>\n");
    await page.shows('Cannot open "<b>bad</b>.txt": line 2, column 1: unknown symbol "<"');
    expect(await caseText(page).inputValue()).toBe(DOOR);

    await page.getByRole("application").press("ControlOrMeta+v");
    await soon(() => caseText(page).inputValue()).toBe(INTRO);
  });

  // Firefox has reduced motion for the whole run.
  test.skipIf(IN_FIREFOX)(
    "the plan plays, pauses, steps and scrubs, with running effort and chance",
    async () => {
      const page = await open({ reducedMotion: "no-preference" });
      await page.push("Pause");
      await page.slider("Action").fill("0");
      const atStart = await page.picture();
      await page.slider("Action").fill("3");
      expect(await page.marked("Actions")).toEqual(["3", "Punch Right 90%", "10", "90%"]);
      expect(await page.picture()).not.toBe(atStart);
      await page.push("Step forward");
      await soon(() => page.marked("Actions")).toEqual(["4", "Kick Right 85%", "18", "76.5%"]);
      await page.getByLabel("Speed").selectOption("16");
      await page.push("Play");
      await page.shows("36 / 36");
      expect((await page.marked("Actions"))[2]).toBe("116");
      await page.push("Step back");
      await page.shows("35 / 36");
      await page.push("Rewind");
      expect(await page.picture()).toBe(atStart);
    },
  );

  test("the slider and the frontier choose the plan, and no hope says why", async () => {
    const page = await open();
    const { points } = frontier(INTRO);
    const dots = page.getByRole("listbox", { name: "Best trades" }).getByRole("option");
    await soon(() => dots.count()).toBe(points.length);
    await page.slider("Least chance").fill("30");
    await soon(() => page.stat("Effort")).toBe(String(solve(INTRO, { chance: 30 }).effort));
    await dots.last().click();
    await soon(() => page.stat("Effort")).toBe(String(points.at(-1)!.effort));
    await page.keys("ArrowLeft");
    await soon(() => page.stat("Effort")).toBe(String(points.at(-2)!.effort));

    await page.push(/^Door at 100%/);
    await page.shows("There is no hope!");
    await page.shows(/too risky.* chance of 8\d(\.\d+)?%/);
    await page.drop("sealed.txt", "0\n####\n#o #\n#| #\n####\n");
    await page.shows("No way out exists, at any chance.");
  });

  test("the user plays with the legal actions, and is compared with the best", async () => {
    const page = await withDoor(open);
    await page.push("Try it");
    const legal = () =>
      page.getByRole("region", { name: "Legal actions" }).locator("b").allInnerTexts();
    await soon(async () => (await legal()).slice(0, 3)).toEqual([
      "Step Right",
      "Step Left",
      "Crouch",
    ]);
    await page.keys("3");
    await soon(legal).toEqual(["Shuffle Right", "Shuffle Left", "Stand"]);
    await page.keys("z", "ArrowRight", ...Array(4).fill("ArrowLeft"));
    await soon(() => page.stat("Your effort")).toBe("5");
    await page.push(/Punch Left/);
    await page.push(/Kick Left/);
    await page.keys(...Array(4).fill("ArrowLeft"));
    await page.shows("Your effort is 25, 2 more than the best of 23.");
    await page.push("Try again");
    await soon(() => page.stat("Your effort")).toBe("0");
  });

  test("edited rules are solved, shared by link, and kept over a reload", async () => {
    const page = await withDoor(open);
    await page.push("Rules");
    const field = page.getByLabel("Rules text");
    const rules = (await field.inputValue()).replace("Step\n1 stp", "<i>Stroll</i>\n2 stp");
    const effort = String(solve(DOOR, { rules }).effort);
    expect(effort).not.toBe("23");
    await field.fill(rules);
    await soon(() => page.stat("Effort")).toBe(effort);
    await page.reload();
    await soon(() => page.stat("Effort")).toBe(effort);

    await page.push("Share");
    const { hash } = new URL(await page.getByLabel("Link", { exact: true }).inputValue());
    const other = await open({ hash });
    await soon(() => other.stat("Effort")).toBe(effort);
    await other.shows("<i>Stroll</i> Left");
    expect(await other.locator("i").count()).toBe(0);
    await other.push("Rules");
    await other.push("Built-in");
    await soon(() => other.stat("Effort")).toBe("23");
  });
});
