import { useComputed } from "@preact/signals";
import { Redo2, Undo2 } from "lucide";
import type { VNode } from "preact";
import { CELL_KINDS } from "../../../levels/rules/cell-kinds.js";
import { Button } from "../../ui/controls.js";
import { useKeys } from "../../ui/hooks.js";
import { heroHeight, resized } from "./edits.js";
import type { Office } from "../office.js";
import { capitalized, iconOf, TOOLS } from "./meanings.js";

export function Toolbar({ office }: { readonly office: Office }): VNode {
  const { brush, editor } = office;
  const common = Object.entries(TOOLS).map(([tool, [name]]) => ({ tool, name }));
  const { kinds } = useComputed(() => editor.level.value.game).value;
  const own = kinds
    .slice(CELL_KINDS.length)
    .map(({ name }) => ({ tool: name, name: capitalized(name) }));
  const choose = (tool: string) => (): void => void (brush.chosen.value = tool);
  const undo = (): void => editor.travel("undo");
  const redo = (): void => editor.travel("redo");
  useKeys({
    ...Object.fromEntries(common.map(({ tool }, index) => [index + 1, choose(tool)])),
    "Control+z": undo,
    "Control+Shift+z": redo,
    "Control+y": redo,
  });
  return (
    <>
      <div class="tools" role="group" aria-label="Tools">
        {[...common, ...own].map(({ tool, name }, index) => (
          <Button
            key={tool}
            label={name}
            icon={iconOf(tool)}
            look="tight"
            shortcut={index < common.length ? String(index + 1) : undefined}
            pressed={brush.tool.value === tool}
            onClick={choose(tool)}
          />
        ))}
      </div>
      <div class="row">
        <SizeField office={office} side="width" />
        <span aria-hidden>×</span>
        <SizeField office={office} side="height" />
        <Button
          label="Undo"
          icon={Undo2}
          look="icon"
          shortcut="Ctrl+Z"
          idle={!editor.history.value.canUndo.value}
          onClick={undo}
        />
        <Button
          label="Redo"
          icon={Redo2}
          look="icon"
          shortcut="Ctrl+Shift+Z"
          idle={!editor.history.value.canRedo.value}
          onClick={redo}
        />
      </div>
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
    void office.notices.attempt("Cannot resize", () =>
      editor.change({ map: resized(map, size.width, size.height) }),
    );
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
      onChange={({ currentTarget }) => resize(currentTarget)}
      // The page's keys do nothing while a field has the focus.
      onKeyUp={({ key }) =>
        key === "Enter" && document.querySelector<HTMLElement>(".surface")?.focus()
      }
    />
  );
}
