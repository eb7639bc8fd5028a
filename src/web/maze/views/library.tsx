import type { VNode } from "preact";
import { counted } from "../../../base/text.js";
import { makeMaze } from "../../../maze/formats/maze-file.js";
import { makeReplay } from "../../../maze/formats/replay.js";
import { mazeOf } from "../../../maze/formats/setup.js";
import type { TextFile } from "../../library/entry.js";
import { EntryList } from "../../library/list.js";
import type { Size } from "../../state/numbers.js";
import { Canvas } from "../../ui/canvas.js";
import type { Pen } from "../../ui/pen.js";
import { drawOwnView, drawTruth } from "../draw/boards.js";
import type { Arena } from "../state/arena.js";
import { Recording } from "../state/recording.js";
import type { SavedGame } from "../state/saved-game.js";
import { drawStateOf } from "./draw-state.js";
import { focusBoard } from "./focus.js";
import { describeEnd } from "./outcome.js";

interface Preview {
  readonly picture: VNode;
  readonly words: string;
}

const THUMBNAIL_ZOOM = 0.3;

const previews = new WeakMap<SavedGame, Preview>();

/** A game that the user has yet to finish shows only what they have seen of its maze. */
function makePreview({ own, replay }: SavedGame): Preview {
  const game = new Recording(replay);
  game.playhead.seek(Infinity);
  const isSecret = own && !game.isOver;
  const draw = (pen: Pen, size: Size): void =>
    isSecret
      ? drawOwnView(pen, size, drawStateOf(game), THUMBNAIL_ZOOM)
      : drawTruth(pen, size, drawStateOf(game));
  const moves = replay.replies.length;
  const progress = moves === 0 ? "Not begun" : `${counted(moves, "move")} in`;
  return { picture: <Canvas draw={draw} />, words: isSecret ? progress : describeEnd(game).text };
}

function preview(saved: SavedGame): Preview {
  const made = previews.get(saved) ?? makePreview(saved);
  previews.set(saved, made);
  return made;
}

/** A drawn maze that nobody has moved in is a maze file again. All else is a replay. */
function files({ own, replay }: SavedGame, stem: string): TextFile[] {
  return own && "maze" in replay && replay.replies.length === 0
    ? [{ name: `${stem}.txt`, text: makeMaze(mazeOf(replay)) }]
    : [{ name: `${stem}.json`, text: makeReplay(replay) }];
}

export function GameList({
  arena,
  close,
}: {
  readonly arena: Arena;
  readonly close: () => void;
}): VNode {
  return (
    <EntryList
      library={arena.library}
      current={arena.entry.value}
      onOpen={(entry) => {
        arena.show(entry);
        close();
        focusBoard();
      }}
      preview={preview}
      files={files}
    />
  );
}
