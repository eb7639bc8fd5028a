import { misuse } from "../../../base/errors.js";
import { makeReplay, parseReplay, type Replay } from "../../../maze/formats/replay.js";
import type { Setup } from "../../../maze/formats/setup.js";
import type { Played } from "../../../maze/referee/match.js";
import { readParsed } from "../../../system/files/read.js";
import { checkReplaceable } from "../../../system/files/overwrite.js";
import { writeText } from "../../../system/files/write.js";

const LIMIT_MEGABYTES = 200;

export function readReplay(path: string): Replay {
  return readParsed(path, parseReplay, LIMIT_MEGABYTES);
}

/** A replay may overwrite only a replay, so that a mistyped name cannot destroy a maze or an agent. */
export function checkReplayPath(path: string): void {
  if (path === "-") misuse("a replay must be saved to a named file");
  checkReplaceable(path, "a replay", (old) => /^\s*\{\s*"version"[^]*"replies"/.test(old));
}

export function saveReplay(path: string, setup: Setup, { replies, fault, stderr }: Played): void {
  checkReplayPath(path);
  writeText(path, makeReplay({ ...setup, replies, fault, stderr }));
}
