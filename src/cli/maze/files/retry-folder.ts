import { readdirSync } from "node:fs";
import { join } from "node:path";
import { misuse } from "../../../base/errors.js";
import { mazeOf, type Setup } from "../../../maze/formats/setup.js";
import { onFile, reading, sourceName } from "../../../system/files/errors.js";
import { readReplay } from "./replay-file.js";

export interface SavedMaze {
  /** The name of its replay file. */
  readonly name: string;
  readonly setup: Setup;
}

/** The mazes of the replays in a folder, which are its `.json` files, in natural order of names. */
export function readSavedMazes(folder: string): SavedMaze[] {
  const names = onFile("read", folder, () => readdirSync(folder))
    .filter((name) => /^[^.].*\.json$/i.test(name))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  if (names.length === 0) {
    const advice = "judge --save-failures DIR saves them";
    misuse(`${sourceName(folder)} holds no replays (.json); ${advice}`);
  }
  return names.map((name) => {
    const path = join(folder, name);
    const setup = { ...readReplay(path), replies: undefined, stderr: undefined, fault: undefined };
    reading(path, () => mazeOf(setup));
    return { name, setup };
  });
}
