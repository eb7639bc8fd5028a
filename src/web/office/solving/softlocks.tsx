import { Footprints, Undo2 } from "lucide";
import type { VNode } from "preact";
import { counted } from "../../../base/text.js";
import type { SoftlockBounds } from "../../../levels/search/softlocks.js";
import { Button } from "../../ui/controls.js";
import { useSteady } from "../../ui/hooks.js";
import type { Office } from "../office.js";

function describe({ status, plan, cells }: SoftlockBounds): string {
  if (status === "hopeless") return "No softlock, proven";
  if (!plan) return status === "searching" ? "Looking for softlocks…" : "Softlocks: undecided";
  if (plan.length === 0) return "Stuck from the start";
  const count = cells.reduce((sum, mark) => sum + mark, 0);
  if (count === 0) return "Softlock found";
  return `Softlock in ${counted(count, "cell")}${status === "optimal" ? "" : " or more"}`;
}

/** Whether the hero can get stuck, and a way to see how. */
export function Softlocks({ office }: { readonly office: Office }): VNode {
  const { analysis, showsSoftlocks } = office;
  const now = analysis.softlocks.value;
  const found = useSteady(now, now.status === "searching" && !now.plan);
  const isShown = office.wayIn.value !== undefined;
  // Where they are allowed, they are looked for only on request.
  const isOptional = analysis.allowsSoftlocks.value;
  const marks = isOptional ? analysis.wantsSoftlocks : showsSoftlocks;
  const isOff = isOptional && !marks.value;
  return (
    <section
      class="softlocks card row spread"
      aria-label="Softlocks"
      data-stale={found !== now && !isOff}
    >
      <label
        class="row"
        data-found={found.plan !== null && !isOff}
        title="A softlock is a place from which the hero can neither finish nor die."
      >
        {(isOptional || (found.plan && analysis.reason.value?.kind !== "sealed")) && (
          <input
            type="checkbox"
            title="Mark them on the map"
            checked={marks.value}
            onChange={({ currentTarget }) => (marks.value = currentTarget.checked)}
          />
        )}
        {isOff ? "Look for softlocks" : describe(found)}
      </label>
      {!!found.plan?.length && !isOff && (
        <Button
          label={isShown ? "Best plan" : "Way in"}
          icon={isShown ? Undo2 : Footprints}
          idle={found !== now}
          onClick={() => office.toggleWayIn()}
        />
      )}
    </section>
  );
}
