import { Download, Shapes } from "lucide";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { counted } from "../../../base/text.js";
import { RULES } from "../../formats/work.js";
import { withoutFlags } from "../../state/wording.js";
import { download } from "../../ui/browser.js";
import { Button } from "../../ui/controls.js";
import { ArtThumbnail } from "../art/views.js";
import { isPaintedOver } from "../level/level.js";
import type { Office } from "../office.js";
import { Survey, type Surveyed } from "./survey.js";
import { summaryOf } from "./verdict.js";

const OUTCOMES = ["passed", "failed", "undecided", "invalid", "checking"] as const;

const TILE_PIXELS = 60_000;

/** All levels of a game with their verdicts, and its game file. */
export function Levels({ office }: { readonly office: Office }): VNode {
  const { analysis, editor, engine, notices } = office;
  const survey = useMemo(() => new Survey(editor, engine, notices), [editor.entry.value]);
  useEffect(() => survey.start(), [survey]);
  const { files, source: shown, fault } = editor.level.value;
  const error = analysis.refusal.value;
  const own = analysis.isGame.value && {
    level: { ...editor.level.value, fault: fault ?? (error && { error, path: shown.path }) },
    report: analysis.checked.value?.report,
  };
  const { pictures } = editor.work.value;
  const outcomeOf = (result: Surveyed | undefined): (typeof OUTCOMES)[number] => {
    if (editor.rulesFault.value) return "invalid";
    if (result?.level.files !== files) return "checking";
    return result.level.fault ? "invalid" : (result.report?.outcome ?? "checking");
  };
  const rows = editor.sources.value.map((source) => {
    const result = (source === shown && own) || survey.results.value.get(source.name);
    return { source, ...result, outcome: outcomeOf(result) };
  });
  const counts = OUTCOMES.map(
    (it) => [rows.filter((row) => row.outcome === it).length, it] as const,
  )
    .filter(([count]) => count > 0)
    .map((pair) => pair.join(" "));
  const save = (): void => {
    download(RULES, editor.rules.peek());
    notices.tell(
      `Saved ${RULES}. Put it in the game's folder, and "getaway check" needs no argument.`,
    );
  };
  return (
    <section class="levels" aria-label="Levels">
      <div class="row">
        <p aria-live="polite">
          <b>{counted(rows.length, "level")}:</b> {counts.join(", ")}
        </p>
        <Button label="Meanings" icon={Shapes} onClick={() => void office.askMeanings()} />
        <Button label="Save game file" icon={Download} onClick={save} />
      </div>
      <div class="strip">
        {rows.map(({ source, level, report, outcome }) => (
          <button
            key={source.name}
            type="button"
            class="tile"
            data-outcome={outcome}
            aria-current={source.name === shown.name}
            title={`${source.name}: ${withoutFlags(level?.fault?.error.message ?? (report ? summaryOf(report) : outcome))}`}
            onClick={() => editor.show(editor.entry.peek(), source.name)}
          >
            <span class="art">
              {level && <ArtThumbnail level={level} pictures={pictures} pixels={TILE_PIXELS} />}
            </span>
            <b>{source.title}</b>{" "}
            <small>
              {outcome}
              {isPaintedOver(files, source) && ", painted"}
            </small>
          </button>
        ))}
      </div>
    </section>
  );
}
