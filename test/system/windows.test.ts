/** The code for paths, run with those of Windows on a made-up disk. */
import { win32 } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { BaselineFile } from "../../src/cli/levels/check/baseline-file.js";
import { filesToCheck, levelName } from "../../src/cli/levels/check/named-levels.js";
import { expandPaths } from "../../src/cli/levels/files/wildcards.js";
import { checkWritable } from "../../src/system/files/overwrite.js";
import { whenFree } from "../../src/system/windows.js";

const { FILES, BASELINE, failure } = vi.hoisted(() => ({
  FILES: [
    "C:\\Game\\efforts.json",
    "C:\\Game\\Levels\\One.tmx",
    "C:\\Game\\Levels\\Two (b).TMX",
    "C:\\Game\\Levels\\deep\\three.tmx",
    "C:\\Game\\Levels\\node_modules\\four.tmx",
    "D:\\more\\five.tmx",
    "\\\\nas\\share\\six.tmx",
  ],
  BASELINE: {
    version: 1,
    efforts: { "Levels/One.tmx": 7, "Levels/old.tmx": 8, "D:/more/five.tmx": 9 },
  },
  failure: (code) => Object.assign(new Error(code), { code }),
}));

vi.mock("node:path", async (original) => (await original()).win32);
vi.mock("../../src/system/files/read.js", async (original) => ({
  ...(await original()),
  readText: () => JSON.stringify(BASELINE),
}));
vi.mock("node:fs", async () => {
  const { win32: paths } = await vi.importActual("node:path");
  const below = (path) => {
    const start = paths.join(paths.resolve(path), "\\").toLowerCase();
    return FILES.filter((it) => `${it}\\`.toLowerCase().startsWith(start));
  };
  const stored = (path) => {
    if (below(path).length === 0) throw failure("ENOENT");
    return below(path)[0].slice(0, paths.resolve(path).length);
  };
  const statSync = (path, { throwIfNoEntry = true } = {}) => {
    if (!throwIfNoEntry && below(path).length === 0) return undefined;
    const isFile = FILES.includes(stored(path));
    return { isFile: () => isFile, isDirectory: () => !isFile };
  };
  return {
    statSync,
    lstatSync: statSync,
    accessSync: stored,
    constants: {},
    existsSync: (path) => below(path).length > 0,
    realpathSync: Object.assign((path) => paths.resolve(path), { native: stored }),
    readdirSync: (path) => [
      ...new Set(below(path).map((it) => paths.relative(path, it).split("\\")[0])),
    ],
  };
});

beforeEach(() => {
  const { mockRestore } = vi.spyOn(process, "cwd").mockReturnValue("c:\\game");
  return () => void mockRestore();
});

test.each([
  ["levels\\*.tmx", ["levels\\One.tmx", "levels\\Two (b).TMX"]],
  ["levels/??? (b).*", ["levels\\Two (b).TMX"]],
  ["**\\t*.tmx", ["Levels\\Two (b).TMX", "Levels\\deep\\three.tmx"]],
  ["*\\**\\f*.tmx", ["*\\**\\f*.tmx"]],
  ["d:\\*\\five.tmx", ["d:\\more\\five.tmx"]],
  ["\\\\nas\\share\\*", ["\\\\nas\\share\\six.tmx"]],
  ["\\\\?\\C:\\none.tmx", ["\\\\?\\C:\\none.tmx"]],
  ['.\\Levels"', [".\\Levels"]],
])("%s names %j", (typed, paths) => {
  expect(expandPaths([typed])).toEqual(paths);
});

test("a file is checked once however it is typed, and named with forward slashes", () => {
  const typed = [".\\levels\\one.tmx", "C:/Game/LEVELS/One.tmx", "D:\\more\\five.tmx"];
  const files = filesToCheck(typed, [], {});
  expect(files.map((it) => levelName(it))).toEqual(["levels/one.tmx", "D:/more/five.tmx"]);
});

test("a baseline's names are those of the disk, and so the same as on Linux", () => {
  const baseline = new BaselineFile("efforts.json", false);
  const levels = ["levels\\ONE.tmx", win32.resolve("LEVELS/one.tmx"), "d:\\more\\five.tmx"].map(
    (path) => ({ path }),
  );
  expect(levels.map((it) => baseline.effortOf(it))).toEqual([7, 7, 9]);
  baseline.record(levels[0], { status: "optimal", effort: 7 });
  expect(baseline.gone(["LEVELS\\"])).toEqual(["Levels/old.tmx"]);
});

test("a drive that is missing is an error", () => {
  expect(() => checkWritable("Q:\\out\\report.html")).toThrow("no such file or folder");
});

test("a file that another program holds is tried again, and no other", () => {
  const failing =
    (...codes) =>
    () => {
      if (codes.length > 0) throw failure(codes.shift());
      return "done";
    };
  expect(whenFree(failing("EBUSY", "EPERM"))).toBe("done");
  expect(() => whenFree(failing("ENOENT"))).toThrow("ENOENT");
  expect(() => whenFree(failing(...Array(21).fill("EBUSY")))).toThrow("EBUSY");
});
