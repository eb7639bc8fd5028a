import type { VNode } from "preact";
import { orElse } from "../../../base/errors.js";
import { counted } from "../../../base/text.js";
import { puzzleGame } from "../../../levels/formats/game/game-file.js";
import { RULES, type Work } from "../../formats/work.js";
import { EntryList } from "../../library/list.js";
import type { Download } from "../../ui/browser.js";
import type { Office } from "../office.js";
import { exported, packed } from "./exported.js";
import { sourcesIn } from "./folder.js";
import { nameOfRules } from "./games.js";
import { gameOf, type Level, pathsIn, readLevel, rulesIn } from "./level.js";
import { Thumbnail } from "./thumbnail.js";

interface Look {
  readonly first?: Level;
  readonly count: number;
}

const looks = new WeakMap<Work, Look>();

function lookAt(work: Work): Look {
  const { files } = work;
  const game = orElse(puzzleGame(), () => gameOf(rulesIn(files)));
  const sources = sourcesIn(files, game);
  const look = looks.get(work) ?? {
    first: sources.slice(0, 1).map((source) => readLevel(files, source, game))[0],
    count: sources.length,
  };
  looks.set(work, look);
  return look;
}

function preview(work: Work): { picture: VNode | null; words: string } {
  const { first, count } = lookAt(work);
  if (!first) return { picture: null, words: "No level" };
  const { map, chance, files } = first;
  const terms = RULES in files ? nameOfRules(files[RULES]) : `at ${chance}%`;
  const words = count > 1 ? counted(count, "level") : `${map.width}×${map.height} ${terms}`;
  return { picture: <Thumbnail map={map} />, words };
}

function filesOf(work: Work, stem: string): readonly Download[] {
  const { first, count } = lookAt(work);
  if (first && count === 1) return packed(exported(first, stem).files, stem);
  const paths = [...pathsIn(work.files), RULES].filter((path) => path in work.files);
  return packed(
    paths.map((name) => ({ name, text: work.files[name] })),
    stem,
  );
}

export function LevelList({
  office: { library, editor },
  close,
}: {
  readonly office: Office;
  readonly close: () => void;
}): VNode {
  return (
    <EntryList
      library={library}
      current={editor.entry.value}
      onOpen={(entry) => {
        editor.show(entry);
        close();
      }}
      preview={preview}
      files={filesOf}
    />
  );
}
