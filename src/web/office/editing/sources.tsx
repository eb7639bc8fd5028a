/** The level as text: its case, and its rules. */
import { Copy, Download, RotateCcw, Trash2 } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useReducer, useRef } from "preact/hooks";
import { counted } from "../../../base/text.js";
import { BUILTIN_RULES } from "../../../levels/formats/game/game-file.js";
import { fileStem, type TextFile } from "../../library/entry.js";
import { withoutFlags } from "../../state/wording.js";
import { copy, download } from "../../ui/browser.js";
import { Button } from "../../ui/controls.js";
import { TextBox } from "../../ui/text-box.js";
import { isPending, type Texts } from "./drafts.js";
import { type Exported, exported } from "../level/exported.js";
import { type Level, workOf } from "../level/level.js";
import type { Office } from "../office.js";

/** A text area takes long to lay out a map of more cells than this. */
const LARGE_CELLS = 5000;
const QUIET_MILLISECONDS = 400;

/** While a large map is being painted, an earlier version of it, and a function that catches up. */
function useLagging(level: Level): [Level, () => void] {
  const shown = useRef(level);
  const [, render] = useReducer<number, undefined>((count) => count + 1, 0);
  const catchUp = (): void => {
    if (shown.current === level) return;
    shown.current = level;
    render(undefined);
  };
  if (level.map.cells.length <= LARGE_CELLS) shown.current = level;
  useEffect(() => {
    const timer = setTimeout(catchUp, QUIET_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [level]);
  return [shown.current, catchUp];
}

export function CaseSource({ office }: { readonly office: Office }): VNode {
  const { editor } = office;
  const [level, catchUp] = useLagging(editor.level.value);
  const work = useMemo(() => workOf(level), [level]);
  const stem = fileStem(editor.entry.value.name.value);
  const hint = work.overlay
    ? "Text cannot show a mark on a ladder or on another mark, so Copy and Download give a Tiled map."
    : level.game.isPuzzle
      ? "The least chance, then the map: # solid, ! smashable, = ladder, o above | for you."
      : "The least chance, then the map in the tiles that the rules declare.";
  const output = (): Exported => exported(workOf(editor.level.peek()), stem);
  return (
    <Source
      office={office}
      which="case"
      text={work.case}
      hint={hint}
      files={() => output().files}
      advice={() => (output().files.length > 1 ? ` It needs its rules: ${output().command}` : "")}
      onFocus={catchUp}
    >
      <label class="row">
        <input
          type="checkbox"
          checked={editor.pad.value}
          onChange={({ currentTarget }) => editor.setPad(currentTarget.checked)}
        />
        Pad short rows
      </label>
    </Source>
  );
}

export function RulesSource({ office }: { readonly office: Office }): VNode {
  const { editor, notices } = office;
  const { rules, actions } = editor.level.value;
  const count = useMemo(() => new Set(actions.map(({ name }) => name)).size, [actions]);
  const hint = `${counted(count, "action")}, for this level only. A rule is a name, its effort and chance, and pictures of before and after. In them, "." is open, "#" blocked, "_" smashed and "x" a fixed point.`;
  const copyUnderBuiltIn = (): void => {
    editor.openUnder(BUILTIN_RULES, "built-in rules");
    notices.tell("Opened a copy under the built-in rules. The level as it was is in the Library.");
  };
  return (
    <Source
      office={office}
      which="rules"
      text={rules}
      hint={hint}
      files={() => [{ name: `${fileStem(editor.entry.peek().name.peek())}.rules`, text: rules }]}
    >
      <Button
        label="Built-in"
        icon={RotateCcw}
        idle={rules === BUILTIN_RULES && !isPending(editor.drafts.rules.value)}
        onClick={copyUnderBuiltIn}
      />
    </Source>
  );
}

interface Props {
  readonly office: Office;
  readonly which: keyof Texts;
  /** The text that is in force. */
  readonly text: string;
  readonly hint: string;
  /** What Download saves. Copy takes the first. */
  readonly files: () => readonly TextFile[];
  /** Said after a copy or a download. */
  readonly advice?: () => string;
  readonly onFocus?: () => void;
  readonly children: ComponentChildren;
}

function Source({ office, which, text, hint, files, advice, onFocus, children }: Props): VNode {
  const { editor, notices } = office;
  const draft = editor.drafts[which].value;
  const tell = (done: string): void => {
    const what = isPending(draft)
      ? `the ${which} in force, not the text with the fault`
      : `the ${which}`;
    notices.tell(`${done} ${what}.${advice?.() ?? ""}`);
  };
  const copyText = (): void =>
    void notices.attempt("Cannot copy", async () => {
      await copy(files()[0].text);
      tell("Copied");
    });
  const save = (): void => {
    for (const file of files()) download(file.name, file.text);
    tell("Saved");
  };
  return (
    <div class="source">
      <TextBox
        label={which === "case" ? "Case text" : "Rules text"}
        text={draft?.text ?? text}
        describedBy="source-remark"
        isFaulty={isPending(draft)}
        faultyLine={draft?.line}
        onType={(typed) => editor.type(which, typed)}
        onPasteOver={() => editor.keepBeforePaste()}
        onFocus={onFocus}
      />
      <div class="row spread">
        <small id="source-remark" class={draft?.fault && "fault"} aria-live="polite">
          {withoutFlags(draft?.fault ?? draft?.notes?.[0] ?? hint)}
        </small>
        {isPending(draft) && (
          <Button label="Discard" icon={Trash2} onClick={() => editor.discardDraft(which)} />
        )}
      </div>
      <div class="row spread">
        {children}
        <div class="row">
          <Button label="Copy" icon={Copy} onClick={copyText} />
          <Button label="Download" icon={Download} look="icon" onClick={save} />
        </div>
      </div>
    </div>
  );
}
