/** Loads the cases that `getaway test` runs. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fromSource, InputError } from "../../../base/errors.js";
import { printable, splitLines } from "../../../base/text.js";
import { parseAnswer } from "../../../levels/formats/answer.js";
import type { Case } from "../../../levels/formats/case.js";
import { isLevelFile } from "../../../levels/formats/editors/recognize.js";
import type { LevelOptions } from "../../../levels/formats/level/layout.js";
import { readLevel } from "../../../levels/formats/level/levels.js";
import { pathsOf, withPlaces } from "../../../levels/formats/level/places.js";
import { parseTextLevel } from "../../../levels/formats/level/text-level.js";
import { checkOneLineEach, parseCaseLine } from "../../../levels/formats/case-line.js";
import { cellCount, makeRows } from "../../../levels/formats/map-rows.js";
import { isFiller } from "../../../levels/formats/symbols.js";
import { onFile, reading, sourceName } from "../../../system/files/errors.js";
import { readParsed } from "../../../system/files/read.js";
import { restartClock } from "../../../system/limits.js";
import { packagePath } from "../../../system/package.js";
import { openLevelFile } from "./level-files.js";
import { statsOf } from "./level-folders.js";

/** They ship with the package, and are found there from any folder. */
const TRAPS = "cases/traps.jsonl";

export interface TestCase extends Case {
  readonly name: string;
  /** The least effort that comes with the case, or null for "no hope". */
  readonly listed?: number | null;
  /** The whole file, if an editor wrote it. */
  readonly editorText?: string;
}

/** What a solver under test reads: the case as clean text, or an editor's file as it is. */
export function inputFor(
  { map, chance, rows, editorText }: Omit<TestCase, "name" | "notes">,
  withChance: boolean,
): string {
  const lines = rows?.map((row) => row + " ".repeat(map.width - cellCount(row))) ?? makeRows(map);
  return editorText ?? `${withChance ? `${chance}\n` : ""}${lines.join("\n")}\n`;
}

/** A folder of `NAME.txt` and `NAME.out`, one such `.txt`, an editor's file, or JSON Lines. */
export function loadSuite(given: string, options: LevelOptions): TestCase[] {
  const path = given === TRAPS && !existsSync(given) ? packagePath(given) : given;
  const isFolder = path !== "-" && onFile("read", path, () => statSync(path).isDirectory());
  const cases = isFolder
    ? caseFilesIn(path).map((file) => fromFile(file, options))
    : isCaseFile(path)
      ? [fromFile(path, options)]
      : fromOtherFile(path, options);
  if (cases.length > 0) return cases;
  throw new InputError("no-cases", `${sourceName(path)} holds no ${isFolder ? ".txt " : ""}cases`);
}

function isCaseFile(path: string): boolean {
  return /\.txt$/i.test(path);
}

function caseFilesIn(folder: string): string[] {
  return onFile("read", folder, () => readdirSync(folder))
    .filter((name) => isCaseFile(name) && !name.startsWith("."))
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => statsOf(path)?.isFile() ?? true);
}

function fromFile(path: string, options: LevelOptions): TestCase {
  restartClock();
  const stem = path.slice(0, -".txt".length);
  return {
    ...readParsed(path, (text) => parseTextLevel(text, withPlaces(options, pathsOf(path)))),
    name: printable(basename(stem)),
    listed: existsSync(`${stem}.out`) ? readParsed(`${stem}.out`, parseAnswer).effort : undefined,
  };
}

function fromOtherFile(path: string, options: LevelOptions): TestCase[] {
  const file = openLevelFile(path);
  if (!isLevelFile(path, () => file.text)) {
    return fromLines(path, splitLines(file.text), options);
  }
  const level = reading(path, () => readLevel(file, options));
  return [{ ...level, name: printable(basename(path)), editorText: file.text }];
}

function fromLines(path: string, lines: readonly string[], options: LevelOptions): TestCase[] {
  reading(path, () => checkOneLineEach(lines));
  return lines.flatMap((text, index) => {
    if (isFiller(text)) return [];
    const name = `line ${index + 1}`;
    restartClock();
    return fromSource(`${sourceName(path)}: ${name}`, () => {
      const { fields, ...parsed } = parseCaseLine(text, options);
      return [{ ...parsed, name, listed: listedEffort(fields.effort) }];
    });
  });
}

function listedEffort(effort: unknown): number | null | undefined {
  if (effort === undefined || effort === null) return effort;
  if (typeof effort === "number" && Number.isInteger(effort) && effort >= 0) return effort;
  throw new InputError("bad-effort", '"effort" must be a whole number, or null for no hope');
}
