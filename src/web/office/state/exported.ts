/** A level as files for the command line. */
import { makeTiledMap } from "../../../office/formats/editors/make-tiled.js";
import type { Work } from "../../formats/work.js";
import type { TextFile } from "../../library/entry.js";
import { levelOf } from "./level.js";

export interface Exported {
  /** The level, and then its rules unless they are the built-in ones. */
  readonly files: readonly TextFile[];
  /** Gives the page's answer. */
  readonly command: string;
}

export function exported(work: Work, stem: string): Exported {
  const name = `${stem}.${work.overlay ? "tmj" : "txt"}`;
  if (work.rules === undefined) {
    return { files: [{ name, text: work.case }], command: `getaway solve ${name}` };
  }
  const rules = { name: `${stem}.rules`, text: work.rules };
  const command = `getaway solve ${name} --rules ${rules.name}`;
  if (!work.overlay) {
    // Without its rules a case may well read, and give another answer. So its title says so.
    return { files: [{ name, text: `Solve with: ${command}\n${work.case}` }, rules], command };
  }
  const { map, game, chance } = levelOf(work);
  return {
    files: [{ name, text: makeTiledMap(map, game) }, rules],
    command: chance > 0 ? `${command} -p ${chance}` : command,
  };
}
