import type { VNode } from "preact";
import type { Work } from "../../formats/work.js";
import { LibraryButton } from "../../library/view.js";
import { type Level, levelOf } from "../state/level.js";
import type { Office } from "../state/office.js";
import { Thumbnail } from "./gallery.js";

const levels = new WeakMap<Work, Level>();

function preview(work: Work): { picture: VNode | null; words: string } {
  try {
    const level = levels.get(work) ?? levelOf(work);
    levels.set(work, level);
    const { map, chance } = level;
    return { picture: <Thumbnail map={map} />, words: `${map.width}×${map.height} at ${chance}%` };
  } catch {
    return { picture: null, words: "Unreadable" };
  }
}

export function LevelLibrary({ office: { library, editor } }: { readonly office: Office }): VNode {
  return (
    <LibraryButton
      library={library}
      current={editor.entry.value}
      onOpen={(entry) => editor.show(entry)}
      preview={preview}
      files={(work, stem) => [
        { name: `${stem}.txt`, text: work.case },
        ...(work.rules === undefined ? [] : [{ name: `${stem}.rules`, text: work.rules }]),
      ]}
    />
  );
}
