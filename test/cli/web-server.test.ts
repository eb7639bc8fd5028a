import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../support/browser.js";
import { getaway } from "../support/cli.js";

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

/** Sends the path as it is, where `fetch` would tidy it. */
async function statusOf(path, options = {}) {
  const [response] = await once(request(server.url, { path, ...options }).end(), "response");
  response.resume();
  return response.statusCode;
}

test("it prints the loopback address that it is bound to", () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
});

test("the page names its files by relative addresses, and each is served with its type", async () => {
  const page = await (await fetch(server.url)).text();
  const types = [];
  for (const [, path] of page.matchAll(/(?:src|href)="(.*?)"/g)) {
    expect(path).toMatch(/^\.\//);
    types.push((await fetch(new URL(path, server.url))).headers.get("content-type"));
  }
  expect([...new Set(types)].sort()).toEqual(["image/svg+xml", "text/css", "text/javascript"]);
});

test.each([
  "/../../package.json",
  "/%2e%2e/%2e%2e/package.json",
  "/assets/..%2f..%2f..%2fpackage.json",
  "/..\\..\\package.json",
  "/../lib/office.js",
  "/assets/",
  "/index.html%00",
  "/%",
  "/constructor",
])("%s is not found", async (path) => {
  expect(await statusOf(path)).toBe(404);
});

test("odd requests do not end the server", async () => {
  expect(await statusOf("/", { method: "POST" })).toBe(405);
  expect(await statusOf("/", { headers: { range: "bytes=9-2" } })).toBe(200);
  expect(await statusOf("*")).toBe(404);
  expect(await statusOf("/")).toBe(200);
});

test("a port that is taken, or is no port, is bad input", () => {
  const { port } = new URL(server.url);
  expect(getaway(["web", "--port", port])).toEqual({
    status: 2,
    stdout: "",
    stderr: `getaway: cannot listen on port ${port}: another program is using it; --port 0 picks a free one\n`,
  });
  expect(getaway(["web", "--port", "65536"]).status).toBe(2);
});
