import type { VNode } from "preact";
import type { Work } from "../../formats/work.js";
import type { TextFile } from "../../library/entry.js";
import { LibraryButton } from "../../library/view.js";
import { exported } from "./exported.js";
import { nameOfRules } from "./games.js";
import { type Level, levelOf } from "./level.js";
import type { Office } from "../office.js";
import { Thumbnail } from "./thumbnail.js";

const levels = new WeakMap<Work, Level>();

function preview(work: Work): { picture: VNode | null; words: string } {
  try {
    const level = levels.get(work) ?? levelOf(work);
    levels.set(work, level);
    const { map, chance } = level;
    const terms = work.rules === undefined ? `at ${chance}%` : nameOfRules(work.rules);
    return { picture: <Thumbnail map={map} />, words: `${map.width}×${map.height} ${terms}` };
  } catch {
    return { picture: null, words: "Unreadable" };
  }
}

/** The files for the command line, and any unfinished text. */
function files(work: Work, stem: string): TextFile[] {
  const drafts = [
    { name: `${stem}.draft.txt`, text: work.caseDraft },
    { name: `${stem}.draft.rules`, text: work.rulesDraft },
  ].filter((file): file is TextFile => file.text !== undefined);
  return [...exported(work, stem).files, ...drafts];
}

export function LevelLibrary({ office: { library, editor } }: { readonly office: Office }): VNode {
  return (
    <LibraryButton
      library={library}
      current={editor.entry.value}
      onOpen={(entry) => editor.show(entry)}
      preview={preview}
      files={files}
    />
  );
}
