/** The level's files as text. */
import { useSignal } from "@preact/signals";
import { Copy, Download, RotateCcw } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useReducer, useRef } from "preact/hooks";
import { counted } from "../../../base/text.js";
import { textOf, withText } from "../../formats/history.js";
import { RULES, strokesOf } from "../../formats/work.js";
import { fileStem, type TextFile } from "../../library/entry.js";
import { withoutFlags } from "../../state/wording.js";
import { copy, download } from "../../ui/browser.js";
import { Button } from "../../ui/controls.js";
import { TextBox } from "../../ui/text-box.js";
import { type Exported, exported, packed } from "../level/exported.js";
import { baseName, drawingIn, readLevel } from "../level/level.js";
import type { Office } from "../office.js";

/** A text area takes long to lay out more characters than this. */
const LONG = 5000;
const QUIET_MILLISECONDS = 400;

/** While a long text is changed from outside its box, an earlier version of it, and a function that catches up. */
function useLagging(text: string): [string, () => void] {
  const shown = useRef(text);
  const [, render] = useReducer<number, undefined>((count) => count + 1, 0);
  const catchUp = (): void => {
    if (shown.current === text) return;
    shown.current = text;
    render(undefined);
  };
  if (text.length <= LONG || document.activeElement?.matches("textarea")) shown.current = text;
  useEffect(() => {
    const timer = setTimeout(catchUp, QUIET_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [text]);
  return [shown.current, catchUp];
}

export function CaseSource({ office }: { readonly office: Office }): VNode {
  const { editor } = office;
  const { files, source, game, notes, fault } = editor.level.value;
  const rooms = [...source.texts].filter(([room]) => room !== "");
  const chosen = useSignal(fault?.path);
  const path = (rooms.find(([, it]) => it === chosen.value) ?? rooms.at(0))?.[1] ?? source.path;
  const text = textOf(files, path);
  if (text === undefined) return <small>The rooms of this world are maps from an editor.</small>;
  const isOwn = drawingIn(files) !== undefined;
  const stem = fileStem(isOwn ? editor.entry.value.name.value : source.title);
  const hint =
    !fault && strokesOf(files, source.name).length > 0
      ? "Some cells lie on top of this text, so Copy and Download give a Tiled map."
      : source.texts.size === 0
        ? `${baseName(path)}, as the editor saved it.`
        : game.isPuzzle
          ? "The least chance, then the map: # solid, ! smashable, = ladder, o above | for you."
          : "The map, in the tiles that the rules declare.";
  return (
    <Source
      key={path}
      office={office}
      path={path}
      text={text}
      hint={notes.at(0) ?? hint}
      stem={stem}
      output={() => exported(editor.level.peek(), stem)}
    >
      {rooms.length > 0 && (
        <select
          aria-label="Room"
          value={path}
          onChange={({ currentTarget }) => (chosen.value = currentTarget.value)}
        >
          {rooms.map(([room, it]) => (
            <option key={it} value={it}>
              {room}
            </option>
          ))}
        </select>
      )}
    </Source>
  );
}

export function RulesSource({ office }: { readonly office: Office }): VNode {
  const { editor } = office;
  const [files, text] = [editor.files.value, editor.rules.value];
  const count = new Set(editor.actions.value.map(({ name }) => name)).size;
  const hint = `${counted(count, "action")}. A rule is a name, its effort and chance, and pictures of before and after. In them, "." is open, "#" blocked, "_" smashed and "x" a fixed point.`;
  const [drawing, bare] = [drawingIn(files), withText(files, RULES, undefined)];
  const stem = drawing ? fileStem(editor.entry.value.name.value) : "getaway";
  return (
    <Source
      office={office}
      path={RULES}
      text={text}
      hint={hint}
      stem={stem}
      output={() => ({ files: [{ name: `${stem}.rules`, text }], command: "" })}
    >
      {RULES in files && drawing && !readLevel(bare, drawing).fault && (
        <Button label="Built-in" icon={RotateCcw} onClick={() => editor.change(bare)} />
      )}
    </Source>
  );
}

interface Props {
  readonly office: Office;
  readonly path: string;
  readonly text: string;
  readonly hint: string;
  readonly stem: string;
  /** What Download saves. */
  readonly output: () => Exported;
  readonly children: ComponentChildren;
}

function Source({ office, path, text, hint, stem, output, children }: Props): VNode {
  const { editor, notices } = office;
  const [shown, catchUp] = useLagging(text);
  const { fault } = editor.level.value;
  const error = fault?.path === path ? fault.error : undefined;
  const which = path === RULES ? "rules" : "case";
  const hand = (done: string, give: (files: readonly TextFile[]) => unknown) => (): void =>
    void notices.attempt(`Cannot give out the ${which}`, async () => {
      const { files, command } = output();
      await give(files);
      notices.tell(
        `${done} the ${which}.${files.length > 1 ? ` It needs its rules: ${command}` : ""}`,
      );
    });
  const copyText = hand("Copied", (files) =>
    copy((files.find(({ name }) => name === path) ?? files[0]).text),
  );
  const save = hand("Saved", (files) => {
    for (const file of packed(files, stem)) download(file.name, file.text);
  });
  return (
    <div class="source">
      <TextBox
        label={which === "case" ? "Case text" : "Rules text"}
        text={shown}
        describedBy="source-remark"
        isFaulty={error !== undefined}
        faultyLine={error?.line}
        onType={(typed) => editor.type(path, typed)}
        onFocus={catchUp}
      />
      <small id="source-remark" class={error && "fault"}>
        {withoutFlags(error?.message ?? hint)}
      </small>
      <div class="row spread">
        <div>{children}</div>
        <div class="row">
          <Button label="Copy" icon={Copy} onClick={copyText} />
          <Button label="Download" icon={Download} look="icon" onClick={save} />
        </div>
      </div>
    </div>
  );
}
