import { AlignJustify, ArrowRightToLine, Shapes, TextCursor, Undo2 } from "lucide";
import type { VNode } from "preact";
import { withHeaderLines } from "../../../levels/formats/game/declare.js";
import { type Files, withText } from "../../formats/history.js";
import { RULES } from "../../formats/work.js";
import { withoutFlags } from "../../state/wording.js";
import { Button } from "../../ui/controls.js";
import { padded } from "../editing/edits.js";
import { capitalized } from "../editing/meanings.js";
import { type Fault, type Level, rulesIn } from "../level/level.js";
import type { Office } from "../office.js";

const TITLES: Partial<Record<string, string>> = {
  loading: "One moment",
  "no-end": "No way to end",
  "no-start": "No start",
  "no-escapee": "No start",
  "unknown-tiles": "Not all is understood",
};

function withExit({ files, game }: Level): Files {
  const last = ["edge right: exit"];
  return withText(files, RULES, withHeaderLines(rulesIn(files), game, { last }));
}

/** Stands in for the verdict of a level that `check` would refuse, with the ways to mend it. */
export function FaultCard({
  office,
  fault: { error, path },
}: {
  readonly office: Office;
  readonly fault: Fault;
}): VNode {
  const { editor, panel } = office;
  const own = path === RULES ? "rules" : "case";
  const isDraft = own === "rules" && /:.*\?\s*(\/\/|$)/m.test(editor.rules.value);
  return (
    <section class="verdict card" aria-label="Answer" data-status="faulty">
      <h2 aria-live="polite">
        {own === "rules"
          ? "The rules have a fault"
          : (TITLES[error.code] ?? "The level has a fault")}
      </h2>
      <p class="reason">{capitalized(withoutFlags(error.message))}.</p>
      <div class="row">
        {error.code === "ragged" && (
          <Button label="Pad short rows" icon={AlignJustify} onClick={() => editor.edit(padded)} />
        )}
        {(["unknown-tiles", "unknown-symbol"].includes(error.code) || isDraft) && (
          <Button label="Meanings" icon={Shapes} onClick={() => void office.askMeanings()} />
        )}
        {error.code === "no-end" && !/^\s*edge\b.*\bright\b/im.test(editor.rules.value) && (
          <Button
            label="Exit at the right"
            icon={ArrowRightToLine}
            onClick={() => editor.edit(withExit)}
          />
        )}
        {error.line !== undefined && panel.value !== own && (
          <Button label="Show" icon={TextCursor} onClick={() => (panel.value = own)} />
        )}
        {!!editor.work.value.undo?.length && error.code !== "loading" && (
          <Button label="Take back" icon={Undo2} onClick={() => editor.travel("undo")} />
        )}
      </div>
    </section>
  );
}
