import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { lineWith, withValue } from "../../../levels/init/questions.js";
import { heightOf, type Physics } from "../../../levels/rules/platformer/physics.js";
import { withText } from "../../formats/history.js";
import { RULES } from "../../formats/work.js";
import { capitalized } from "../editing/meanings.js";
import type { Office } from "../office.js";

const NUMBERS = ["gravity", "run", "jump"] as const;

type Key = (typeof NUMBERS)[number];

function valueOf(physics: Physics, key: Key): number {
  return key === "gravity" ? physics.gravity.up : physics[key];
}

/** The rules with another number. Two gravities keep their ratio. */
function withNumber(rules: string, physics: Physics, key: Key, number: number): string {
  const { line, value } = lineWith(rules, key) as { line: number; value: string };
  const { up, down } = physics.gravity;
  const pair = `${number} up, ${Math.round((number * down) / up)} down`;
  const text = key === "gravity" && up !== down ? pair : value.replace(/[\d.]+/g, `${number}`);
  return withValue(rules, line, text);
}

/** Sliders for a platformer's numbers. Each changes its line of the rules. */
export function PhysicsCard({ office }: { readonly office: Office }): VNode | null {
  const { editor } = office;
  const { physics } = editor.game.value;
  const drag = useRef<{ rules: string; physics: Physics }>(undefined);
  // The scale stays as it is while a slider moves.
  const first = useMemo(() => physics, [editor.entry.value]);
  if (!physics || !first || editor.rulesFault.value) return null;
  const slide = (key: Key, number: number): void => {
    const before = (drag.current ??= { rules: editor.rules.peek(), physics });
    const rules = withNumber(before.rules, before.physics, key, number);
    editor.change(withText(editor.files.peek(), RULES, rules), before);
  };
  const cell = editor.map.value.setting?.platformer?.physics.cell;
  const { up, down } = physics.gravity;
  const height = heightOf(physics, physics.jump);
  const reach = physics.run * (physics.jump / up + Math.sqrt((2 * height) / down));
  return (
    <section class="physics card" aria-label="Physics">
      {NUMBERS.map((key) => {
        const [value, usual] = [valueOf(physics, key), valueOf(first, key)];
        return (
          <label key={key}>
            {capitalized(key)}
            <input
              type="range"
              aria-label={capitalized(key)}
              min={Math.min(Math.ceil(usual / 4), Math.floor(value))}
              max={Math.ceil(Math.max(2 * usual, value))}
              value={value}
              onInput={({ currentTarget }) => slide(key, currentTarget.valueAsNumber)}
              onChange={() => (drag.current = undefined)}
            />
            <b>{value}</b>
          </label>
        );
      })}
      {cell && (
        <small>
          A jump is {(height / cell.height).toFixed(2)} cells high, and about{" "}
          {(reach / cell.width).toFixed(1)} long.
        </small>
      )}
    </section>
  );
}
