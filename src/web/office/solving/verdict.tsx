import { Play, Square } from "lucide";
import type { VNode } from "preact";
import { counted } from "../../../base/text.js";
import type { Action } from "../../../levels/rules/action.js";
import { chanceOf, makePercentage } from "../../../levels/rules/chance.js";
import { type LevelMap, settingOf } from "../../../levels/rules/map.js";
import { effortOf } from "../../../levels/rules/replay.js";
import type { Bounds } from "../../../levels/search/search.js";
import type { Reason } from "../../../levels/search/no-hope.js";
import { Button, Stat } from "../../ui/controls.js";
import { useSteady } from "../../ui/hooks.js";
import type { Office } from "../office.js";

const TITLES = {
  searching: "Searching",
  optimal: "Proven best",
  hopeless: "There is no hope!",
  unknown: "Stopped without proof",
};

/** The solver's answer. */
export function Verdict({ office }: { readonly office: Office }): VNode {
  const { analysis } = office;
  const now = {
    bounds: analysis.bounds.value,
    reason: analysis.reason.value,
    plan: office.plan.value,
  };
  const busy =
    now.bounds.status === "searching" || (now.bounds.status === "hopeless" && !now.reason);
  const steady = useSteady(now, busy);
  const { bounds, reason, plan } = steady;
  if (!analysis.canEnd.value) {
    return (
      <section class="verdict card" aria-label="Answer">
        <h2>No way to end</h2>
        <p>No edge of this game is an exit, so paint a goal or a coin.</p>
      </section>
    );
  }
  const isDearer = plan && bounds.plan && effortOf(plan) > effortOf(bounds.plan);
  const working = bounds.status === "searching" || (bounds.status === "hopeless" && !reason);
  return (
    <section
      class="verdict card"
      data-status={bounds.status}
      aria-label="Answer"
      aria-busy={busy}
      data-stale={steady !== now}
    >
      <div class="row spread">
        <h2 aria-live="polite">{isDearer ? "A safer trade" : TITLES[bounds.status]}</h2>
        {analysis.canResume.value ? (
          <Button key="run" label="Resume" icon={Play} onClick={() => analysis.resume()} />
        ) : (
          working && <Button key="run" label="Stop" icon={Square} onClick={() => analysis.stop()} />
        )}
      </div>
      {bounds.status === "hopeless" ? (
        <p>{explain(reason, office.editor.map.value)}</p>
      ) : (
        <Figures bounds={bounds} plan={plan} isPaused={analysis.canResume.value} />
      )}
    </section>
  );
}

function explain(reason: Reason | undefined, map: LevelMap): string {
  if (!reason) return "Looking for the reason…";
  if (reason.kind === "unknown") return "The search for the reason was stopped.";
  if (reason.kind === "sealed") {
    const { goals, coins } = settingOf(map);
    const none = `No way ${goals.size + coins.size > 0 ? "to finish" : "out"} exists, at any chance.`;
    if (!reason.reach) return none;
    return `${none} The feet ${reason.reach.exact ? "can reach only" : "cannot leave"} the red cells.`;
  }
  const chance = makePercentage(chanceOf(reason.safest));
  return `Every way out is too risky. The safest, shown here, has a chance of ${chance} and effort ${effortOf(reason.safest)}.`;
}

function Figures({
  bounds,
  plan,
  isPaused,
}: {
  readonly bounds: Bounds;
  readonly plan?: readonly Action[];
  readonly isPaused: boolean;
}): VNode {
  if (bounds.status === "optimal" && plan) {
    return (
      <dl class="stats">
        <Stat name="Effort">{effortOf(plan)}</Stat>
        <Stat name="Chance">{makePercentage(chanceOf(plan))}</Stat>
        <Stat name="Actions">{plan.length}</Stat>
      </dl>
    );
  }
  const best = plan && effortOf(plan);
  return (
    <>
      <dl class="stats">
        <Stat name="Effort at least">{bounds.lowerBound}</Stat>
        <Stat name="Best so far">{best ?? "none"}</Stat>
      </dl>
      <progress
        aria-label="The bounds closing"
        max={best || 1}
        value={best ? bounds.lowerBound : 0}
      />
      <small>
        {counted(bounds.labels, "partial plan")} tried
        {bounds.status === "unknown" &&
          (isPaused ? ", until you stopped it" : ", until its memory ran out")}
      </small>
    </>
  );
}
