import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { makePercentage } from "../../../levels/rules/chance.js";
import { StepList } from "../../ui/step-list.js";
import type { Office } from "../office.js";
import { chanceAfter } from "../stage/script.js";

/** The plan on the stage, with the effort and the chance after each action. */
export function Actions({ office }: { readonly office: Office }): VNode | null {
  const { playhead } = office;
  const script = office.script.value;
  const chances = useMemo((): string[] => [], [script]);
  if (script.plan.length === 0) return null;
  const cells = (index: number): VNode => {
    const { name, chance } = script.plan[index];
    return (
      <>
        <span>{index + 1}</span>
        <span title={name}>
          {name} {chance < 100 && <em>{chance}%</em>}
        </span>
        <span>{script.efforts[index + 1]}</span>
        <span>{(chances[index] ??= makePercentage(chanceAfter(script, index + 1)))}</span>
      </>
    );
  };
  return (
    <StepList
      label="Actions"
      headings={["#", "Action", "Effort", "Chance"]}
      count={script.plan.length}
      current={playhead.begun.value - 1}
      cells={cells}
      onPick={(index) => office.mode.peek() === "build" && playhead.glideTo(index + 1)}
    />
  );
}
