import { InputError } from "../../../base/errors.js";
import { makeReplay } from "../../../maze/formats/replay.js";
import type { Setup } from "../../../maze/formats/setup.js";
import type { Played } from "../../../maze/referee/match.js";
import { checkReplaceable } from "../../../node/files/overwrite.js";
import { writeText } from "../../../node/files/write.js";

/** A replay may overwrite only a replay, so that a mistyped name cannot destroy a maze or an agent. */
export function checkReplayPath(path: string): void {
  if (path === "-") throw new InputError("usage", "a replay must be saved to a named file");
  checkReplaceable(path, "a replay", (old) => /^\s*\{\s*"version"[^]*"replies"/.test(old));
}

export function saveReplay(path: string, setup: Setup, { replies, fault }: Played): void {
  checkReplayPath(path);
  writeText(path, makeReplay({ ...setup, replies, fault }));
}
