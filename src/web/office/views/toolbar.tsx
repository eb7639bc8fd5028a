import { BrickWall, Eraser, Hand, type IconNode, PersonStanding, Redo2, Undo2 } from "lucide";
import type { VNode } from "preact";
import type { App } from "../../state/app.js";
import { Button } from "../../ui/controls.js";
import { useKeys } from "../../ui/hooks.js";
import type { Tool } from "../state/brush.js";
import { resized } from "../state/edits.js";

const GLASS: IconNode = [
  ["rect", { x: 3, y: 3, width: 18, height: 18, rx: 2 }],
  ["path", { d: "M7 12l5-5M9 16l7-7" }],
];
const LADDER: IconNode = [["path", { d: "M7 2v20M17 2v20M7 6h10M7 12h10M7 18h10" }]];

const BUTTONS: Readonly<Record<Tool, readonly [string, IconNode]>> = {
  solid: ["Solid", BrickWall],
  smashable: ["Smashable", GLASS],
  ladder: ["Ladder", LADDER],
  empty: ["Erase", Eraser],
  escapee: ["Escapee", PersonStanding],
  pan: ["Pan", Hand],
};
const TOOLS = (Object.keys(BUTTONS) as Tool[]).map((tool) => [tool, ...BUTTONS[tool]] as const);

export function Toolbar({ app }: { readonly app: App }): VNode {
  const { brush, editor } = app.office;
  const choose = (tool: Tool) => (): void => void (brush.tool.value = tool);
  const undo = (): void => editor.travel("undo");
  const redo = (): void => editor.travel("redo");
  useKeys({
    ...Object.fromEntries(TOOLS.map(([tool], index) => [index + 1, choose(tool)])),
    "Control+z": undo,
    "Control+Shift+z": redo,
    "Control+y": redo,
  });
  return (
    <>
      <div class="tools" role="group" aria-label="Tools">
        {TOOLS.map(([tool, name, icon], index) => (
          <Button
            key={tool}
            label={name}
            icon={icon}
            look="tight"
            shortcut={String(index + 1)}
            pressed={brush.tool.value === tool}
            onClick={choose(tool)}
          />
        ))}
      </div>
      <div class="row">
        <SizeField app={app} side="width" />
        <span aria-hidden>×</span>
        <SizeField app={app} side="height" />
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

function SizeField({ app, side }: { readonly app: App; readonly side: "width" | "height" }): VNode {
  const { editor } = app.office;
  const map = editor.map.value;
  const resize = (field: HTMLInputElement): void => {
    const size = { width: map.width, height: map.height, [side]: field.valueAsNumber };
    void app.notices.attempt("Cannot resize", () =>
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
      min={side === "width" ? 1 : 2}
      value={map[side]}
      onChange={({ currentTarget }) => resize(currentTarget)}
    />
  );
}
