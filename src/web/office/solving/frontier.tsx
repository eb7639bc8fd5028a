import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { effortOf } from "../../../levels/rules/replay.js";
import type { Status } from "../../../levels/search/search.js";
import { useSteady } from "../../ui/hooks.js";
import { withChance } from "../editing/edits.js";
import type { Office } from "../office.js";
import { Plot } from "./plot.js";

const REMARKS: Readonly<Record<Status, string>> = {
  optimal: "Each dot is a best trade. Pick one.",
  searching: "Still looking for trades…",
  hopeless: "No way out, so nothing to trade.",
  unknown: "Stopped early: safer trades may exist.",
};

/** Effort against chance, with the slider for P as its axis.  */
export function Frontier({ office }: { readonly office: Office }): VNode {
  const { editor, analysis } = office;
  const now = analysis.frontier.value;
  const steady = useSteady(now, now.status === "searching");
  const { plans, status } = steady;
  const least = editor.chance.value;
  const shown = office.plan.value && effortOf(office.plan.value);

  const drag = useRef({});
  return (
    <section class="frontier" aria-label="Effort against chance" data-stale={steady !== now}>
      <div class="row spread">
        <label for="least-chance">Least chance</label>
        <b>{least}%</b>
      </div>
      <Plot plans={plans} leastChance={least} shown={shown} onPick={(plan) => office.pick(plan)} />
      <input
        id="least-chance"
        type="range"
        value={least}
        aria-valuetext={`${least}%`}
        onInput={({ currentTarget }) =>
          editor.edit((level) => withChance(level, currentTarget.valueAsNumber), drag.current)
        }
        onChange={() => (drag.current = {})}
      />
      <small class="row spread">
        <span>0%</span>
        <span>{REMARKS[status]}</span>
        <span>100%</span>
      </small>
    </section>
  );
}
