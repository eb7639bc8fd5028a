import { Play, Square } from "lucide";
import type { VNode } from "preact";
import { counted } from "../../../base/text.js";
import type { Report } from "../../../levels/check/report.js";
import type { Action } from "../../../levels/rules/action.js";
import { chanceOf, makePercentage } from "../../../levels/rules/chance.js";
import { effortOf } from "../../../levels/rules/replay.js";
import type { Bounds } from "../../../levels/search/search.js";
import type { Reason } from "../../../levels/search/no-hope.js";
import { Button, Stat } from "../../ui/controls.js";
import { useSteady } from "../../ui/hooks.js";
import { lazy } from "../../ui/lazy.js";
import { capitalized } from "../editing/meanings.js";
import type { Office } from "../office.js";

const FaultCard = lazy(async () => (await import("./fault.js")).FaultCard);

const TITLES = {
  searching: "Searching",
  optimal: "Proven best",
  hopeless: "There is no hope!",
  unknown: "Stopped without proof",
};

/** With the status whose colour each has. */
const OUTCOMES = {
  checking: ["Checking", "searching"],
  passed: ["Passes", "optimal"],
  failed: ["Fails", "hopeless"],
  undecided: ["Undecided", "unknown"],
} as const;

/** What the table of `check` says after a level's name. */
export function summaryOf({ problems, ending }: Report): string {
  return problems.map(({ message }) => message).join("; ") || `ends ${ending}`;
}

/** The solver's answer and, in a game, the verdict of `check`. */
export function Verdict({ office }: { readonly office: Office }): VNode {
  const { analysis, editor } = office;
  const isGame = analysis.isGame.value;
  const now = {
    bounds: analysis.bounds.value,
    reason: analysis.reason.value,
    report: analysis.checked.value?.report,
    plan: office.plan.value,
  };
  const isWorking = ({ bounds, reason }: typeof now): boolean =>
    bounds.status === "searching" || (bounds.status === "hopeless" && !reason);
  const steady = useSteady(now, isGame ? !now.report : isWorking(now));
  const { bounds, reason, plan, report } = steady;
  const refusal = analysis.refusal.value;
  const fault = editor.level.value.fault ?? (refusal && { error: refusal, path: "" });
  if (fault) return <FaultCard office={office} fault={fault} />;
  const isDearer = plan && bounds.plan && effortOf(plan) > effortOf(bounds.plan);
  const answer = isDearer ? "A safer trade" : TITLES[bounds.status];
  const [title, status] = isGame
    ? OUTCOMES[report?.outcome ?? "checking"]
    : [answer, bounds.status];
  const isPlanless = bounds.status === "hopeless";
  return (
    <section
      class="verdict card"
      data-status={status}
      aria-label="Answer"
      aria-busy={isWorking(now)}
      data-stale={steady !== now}
    >
      <div class="row spread">
        <h2 aria-live="polite">{title}</h2>
        {report && !isPlanless && <small class="answer">{answer}</small>}
        {analysis.canResume.value ? (
          <Button key="run" label="Resume" icon={Play} onClick={() => analysis.resume()} />
        ) : (
          isWorking(steady) && (
            <Button key="run" label="Stop" icon={Square} onClick={() => analysis.stop()} />
          )
        )}
      </div>
      {report && <p class="summary">{capitalized(summaryOf(report))}.</p>}
      {report?.unentered?.length ? (
        <small>Never entered: {report.unentered.join(", ")}.</small>
      ) : null}
      {isPlanless ? (
        <p class="reason">{explain(reason, report, editor.game.value.physics ? "body" : "feet")}</p>
      ) : (
        (report ?? !isGame) && (
          <Figures bounds={bounds} plan={plan} isPaused={analysis.canResume.value} />
        )
      )}
    </section>
  );
}

function explain(reason: Reason | undefined, report: Report | undefined, part: string): string {
  if (!reason) return "Looking for the reason…";
  if (reason.kind === "unknown") return "The search for the reason was stopped.";
  if (reason.kind === "sealed") {
    const { evidence } = report?.problems.find(({ criterion }) => criterion === "plan") ?? {};
    const none = evidence?.sentences[0] ?? "No way out exists, at any chance.";
    if (!reason.reach) return none;
    return `${none} The ${part} ${reason.reach.exact ? "can reach only" : "cannot leave"} the red cells.`;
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
