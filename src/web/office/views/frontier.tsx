import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Action } from "../../../office/rules/action.js";
import {
  approximate,
  type Chance,
  chanceOf,
  makePercentage,
  meets,
} from "../../../office/rules/chance.js";
import { effortOf } from "../../../office/rules/replay.js";
import type { Status } from "../../../office/search/search.js";
import { mix } from "../../state/numbers.js";
import { useSteady } from "../../ui/hooks.js";
import type { Office } from "../state/office.js";

const REMARKS: Readonly<Record<Status, string>> = {
  optimal: "Each dot is a best trade. Pick one.",
  searching: "Still looking for trades…",
  hopeless: "No way out, so nothing to trade.",
  unknown: "Stopped early: safer trades may exist.",
};

/** Effort against chance, with the slider for P as its axis. Places are in percent of the plot. */
export function Frontier({ office }: { readonly office: Office }): VNode {
  const { editor, analysis } = office;
  const { plans, status } = useSteady(
    analysis.frontier.value,
    analysis.frontier.value.status === "searching",
  );
  const least = editor.chance.value;
  const shown = office.plan.value && effortOf(office.plan.value);
  const points = useMemo(() => plot(plans), [plans]);
  const drag = useRef({});
  const stairs = points.map(({ x, y }) => `V${y}H${x}`).join("");
  return (
    <section class="frontier" aria-label="Effort against chance">
      <div class="row spread">
        <label for="least-chance">Least chance</label>
        <b>{least}%</b>
      </div>
      <div class="plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          <path class="area" d={`M0 100${stairs}V100Z`} />
          <path class="stairs" d={`M0 ${points[0]?.y ?? 0}${stairs}`} />
          <rect class="barred" width={least} height="100" />
          <path class="limit" d={`M${least} 0V100`} />
        </svg>
        {points.map(({ plan, effort, chance, x, y }, index) => (
          <button
            key={effort}
            type="button"
            class="point"
            style={{ left: `${x}%`, top: `${y}%` }}
            title={`Effort ${effort}, chance ${makePercentage(chance)}`}
            data-effort={
              effort === shown || index === 0 || index === points.length - 1 ? effort : undefined
            }
            data-allowed={meets(chance, least)}
            aria-pressed={effort === shown}
            aria-label={`Effort ${effort}, chance ${makePercentage(chance)}`}
            onClick={() => plans === analysis.frontier.peek().plans && office.pick(plan)}
          />
        ))}
      </div>
      <input
        id="least-chance"
        type="range"
        value={least}
        aria-valuetext={`${least}%`}
        style={{ "--filled": `${least}%` }}
        onInput={({ currentTarget }) =>
          editor.change({ chance: currentTarget.valueAsNumber }, drag.current)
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

interface Dot {
  readonly plan: readonly Action[];
  readonly effort: number;
  readonly chance: Chance;
  readonly x: number;
  readonly y: number;
}

function plot(plans: readonly (readonly Action[])[]): Dot[] {
  const efforts = plans.map(effortOf);
  const range = efforts[efforts.length - 1] - efforts[0];
  return plans.map((plan, index) => {
    const [effort, chance] = [efforts[index], chanceOf(plan)];
    const y = mix(90, 16, range > 0 ? (effort - efforts[0]) / range : 0.5);
    return { plan, effort, chance, x: 100 * approximate(chance), y };
  });
}
