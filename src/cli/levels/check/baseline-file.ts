/** A baseline on disk. Its levels are named from its own folder, so it holds in any checkout. */
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../../base/errors.js";
import { type Baseline, makeBaseline, parseBaseline } from "../../../levels/check/baseline.js";
import type { Solution } from "../../../levels/solution.js";
import { reading, sourceName } from "../../../system/files/errors.js";
import { checkWritable } from "../../../system/files/overwrite.js";
import { inputs, readText } from "../../../system/files/read.js";
import { makeFolder, writeText } from "../../../system/files/write.js";
import { foldedPath, spelledAsStored } from "../../../system/windows.js";
import { levelName, type NamedLevel } from "./named-levels.js";

type Place = Pick<NamedLevel, "path" | "inFile">;

export class BaselineFile {
  private readonly stored: Baseline;
  private readonly proven = new Map<string, number | null>();
  private readonly met = new Set<string>();
  private readonly faultyFiles: string[] = [];

  /** A file that is there must be a baseline, even for an update, which would destroy anything else. */
  constructor(
    private readonly path: string,
    isUpdate: boolean,
  ) {
    const name = sourceName(path);
    inputs.listener?.(path);
    if (!isUpdate && !existsSync(path)) {
      throw new InputError("file", `there is no baseline ${name}; --update writes it`);
    }
    if (isUpdate) checkWritable(path);
    this.stored = this.read(isUpdate);
  }

  effortOf(level: Place): number | null | "missing" {
    const effort = this.stored.get(this.keyOf(level));
    return effort === undefined ? "missing" : effort;
  }

  /** Takes note of a level's result, which is missing if the level could not be read. */
  record(level: Place, solution?: Solution): void {
    const key = this.keyOf(level);
    this.met.add(key);
    // A whole file that is undecided may have been left unread, with all its levels.
    if ((solution?.status ?? "unknown") === "unknown" && level.inFile === undefined)
      this.faultyFiles.push(level.path);
    if (solution && solution.status !== "unknown") this.proven.set(key, solution.effort);
  }

  /** The stored levels that lie in the paths which were checked whole, and are there no more. */
  gone(checked: readonly string[]): string[] {
    const holds = (path: string, key: string): boolean => {
      const [whole, level] = [path, resolve(dirname(this.path), key)].map(foldedPath);
      return level === whole || [join(whole, sep), `${whole}#`].some((it) => level.startsWith(it));
    };
    return [...this.stored.keys()].filter(
      (key) =>
        !this.met.has(key) &&
        checked.some((path) => holds(path, key)) &&
        !this.faultyFiles.some((path) => holds(path, key)),
    );
  }

  /** Stores what was proven. Any other level keeps its entry, unless it is gone, even one that another run has stored meanwhile. */
  async update(gone: readonly string[]): Promise<void> {
    makeFolder(dirname(this.path));
    const { lockFile } = await import("../../../system/files/lock.js");
    await lockFile(this.path);
    const efforts = new Map([...this.read(true), ...this.proven]);
    for (const key of gone) efforts.delete(key);
    writeText(this.path, makeBaseline(efforts));
  }

  private read(mayBeEmpty: boolean): Baseline {
    const text = existsSync(this.path) ? readText(this.path) : "";
    if (mayBeEmpty && text === "") return new Map();
    return reading(this.path, () => parseBaseline(text));
  }

  private keyOf({ path, inFile }: Place): string {
    return levelName(relative(dirname(this.path), spelledAsStored(path)), inFile);
  }
}
