import { AlignJustify, Shapes, TextCursor, Undo2 } from "lucide";
import type { VNode } from "preact";
import { RULES } from "../../formats/work.js";
import { withoutFlags } from "../../state/wording.js";
import { Button } from "../../ui/controls.js";
import { padded } from "../editing/edits.js";
import { capitalized } from "../editing/meanings.js";
import type { Fault } from "../level/level.js";
import type { Office } from "../office.js";

const TITLES: Partial<Record<string, string>> = {
  loading: "One moment",
  "no-end": "No way to end",
  "no-start": "No start",
  "no-escapee": "No start",
  "unknown-tiles": "Not all is understood",
};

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
        {["unknown-tiles", "unknown-symbol"].includes(error.code) && own === "case" && (
          <Button label="Meanings" icon={Shapes} onClick={() => void office.askMeanings()} />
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
