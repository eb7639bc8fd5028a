/** The level as text: its case, and its rules. */
import { Copy, Download, RotateCcw } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { counted } from "../../../base/text.js";
import { BUILTIN_RULES } from "../../../office/formats/builtin.js";
import type { App } from "../../state/app.js";
import { copy, download } from "../../ui/browser.js";
import { Button } from "../../ui/controls.js";
import type { Draft } from "../state/drafts.js";
import { workOf } from "../state/level.js";

export function CaseSource({ app }: { readonly app: App }): VNode {
  const { editor } = app.office;
  const draft = editor.drafts.case.value ?? { text: workOf(editor.level.value).case };
  return (
    <Source
      app={app}
      name="Case"
      file="case.txt"
      draft={draft}
      onType={(text) => editor.type("case", text)}
      hint="The least chance, then the map: # solid, ! smashable, = ladder, o above | for you."
    >
      <label class="row">
        <input
          type="checkbox"
          checked={editor.pad.value}
          onChange={({ currentTarget }) => editor.setPad(currentTarget.checked)}
        />
        Pad rows (--pad)
      </label>
    </Source>
  );
}

export function RulesSource({ app }: { readonly app: App }): VNode {
  const { editor } = app.office;
  const draft = editor.drafts.rules.value ?? { text: editor.level.value.rules };
  const hint = `${counted(editor.actions.value.length, "action")}. A rule is a name, its effort and chance, and pictures of before and after. In them, "." is open, "#" blocked, "_" smashed and "x" a fixed point.`;
  return (
    <Source
      app={app}
      name="Rules"
      file="office.rules"
      draft={draft}
      onType={(text) => editor.type("rules", text)}
      hint={hint}
    >
      <Button
        label="Built-in"
        icon={RotateCcw}
        idle={draft.text === BUILTIN_RULES}
        onClick={() => editor.openUnder(BUILTIN_RULES, "built-in rules")}
      />
    </Source>
  );
}

interface Props {
  readonly app: App;
  readonly name: string;
  readonly file: string;
  readonly hint: string;
  readonly draft: Draft;
  readonly onType: (text: string) => void;
  readonly children: ComponentChildren;
}

function Source({ app: { notices }, name, file, hint, draft, onType, children }: Props): VNode {
  const copyText = (): void =>
    void notices.attempt("Cannot copy", async () => {
      await copy(draft.text);
      notices.tell(`Copied the ${name.toLowerCase()}.`);
    });
  return (
    <div class="source">
      <textarea
        aria-label={`${name} text`}
        aria-invalid={draft.fault !== undefined}
        aria-describedby="source-remark"
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={draft.text}
        onInput={({ currentTarget }) => onType(currentTarget.value)}
      />
      <small id="source-remark" class={draft.fault && "fault"} aria-live="polite">
        {draft.fault ?? draft.notes?.[0] ?? hint}
      </small>
      <div class="row spread">
        {children}
        <div class="row">
          <Button label="Copy" icon={Copy} onClick={copyText} />
          <Button
            label="Download"
            icon={Download}
            look="icon"
            onClick={() => download(file, draft.text)}
          />
        </div>
      </div>
    </div>
  );
}
