import { useComputed } from "@preact/signals";
import { Gamepad2, Hammer } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { App } from "../../state/app.js";
import { Switch } from "../../ui/controls.js";
import { Transport } from "../../ui/transport.js";
import type { IntakeProps } from "../intake/dialog.js";
import type { Office } from "../state/office.js";
import { Actions } from "./actions.js";
import { Frontier } from "./frontier.js";
import { Gallery } from "./gallery.js";
import { Softlocks } from "./softlocks.js";
import { CaseSource, RulesSource } from "./sources.js";
import { Stage } from "./stage.js";
import { Toolbar } from "./toolbar.js";
import { AttemptButtons, LegalActions, Score } from "./try-it.js";
import { Verdict } from "./verdict.js";

const MODES = [
  ["build", "Build", Hammer],
  ["play", "Try it", Gamepad2],
] as const;

const PANELS = [
  ["plan", "Plan"],
  ["case", "Text"],
  ["rules", "Rules"],
] as const;

export function OfficePage({ app }: { readonly app: App }): VNode {
  const { office } = app;
  const building = office.mode.value === "build";
  return (
    <main class="office">
      <div class="bar">
        <Switch label="Mode" choice={office.mode} options={MODES} />
        {building ? <Toolbar app={app} /> : <AttemptButtons office={office} />}
      </div>
      <Stage office={office} />
      {building && <Transport playhead={office.playhead} noun="Action" />}
      {building ? (
        // A new key drops what the views hold over from the level before.
        <SolverSide key={office.editor.entry.value} office={office} />
      ) : (
        <div class="side">
          <Score office={office} />
          <LegalActions office={office} />
          <div class="panel card">
            <h2>Your plan</h2>
            {office.attempt.plan.value.length === 0 && (
              <small>
                Use the arrow keys, or choose an action by its number, here or on the map.
              </small>
            )}
            <Actions office={office} />
          </div>
        </div>
      )}
      <Gallery office={office} />
      <LazyIntake app={app} />
    </main>
  );
}

function SolverSide({ office }: { readonly office: Office }): VNode {
  const panel = office.panel.value;
  const canEnd = office.analysis.canEnd.value;
  const isRisky = useComputed(() =>
    office.editor.actions.value.some(({ chance }) => chance < 100),
  ).value;
  return (
    <div class="side">
      <Verdict office={office} />
      {canEnd && <Softlocks office={office} />}
      <div class="panel card">
        <Switch label="Panel" choice={office.panel} options={PANELS} />
        {panel === "plan" && canEnd && isRisky && <Frontier office={office} />}
        {panel === "plan" && <Actions office={office} />}
        {panel === "case" && <CaseSource office={office} />}
        {panel === "rules" && <RulesSource office={office} />}
      </div>
    </div>
  );
}

/** The dialog's code is loaded when a file first needs it. */
function LazyIntake({ app }: { readonly app: App }): VNode | null {
  const { office, notices } = app;
  const intake = office.intake.value;
  const [View, setView] = useState<(props: IntakeProps) => VNode>();
  useEffect(() => {
    if (!intake) return;
    void notices.attempt("Cannot open the level", async () => {
      const { IntakeDialog } = await import("../intake/dialog.js");
      setView(() => IntakeDialog);
    });
  }, [intake]);
  if (!intake || !View) return null;
  return (
    <View
      key={intake}
      office={office}
      intake={intake}
      onFiles={(files) => void app.openFiles(files)}
    />
  );
}
