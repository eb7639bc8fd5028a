/** A level as files for the command line. */
import { makeTiledMap } from "../../../levels/formats/editors/make-tiled.js";
import { withHeaderLines, withoutHeaderLines } from "../../../levels/formats/game/declare.js";
import { asNoRow } from "../../../levels/formats/level/text-level.js";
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
  const { map, game, chance } = levelOf(work);
  // The level has its start and goals in it, which may have been moved since it was opened.
  const own = withoutHeaderLines(work.rules, /^(start|goal)\s+in\b/i);
  const rulesName = `${stem}.rules`;
  const command = `getaway solve ${name} --rules ${rulesName}`;
  if (!work.overlay) {
    // Without its rules a case may well read, and give another answer. So its title says so.
    const text = `${asNoRow(`Solve with: ${command}`, game)}\n${work.case}`;
    return {
      files: [
        { name, text },
        { name: rulesName, text: own },
      ],
      command,
    };
  }
  const { text, lines } = makeTiledMap(map);
  return {
    files: [
      { name, text },
      { name: rulesName, text: withHeaderLines(own, game, { last: lines }) },
    ],
    command: chance > 0 ? `${command} -p ${chance}` : command,
  };
}
