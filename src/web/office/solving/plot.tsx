import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Action } from "../../../levels/rules/action.js";
import {
  approximate,
  type Chance,
  chanceOf,
  makePercentage,
  meets,
} from "../../../levels/rules/chance.js";
import { effortOf } from "../../../levels/rules/replay.js";
import { clamp, mix } from "../../state/numbers.js";
import { dispatchKey } from "../../ui/hooks.js";

type Plan = readonly Action[];

interface Props {
  readonly plans: readonly Plan[];
  readonly leastChance: number;
  /** The effort of the plan on the stage. */
  readonly shown?: number;
  readonly onPick: (plan: Plan) => void;
}

/** `x` and `y` are in percent of the plot. */
interface Dot {
  readonly effort: number;
  readonly chance: Chance;
  readonly x: number;
  readonly y: number;
}

function dotsOf(plans: readonly Plan[]): Dot[] {
  const efforts = plans.map(effortOf);
  const range = efforts[efforts.length - 1] - efforts[0];
  return plans.map((plan, index) => {
    const [effort, chance] = [efforts[index], chanceOf(plan)];
    const y = mix(90, 16, range > 0 ? (effort - efforts[0]) / range : 0.5);
    return { effort, chance, x: 100 * approximate(chance), y };
  });
}

/** Dots can overlap and fingers are wide, so a click goes to the nearest. */
function nearest(dots: readonly Dot[], { currentTarget, clientX, clientY }: MouseEvent): number {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  const distances = dots.map(({ x, y }) =>
    Math.hypot(left + (x * width) / 100 - clientX, top + (y * height) / 100 - clientY),
  );
  return distances.indexOf(Math.min(...distances));
}

/** The frontier: effort upward, chance to the right. */
export function Plot({ plans, leastChance, shown, onPick }: Props): VNode {
  const dots = useMemo(() => dotsOf(plans), [plans]);
  const current = dots.findIndex(({ effort }) => effort === shown);
  const pick = (index: number): void => {
    if (plans.length > 0) onPick(plans[clamp(index, 0, plans.length - 1)]);
  };
  const [cheaper, safer] = [(): void => pick(current - 1), (): void => pick(current + 1)];
  const keys = { ArrowLeft: cheaper, ArrowDown: cheaper, ArrowRight: safer, ArrowUp: safer };
  const stairs = dots.map(({ x, y }) => `V${y}H${x}`).join("");
  return (
    <div
      class="plot"
      role="listbox"
      tabIndex={0}
      aria-label="Best trades"
      aria-orientation="horizontal"
      aria-activedescendant={current < 0 ? undefined : `trade-${current}`}
      onClick={(event) => pick(nearest(dots, event))}
      onKeyDown={(event) => dispatchKey(keys, event)}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
        <path class="area" d={`M0 100${stairs}V100Z`} />
        <path class="stairs" d={`M0 ${dots[0]?.y ?? 0}${stairs}`} />
        <rect class="barred" width={leastChance} height="100" />
        <path class="limit" d={`M${leastChance} 0V100`} />
      </svg>
      {dots.map(({ effort, chance, x, y }, index) => (
        <span
          key={effort}
          id={`trade-${index}`}
          role="option"
          class="point"
          style={{ left: `${x}%`, top: `${y}%` }}
          title={`Effort ${effort}, chance ${makePercentage(chance)}`}
          aria-label={`Effort ${effort}, chance ${makePercentage(chance)}`}
          aria-selected={index === current}
          data-effort={[0, current, dots.length - 1].includes(index) ? effort : undefined}
          data-edge={x < 15}
          data-allowed={meets(chance, leastChance)}
        />
      ))}
    </div>
  );
}
