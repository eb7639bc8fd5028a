import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { inBrowser } from "../support/browser.js";

inBrowser("the app's size", (open) => {
  test("the first load of each page is under 150 kB gzipped", async () => {
    const page = await open();
    const urls = new Set<string>();
    page.context().on("request", (request) => urls.add(request.url()));
    const expectSmall = async (worker, shown) => {
      urls.clear();
      await page.reload();
      await shown.waitFor();
      expect([...urls].join()).toContain(worker);
      let bytes = 0;
      for (const url of urls) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
      expect(bytes).toBeLessThan(150_000);
    };
    await expectSmall("office.worker", page.getByText("Proven best"));
    await page.push("Maze");
    await page.push("Watch");
    await expectSmall(
      "maze.worker",
      page.getByRole("listbox", { name: "Moves" }).getByRole("option").nth(1),
    );
  });
});
