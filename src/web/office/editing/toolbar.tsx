import { Redo2, Undo2 } from "lucide";
import type { VNode } from "preact";
import { CELL_KINDS } from "../../../levels/rules/cell-kinds.js";
import { Button } from "../../ui/controls.js";
import { useKeys } from "../../ui/hooks.js";
import { takesName } from "./brush.js";
import { heroHeight, resized } from "./edits.js";
import type { Office } from "../office.js";
import { capitalized, iconOf, TOOLS } from "./meanings.js";

const KEYED = 9;

export function Toolbar({ office }: { readonly office: Office }): VNode {
  const { brush, editor } = office;
  const common = Object.entries(TOOLS).map(([tool, [name]]) => ({ tool, name }));
  const { kinds } = editor.game.value;
  const own = kinds
    .slice(CELL_KINDS.length)
    .filter(({ name }) => !(name in TOOLS))
    .map(({ name }) => ({ tool: name, name: capitalized(name) }));
  const choose = (tool: string) => (): void => void (brush.chosen.value = tool);
  const undo = (): void => editor.travel("undo");
  const redo = (): void => editor.travel("redo");
  useKeys({
    ...Object.fromEntries(
      common.slice(0, KEYED).map(({ tool }, index) => [index + 1, choose(tool)]),
    ),
    "Control+z": undo,
    "Control+Shift+z": redo,
    "Control+y": redo,
  });
  return (
    <>
      <div class="tools" data-many={own.length > 0} role="group" aria-label="Tools">
        {[...common, ...own].map(({ tool, name }, index) => (
          <Button
            key={tool}
            label={name}
            icon={iconOf(tool)}
            look="tight"
            shortcut={index < KEYED ? String(index + 1) : undefined}
            pressed={brush.tool.value === tool}
            onClick={choose(tool)}
          />
        ))}
      </div>
      <div class="row">
        {takesName(brush.tool.value) ? (
          <NameField office={office} />
        ) : (
          <>
            <SizeField office={office} side="width" />
            <span aria-hidden>×</span>
            <SizeField office={office} side="height" />
          </>
        )}
        <Button
          label="Undo"
          icon={Undo2}
          look="icon"
          shortcut="Ctrl+Z"
          idle={!editor.work.value.undo?.length}
          onClick={undo}
        />
        <Button
          label="Redo"
          icon={Redo2}
          look="icon"
          shortcut="Ctrl+Shift+Z"
          idle={!editor.work.value.redo?.length}
          onClick={redo}
        />
      </div>
    </>
  );
}

/** The page's keys do nothing while a field has the focus. */
function leaveOnEnter({ key }: KeyboardEvent): void {
  if (key === "Enter") document.querySelector<HTMLElement>(".surface")?.focus();
}

function NameField({ office: { brush, editor } }: { readonly office: Office }): VNode {
  const { tiles, matches } = editor.game.value;
  const names = [...tiles.values(), ...matches].flatMap(({ meaning }) =>
    typeof meaning === "object" && !meaning.name.includes("{") ? meaning.name : [],
  );
  return (
    <>
      <input
        class="fixture-name"
        aria-label="Its name"
        title='A key or a switch opens the doors of its name, and two links of a name join. A door may be "not NAME".'
        list="fixture-names"
        autocapitalize="off"
        value={brush.name.value}
        onInput={({ currentTarget }) => (brush.name.value = currentTarget.value)}
        onKeyUp={leaveOnEnter}
      />
      <datalist id="fixture-names">
        {[...new Set([...names, "red", "green", "blue"])].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

function SizeField({
  office,
  side,
}: {
  readonly office: Office;
  readonly side: "width" | "height";
}): VNode {
  const { editor } = office;
  const map = editor.map.value;
  const resize = (field: HTMLInputElement): void => {
    const size = { width: map.width, height: map.height, [side]: field.valueAsNumber };
    editor.edit((level) => resized(level, size.width, size.height));
    field.value = String(editor.map.peek()[side]);
  };
  return (
    <input
      type="number"
      class="size"
      aria-label={side === "width" ? "Width" : "Height"}
      title={`The map's ${side} in cells`}
      min={side === "width" ? 1 : heroHeight(map)}
      value={map[side]}
      disabled={!editor.level.value.source.texts.has("")}
      onChange={({ currentTarget }) => resize(currentTarget)}
      onKeyUp={leaveOnEnter}
    />
  );
}
