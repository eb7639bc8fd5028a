import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fitting } from "../../src/web/office/stage/camera.js";
import { binPath, scratch } from "./cli.js";

/** `TEST_BROWSER=firefox` runs the browser tests in Firefox. */
export const IN_FIREFOX = process.env.TEST_BROWSER === "firefox";

let downloadsPath;

const BROWSER = IN_FIREFOX
  ? {
      variable: "FIREFOX",
      names: ["firefox-esr", "firefox", "firefox.exe"],
      // An ordinary Firefox, driven by WebDriver BiDi. From 1.65 on, Playwright sends a command
      // that Firefox 153 ESR lacks, so package.json stays below that.
      launch: (executablePath) =>
        firefox.launch({
          executablePath,
          downloadsPath,
          channel: "moz-firefox",
          firefoxUserPrefs: {
            "ui.prefersReducedMotion": 1,
            "dom.events.testing.asyncClipboard": true,
          },
        }),
    }
  : {
      variable: "CHROMIUM",
      names: ["chromium", "chromium-browser", "google-chrome", "chrome.exe"],
      launch: (executablePath) =>
        chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }),
    };

const MISSING = `no ${BROWSER.names[0]} on PATH; install it, or name it in ${BROWSER.variable}`;

const executablePath =
  process.env[BROWSER.variable] ||
  BROWSER.names
    .flatMap((name) =>
      (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
    )
    .find(existsSync);

/** Starts `getaway web` on a free port. */
export async function startServer() {
  const child = spawn(process.execPath, [binPath("getaway"), "web", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(child.stdout, "data");
  return { url: String(line).trim(), stop: () => child.kill() };
}

/** Polls until the expectation holds. The limit only guards against a hang. */
export const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 25 });

/**
 * Tests that drive a browser. `define` gets `open(options)`, which gives a page with storage of its
 * own, in which `options.before` runs ahead of the app. A console error, or a request to another host, fails the test.
 */
export function inBrowser(title, define) {
  if (!executablePath) {
    test(title, ({ skip }) => {
      if (process.env.CI === "true") throw new Error(MISSING);
      process.stderr.write(`Skipping the browser tests of ${title}: ${MISSING}\n`);
      skip(MISSING);
    });
    return;
  }
  describe(title, () => {
    let server, browser;
    beforeAll(async () => {
      server = await startServer();
      downloadsPath = mkdtempSync(join(tmpdir(), "getaway-downloads-"));
      browser = await BROWSER.launch(executablePath);
    });
    afterAll(async () => {
      server?.stop();
      await browser?.close();
      if (downloadsPath) rmSync(downloadsPath, { recursive: true });
    });
    define(async ({ hash = "", before, ...options } = {}) => {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 760 },
        reducedMotion: "reduce",
        permissions: IN_FIREFOX ? [] : ["clipboard-read", "clipboard-write"],
        ...options,
      });
      const faults = [];
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on(
        "request",
        (request) => request.url().includes(server.url) || faults.push(request.url()),
      );
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      if (before) await context.addInitScript(before);
      return openTab(context, server.url + hash);
    });
  });
}

async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.getByRole("main").waitFor();
  return withHelpers(page);
}

function withHelpers(page) {
  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  return Object.assign(page, {
    button,
    /** Another tab on the same storage. */
    secondTab: () => openTab(page.context(), page.url()),
    /** Goes to a fragment, as a click on a link does. */
    follow: (fragment) => page.evaluate((hash) => void (location.hash = hash), fragment),
    /** The names in the open library, from the top. */
    async entries() {
      await button("Export all").waitFor();
      const fields = page.getByLabel("Name", { exact: true });
      return fields.evaluateAll((all) => all.map(({ value }) => value));
    },
    push: (name) => button(name).click(),
    slider: (name) => page.getByRole("slider", { name }),
    stat: (name) => page.locator(`[data-stat="${name}"]`).textContent(),
    shows: (text) => page.getByText(text).first().waitFor(),
    /** The cells of a list's marked row. */
    marked: (list) =>
      page.getByRole("listbox", { name: list }).locator("[aria-selected=true] > *").allInnerTexts(),
    /** Types into a field as a person does, and presses Enter. */
    async enter(label, text) {
      await page.getByLabel(label, { exact: true }).press("ControlOrMeta+a");
      await page.keyboard.type(`${text}\n`);
    },
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** A canvas's pixels, once it has had the time to be drawn again. */
    picture: (index = 0) =>
      page
        .locator(".surface canvas")
        .nth(index)
        .evaluate(async (canvas) => {
          for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
          return canvas.toDataURL();
        }),
    /** Where some places, in cells, are on the screen while a map of this size is shown whole. */
    async pixelsOf(size, ...places) {
      const box = await page.getByRole("application").boundingBox();
      const { x, y, scale } = fitting(size, box);
      return places.map(([column, row]) => [
        box.x + box.width / 2 + (column - x) * scale,
        box.y + box.height / 2 + (row - y) * scale,
      ]);
    },
    async choose(name, content) {
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        button("Open").click(),
      ]);
      await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    },
    /** Firefox cannot be handed a folder, so there its files are dropped under their paths. */
    async openFolder(path) {
      if (IN_FIREFOX) {
        const names = readdirSync(path, { recursive: true }).filter((name) => name.includes("."));
        const files = names.map((it) => [`${basename(path)}/${it}`, readFileSync(join(path, it))]);
        return page.dropAll(Object.fromEntries(files));
      }
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        button("Your folder").click(),
      ]);
      await chooser.setFiles(path);
    },
    /** Drags over cells of a map of this size, which is shown whole. */
    async drag(size, ...cells) {
      const middles = cells.map(([column, row]) => [column + 0.5, row + 0.5]);
      const pixels = await page.pixelsOf(size, ...middles);
      await page.mouse.move(...pixels[0]);
      await page.mouse.down();
      for (const pixel of pixels.slice(1)) await page.mouse.move(...pixel);
      await page.mouse.up();
    },
    drop: (name, content) => page.dropAll({ [name]: content }),
    dropAll: (files) =>
      page.getByRole("main").evaluate(
        (main, all) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of all) {
            dataTransfer.items.add(
              new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name),
            );
          }
          main.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        },
        Object.entries(files).map(([name, content]) => [
          name,
          Buffer.from(content).toString("base64"),
        ]),
      ),
    /** The path of the file that a button saves. */
    download: async (name) => (await page.downloads(name, 1))[0],
    /** The paths of so many files that a button saves, in one folder and under their own names. */
    async downloads(name, count) {
      const folder = scratch();
      const save = (download) => download.saveAs(join(folder, download.suggestedFilename()));
      page.on("download", save);
      await button(name).click();
      await soon(() => {
        if (IN_FIREFOX) moveFinished(folder);
        return finishedIn(folder).length;
      }).toBe(count);
      page.off("download", save);
      return finishedIn(folder).map((file) => join(folder, file));
    },
  });
}

/** A browser makes an empty file first, and fills one that ends in `.part`. */
function finishedIn(folder) {
  const files = readdirSync(folder).sort();
  if (files.some((file) => file.endsWith(".part"))) return [];
  return files.filter((file) => statSync(join(folder, file), { throwIfNoEntry: false })?.size);
}

/** Firefox saves a file that a page made, but does not report it to Playwright. */
function moveFinished(folder) {
  for (const file of finishedIn(downloadsPath))
    renameSync(join(downloadsPath, file), join(folder, file));
}
