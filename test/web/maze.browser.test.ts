import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inBrowser, soon } from "../support/browser.js";
import { getaway, inRepo, scratch } from "../support/cli.js";

const CORRIDOR = "flask: 2\nrefill: 3\nY*4**M**X\n*       *\n*********\n";
const REPLAY = readFileSync(inRepo("test/fixtures/referee/replay-drawn-v1.json"), "utf8");

inBrowser("the maze page", (open) => {
  test("the user hurls, reloads, escapes and reviews the game", async () => {
    const page = await open({ hash: "#maze" });
    await page.drop("corridor.maze", CORRIDOR);
    await page.shows("jug 2 away, monster 5 away");
    await page.keys("ArrowRight", "ArrowRight");
    await soon(() => page.stat("Flask")).toBe("6");
    await page.keys("5", "d");
    await page.shows("Step to hurl east.");
    await page.keys("ArrowRight");
    await soon(() => page.stat("Flask")).toBe("1");

    await page.reload();
    expect([await page.stat("Moves"), await page.stat("Flask")]).toEqual(["3", "1"]);
    await page.shows("monster, held for 4 moves");
    await page.push("Step east");
    await page.keys(...Array(4).fill("ArrowRight"));
    await page.shows("You escaped!");
    const saved = JSON.parse(readFileSync(await page.download("Save replay"), "utf8"));
    expect(saved.replies).toEqual(["E", "E", "5EE", "E", "E", "E", "E", "E"]);
    await page.push("Review");
    await page.shows("Escapes in 8 moves");
  });

  test("a game outlives other mazes, other monsters, stray keys and a second tab", async () => {
    const page = await open({ hash: "#maze" });
    const moves = (tab, count) => soon(() => tab.stat("Moves")).toBe(String(count));
    const monsters = (tab) => tab.getByRole("combobox", { name: "Monsters" });
    await page.drop("hall.txt", `Y${"*".repeat(20)}X`);
    await page.shows("exit 21 away");
    await page.keys(...Array(10).fill("ArrowRight"));
    await page.push("Watch");
    await page.push("New maze");
    await page.drop("game.json", REPLAY);
    await page.shows("Escapes in 8 moves");
    await monsters(page).selectOption("bold");
    await page.push("Explore");
    await moves(page, 10);

    const second = await page.secondTab();
    await second.push("Explore");
    await second.push("New maze");
    await second.keys("ArrowUp", "Space", "ArrowUp");
    await moves(second, 2);
    await second.close();

    await monsters(page).focus();
    await page.keys("ArrowDown");
    await page.shows("Your game of 10 moves is kept");
    await page.evaluate("history.back()");
    await moves(page, 10);
    await page.reload();
    await moves(page, 10);
    await page.push("Library");
    await page.shows("2 moves in");
    expect(await page.entries()).toEqual([
      expect.stringMatching(/^m 5 5 4 2/),
      "game.json",
      "hall.txt",
    ]);
  });

  test("a reload keeps a replay and the place in it, whatever a second tab shows", async () => {
    const page = await open();
    await page.drop("game.json", REPLAY);
    await page.slider("Move").fill("5");
    const second = await page.secondTab();
    await second.push("Watch");
    await second.getByRole("listbox", { name: "Moves" }).waitFor();
    await second.slider("Move").fill("2");
    for (const [tab, mode, moves] of [
      [second, "Watch", "2"],
      [page, "Replay", "5"],
    ]) {
      await tab.bringToFront();
      await tab.reload();
      await soon(() => tab.stat("Moves")).toBe(moves);
      expect(await tab.button(mode).getAttribute("aria-pressed")).toBe("true");
    }
  });

  test("on a phone, the flask, the playback bar and a crash's last words can all be read", async () => {
    const page = await open({ hash: "#maze", viewport: { width: 390, height: 664 } });
    const bottomOf = async (locator) => {
      const { y, height } = await locator.boundingBox();
      return y + height;
    };
    for (const control of [page.locator('[data-stat="Flask"]'), page.button("Step south")]) {
      expect(await bottomOf(control)).toBeLessThan(664);
    }
    const traceback = [
      "Traceback:",
      ...Array(20).fill(`  File "${"long/".repeat(20)}"`),
      "KeyError: 7",
    ];
    const fault = ["move 2: the agent exited with code 1", ...traceback].join("\n");
    const crashed = { version: 1, maze: "Y**X", style: "classic", replies: ["E"], fault };
    await page.drop("crash.json", JSON.stringify(crashed));
    await page.shows("Broken after 1 move");
    expect(await bottomOf(page.button("Play"))).toBeLessThan(664);
    expect(await page.locator(".detail pre").innerText()).toBe(fault);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(390);
  });

  test("the user's view is the same whatever lies out of sight", async () => {
    const page = await open({ hash: "#maze" });
    await page.drop("a.maze", "Y***\n   *\n   X\n");
    await page.shows("W3EWW");
    const first = await page.picture();
    await page.drop("b.maze", "monsters: bold\n5    X\n     M\n     *\n  Y***\n");
    await page.shows('Opened "b.maze"');
    expect(await page.picture()).toBe(first);
    await page.keys(...Array(3).fill("ArrowRight"), ...Array(3).fill("ArrowUp"));
    await page.shows("Eaten!");
    expect(await page.picture()).not.toBe(first);
  });

  test.each(["escape2", "sample_escape2"])(
    "%s plays as it does on the command line",
    async (agent) => {
      const file = join(scratch(), "game.json");
      getaway([
        "play",
        "--maze",
        "6 8 2 3 12",
        "--monsters",
        "hunter",
        "--layout",
        "loops",
        "--replay",
        file,
        "--",
        agent,
      ]);
      const expected = JSON.parse(readFileSync(file, "utf8"));
      const moves = expected.replies.length;

      const page = await open({ hash: "#maze" });
      await page.push("Watch");
      await page.getByLabel("Agent").selectOption(agent);
      await page.getByRole("combobox", { name: "Monsters" }).selectOption("hunter");
      await page.getByLabel("Layout").selectOption("loops");
      await page.getByLabel("M J F R S").fill("m 6 8 2 3 12");
      await page.keys("Enter");
      await page.shows(`0 / ${moves}`);
      await page.shows(agent === "escape2" ? "where it expects monsters" : "What it has seen");
      expect(JSON.parse(readFileSync(await page.download("Save replay"), "utf8"))).toEqual(
        expected,
      );

      const boards = async () => [await page.picture(0), await page.picture(1)];
      const atStart = await boards();
      await page.keys(".");
      await soon(() => page.stat("Moves")).toBe("1");
      await page.slider("Move").fill(String(moves - 2));
      await page.getByLabel("Speed").focus();
      await page.keys(".");
      await soon(() => page.stat("Moves")).toBe(String(moves - 1));
      expect((await page.marked("Moves"))[0]).toBe(String(moves));
      (await boards()).forEach((picture, side) => expect(picture).not.toBe(atStart[side]));
      await page.push("Rewind");
      expect(await boards()).toEqual(atStart);
    },
  );

  test("a replay shows its sight lines, and its debugging text as text", async () => {
    const page = await open();
    await page.choose("game.json", REPLAY.replace("hold still", "<img src=x>\\u001b[31m"));
    await page.slider("Move").fill("2");
    expect(await page.marked("Moves")).toEqual(["3", "W0MW2E4F", "2EE", "<img src=x>\\x1b[31m"]);
    expect(await page.locator("img").count()).toBe(0);
  });

  test("a file opens on its own page, wherever it is dropped", async () => {
    const page = await open();
    await page.drop("corridor.txt", CORRIDOR);
    await page.shows("W1J4M2EW");
    await page.drop("FAILED_MAZE", "m 4 2 0 4 1\n");
    await page.shows("W15EW41E");
    await page.drop("door.txt", readFileSync(inRepo("cases/published/door-50.txt")));
    await soon(() => page.stat("Effort")).toBe("23");
  });

  test("a damaged replay and bad parameters get a message, and the game goes on", async () => {
    const page = await open({ hash: "#maze" });
    await page.keys("ArrowUp");
    await soon(() => page.stat("Moves")).toBe("1");
    await page.drop("cut.json", REPLAY.slice(0, 90));
    await page.shows('Cannot open "cut.json": not a replay: damaged JSON');
    await page.drop("odd.json", REPLAY.replace("2EE", "up"));
    await page.shows('move 3: "up hold still" is not a reply');
    await page.getByLabel("M J F R S").fill("5 5 0 9 1");
    await page.push("Go");
    await page.shows("R, the moves per refill, must be a whole number from 1 to 5");
    expect(await page.stat("Moves")).toBe("1");

    await page.getByLabel("M J F R S").focus();
    await page.drop("good.json", REPLAY);
    await page.shows("Escapes in 8 moves");
    await page.keys(".", ".");
    await soon(() => page.stat("Moves")).toBe("2");
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});
