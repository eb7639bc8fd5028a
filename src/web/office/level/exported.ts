/** A level as files for the command line. */
import { strToU8, zipSync } from "fflate/browser";
import { withHeaderLines, withoutHeaderLines } from "../../../levels/formats/game/declare.js";
import { asNoRow } from "../../../levels/formats/level/text-level.js";
import { textOf } from "../../formats/history.js";
import { pathBeside, RULES, strokesOf } from "../../formats/work.js";
import type { TextFile } from "../../library/entry.js";
import type { Download } from "../../ui/browser.js";
import { withChance } from "../editing/edits.js";
import { baseName, type Level, pathsIn, rulesIn } from "./level.js";
import { makeTiled } from "./make-tiled.js";

export interface Exported {
  /** The level first, and its rules last unless they are the built-in ones. */
  readonly files: readonly TextFile[];
  /** Gives the page's answer. */
  readonly command: string;
}

/** The title of a text that needs its rules. Without them it may well read, and give another answer. */
export const NEEDS_RULES = /^Solve with: getaway solve .* --rules (.*?)\t?\n/;

export function exported(level: Level, stem: string): Exported {
  const { files, source, game, map, chance, fault } = level;
  const rules = { name: `${stem}.rules`, text: rulesIn(files) };
  const own = RULES in files ? [rules] : [];
  const commandFor = (verb: string, name: string, flags = ""): string =>
    `getaway ${verb} ${name}${RULES in files ? ` --rules ${rules.name}` : ""}${flags}`;
  if (strokesOf(files, source.name).length > 0 && !fault) {
    const { files: maps, lines } = makeTiled(map, stem);
    const rest = withoutHeaderLines(rules.text, /^(start|goal)\s+in\b/i);
    const text = withHeaderLines(rest, game, { last: lines });
    const command = `getaway check ${maps[0].name} --rules ${rules.name}`;
    return { files: [...maps, { ...rules, text }], command: command + flagFor(chance) };
  }
  const path = source.texts.get("");
  if (path === undefined) {
    const flags = flagFor(Number(textOf(files, pathBeside(source.name, "chance"))));
    const all = pathsIn(files).map((name) => ({ name, text: files[name] }));
    return { files: [...all, ...own], command: commandFor("check", source.path, flags) };
  }
  // The rules may give a start or a goal to the file by its name.
  const name = game.places.length > 0 ? baseName(path) : `${stem}.txt`;
  const command = commandFor("solve", name);
  if (own.length === 0 || fault) return { files: [{ name, text: files[path] }, ...own], command };
  const text = withChance(level, chance)[path].replace(NEEDS_RULES, "");
  const title = asNoRow(`Solve with: ${command}`, game);
  return { files: [{ name, text: `${title}\n${text}` }, rules], command };
}

function flagFor(chance: number): string {
  return chance > 0 ? ` -p ${chance}` : "";
}

/** A browser saves no folders, and only a few files at a click, so more become one archive. */
export function packed(files: readonly TextFile[], stem: string): readonly Download[] {
  if (files.length <= 2 && files.every(({ name }) => !name.includes("/"))) return files;
  const entries = files.map(({ name, text }) => [name, strToU8(text)] as const);
  return [{ name: `${stem}.zip`, text: zipSync(Object.fromEntries(entries)) }];
}
