import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CAVE, CAVES } from "../../levels/games-support.js";
import { DOOR, hardRows, jsonLines } from "../../levels/support.js";
import { binPath, getaway, scratch } from "../../support/cli.js";

function watching(files, ...args) {
  const cwd = scratch(files);
  const child = spawn(
    process.execPath,
    [binPath("getaway"), "check", "--watch", "--json", ...args],
    {
      cwd,
    },
  );
  onTestFinished(() => void child.kill("SIGKILL"));
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (it) => (seen[name] += it));
  const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });
  const at = (name) => join(cwd, name);
  const rows = () =>
    (seen.stdout ? jsonLines(seen.stdout) : []).map((it) => `${it.name} ${it.outcome}`);
  return {
    at,
    soon,
    save: (name, text) => writeFileSync(at(name), text),
    read: (name) => readFileSync(at(name), "utf8"),
    /** Waits for exactly these rows since the last call. A stall may let a half-saved file be seen. */
    async shows(...expected) {
      const isWanted = (row) => !row.endsWith("invalid") || expected.includes(row);
      await soon(() => [...new Set(rows().filter(isWanted))].sort()).toEqual(expected);
      seen.stdout = "";
    },
    async says(text) {
      await soon(() => seen.stderr).toContain(text);
      seen.stderr = "";
    },
    async interrupt() {
      child.kill("SIGINT");
      return (await once(child, "close"))[0];
    },
  };
}

test("only what changed is checked again, however it is saved, and the report keeps all", async () => {
  const files = { "getaway.rules": CAVE, "in/a.txt": CAVES.flat, "in/b.txt": CAVES.flat };
  const { at, save, read, shows, says, soon, interrupt } = watching(files, "--junit", "in/r.xml");
  await shows("in/a.txt passed", "in/b.txt passed");
  for (const [level, outcome] of [
    [CAVES.walled, "failed"],
    [CAVES.flat, "passed"],
  ]) {
    save("in/b.txt.tmp", level);
    renameSync(at("in/b.txt.tmp"), at("in/b.txt"));
    await shows(`in/b.txt ${outcome}`);
  }
  save("in/a.txt", "");
  await shows("in/a.txt invalid");
  save("in/a.txt", CAVES.walled);
  await shows("in/a.txt failed");
  mkdirSync(at("in/new"));
  save("in/new/c.txt", CAVES.flat);
  await shows("in/new/c.txt passed");
  rmSync(at("in/b.txt"));
  await says("in/b.txt is gone");
  await soon(() => read("in/r.xml").match(/(?<=file=")[^"]+/g)).toEqual([
    "in/a.txt",
    "in/new/c.txt",
  ]);
  expect(await interrupt()).toBe(0);
});

test("it outlives faulty rules, and sees nearer ones appear", async () => {
  const files = { "getaway.rules": "version: 2\nx: y\n", "game/in/a.txt": CAVES.walled };
  // Under a limit the command runs on a thread.
  const { save, shows, says, interrupt } = watching(files, "game/in", "--time-limit", "30");
  await says("getaway.rules: line 2");
  save("getaway.rules", CAVE);
  await shows("game/in/a.txt failed");
  save("game/getaway.rules", CAVE.replace("2 high", "4 high"));
  await shows("game/in/a.txt passed");
  expect(await interrupt()).toBe(0);
});

test("it follows tilesets and templates outside the folder, even one that is missing", async () => {
  const tileset = (type) =>
    `<tileset name="t" tilewidth="8" tileheight="8"><tile id="0" type="${type}"/></tileset>`;
  const template = (type) => `<template><object type="${type}" width="8" height="8"/></template>`;
  const map = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../art/t.tsx"/>
    <layer name="l" width="3" height="1"><data encoding="csv">0,1,0</data></layer>
    <objectgroup name="o"><object type="start" x="0" y="0" width="8" height="8"/>
    <object template="../art/end.tx" x="16" y="0"/></objectgroup></map>`;
  const { save, shows } = watching(
    {
      "getaway.rules": "version: 2\nmoves: top-down\n",
      "in/a.tmx": map,
      "art/t.tsx": tileset("solid"),
    },
    "in",
  );
  await shows("in/a.tmx invalid");
  save("art/end.tx", template("goal"));
  await shows("in/a.tmx failed");
  save("art/t.tsx", tileset("empty"));
  await shows("in/a.tmx passed");
  save("art/end.tx", template("coin"));
  await shows("in/a.tmx passed");
});

test("a level that is saved does not wait for the end of a long search", async () => {
  const files = {
    "a.txt": DOOR,
    "b.txt": `0\n${hardRows().join("\n")}\n`,
    "c.txt": DOOR,
  };
  const { save, shows } = watching(files, ".", "--time-limit", "1000");
  await shows("a.txt passed");
  save("c.txt", `${DOOR}\n`);
  await shows("c.txt passed");
});

test.each(["-", "--baseline b.json --update"])("--watch %s is refused", (args) => {
  const { status, stderr } = getaway(["check", "--watch", ...args.split(" ")], { cwd: scratch() });
  expect([status, stderr]).toEqual([2, expect.stringContaining("--watch")]);
});
