import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { binPath } from "./cli.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const MISSING = "no Chromium on PATH; install one, or name it in CHROMIUM";

const executablePath =
  process.env.CHROMIUM ||
  NAMES.flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
  ).find(existsSync);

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
 * own. A console error, or a request to another host, fails the test.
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
      browser = await chromium.launch({
        executablePath,
        args: ["--disable-gpu", "--disable-quic"],
      });
    });
    afterAll(async () => {
      server?.stop();
      await browser?.close();
    });
    define(async ({ hash = "", ...options } = {}) => {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 760 },
        reducedMotion: "reduce",
        permissions: ["clipboard-read", "clipboard-write"],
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
      const page = await context.newPage();
      await page.goto(server.url + hash);
      await page.getByRole("main").waitFor();
      return withHelpers(page);
    });
  });
}

function withHelpers(page) {
  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  return Object.assign(page, {
    button,
    push: (name) => button(name).click(),
    slider: (name) => page.getByRole("slider", { name }),
    stat: (name) => page.locator(`[data-stat="${name}"]`).textContent(),
    shows: (text) => page.getByText(text).first().waitFor(),
    /** The cells of a list's marked row. */
    marked: (list) =>
      page.getByRole("listbox", { name: list }).locator("[aria-selected=true] > *").allInnerTexts(),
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
    async choose(name, content) {
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        button("Open").click(),
      ]);
      await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    },
    async drop(name, content) {
      const dataTransfer = await page.evaluateHandle(
        ([name, bytes]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([Uint8Array.from(bytes)], name));
          return transfer;
        },
        [name, [...Buffer.from(content)]],
      );
      await page.dispatchEvent("main", "drop", { dataTransfer });
    },
    /** The path of the file that a button saves. */
    async download(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return download.path();
    },
  });
}
