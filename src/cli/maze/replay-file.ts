import { existsSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import type { Played } from "../../maze/session/match.js";
import { makeReplay, parseReplay } from "../../maze/session/replay.js";
import type { Setup } from "../../maze/session/setup.js";
import { readText, sourceName, writeText } from "../../node/files.js";

export const REPLAY_MEGABYTES = 200;

/** A replay may replace an older replay, but no other file: a slip would cost a maze or an agent. */
export function checkReplayPath(path: string): void {
  if (path === "-") throw new InputError("usage", "a replay must be saved to a named file");
  if (!existsSync(path) || path.startsWith("/dev/")) return;
  const text = readText(path, REPLAY_MEGABYTES);
  try {
    if (text !== "") parseReplay(text);
  } catch {
    const message = `${sourceName(path)} already exists and is not a replay, so it is left alone`;
    throw new InputError("exists", message);
  }
}

export function saveReplay(path: string, setup: Setup, { replies, fault }: Played): void {
  checkReplayPath(path);
  writeText(path, makeReplay({ ...setup, replies, fault }));
}
