import { appendFileSync, existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../base/errors.js";
import {
  audit,
  checkSameRun,
  type GameRecord,
  makeRecord,
  parseResults,
  type Settings,
} from "../../maze/formats/results.js";
import { onFile, sourceName } from "../../system/files/errors.js";
import { lockFile } from "../../system/files/lock.js";
import { checkWritable } from "../../system/files/overwrite.js";
import { readText } from "../../system/files/read.js";
import { makeFolder, writeText } from "../../system/files/write.js";

const LIMIT_MEGABYTES = 400;

export function readResultsText(path: string): string {
  return readText(path, LIMIT_MEGABYTES);
}

/** Makes a results file ready for `appendResult`, and gives the games that it already holds. */
export async function openResults(
  path: string,
  { run, shard }: Pick<GameRecord, "run" | "shard">,
  resume: boolean,
): Promise<readonly GameRecord[]> {
  return (await claimResults(path, resume)) ? resumeResults(path, run, shard) : [];
}

/** Takes a results file for this process alone, making it if need be. Returns whether it was there. */
export async function claimResults(path: string, resume: boolean): Promise<boolean> {
  if (existsSync(path) && !statSync(path).isFile()) {
    throw new InputError("file", `cannot write ${sourceName(path)}: it is not a regular file`);
  }
  checkWritable(path);
  onFile("write", path, () => makeFolder(dirname(path)));
  await lockFile(path);
  if (!existsSync(path)) {
    onFile("write", path, () => writeFileSync(path, "", { flag: "wx" }));
    return false;
  }
  if (resume) return true;
  const advice = "add --resume to go on with its run, or name another file";
  throw new InputError("exists", `${sourceName(path)} already exists: ${advice}`);
}

function resumeResults(path: string, run: Settings, shard: string): readonly GameRecord[] {
  const { records } = parseResults(readResultsText(path), sourceName(path));
  const stray = records.find((record) => record.shard !== shard);
  if (stray) {
    throw new InputError("mixed-runs", `${stray.place} is from a different shard than ${shard}`);
  }
  checkSameRun(records, run, "this command");
  // Rewriting drops a half-written last line, and leaves plain UTF-8 that can be appended to.
  writeText(path, records.map(makeRecord).join(""));
  return audit(records, run).games;
}

export function appendResult(path: string, record: GameRecord): void {
  onFile("write", path, () => appendFileSync(path, makeRecord(record)));
}
