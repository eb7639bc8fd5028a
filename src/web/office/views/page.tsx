import { useSignal } from "@preact/signals";
import { Gamepad2, Hammer } from "lucide";
import type { VNode } from "preact";
import type { App } from "../../state/app.js";
import { Switch } from "../../ui/controls.js";
import { Transport } from "../../ui/transport.js";
import { Actions } from "./actions.js";
import { Frontier } from "./frontier.js";
import { Gallery } from "./gallery.js";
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
        <SolverSide app={app} />
      ) : (
        <div class="side">
          <Score office={office} />
          <LegalActions office={office} />
          <div class="panel card">
            <h2>Your plan</h2>
            {office.attempt.plan.value.length === 0 && (
              <small>Use the arrow keys, or press an action's number.</small>
            )}
            <Actions office={office} />
          </div>
        </div>
      )}
      <Gallery office={office} />
    </main>
  );
}

function SolverSide({ app }: { readonly app: App }): VNode {
  const { office } = app;
  const panel = useSignal<(typeof PANELS)[number][0]>("plan");
  return (
    <div class="side">
      <Verdict office={office} />
      <div class="panel card">
        <Switch label="Panel" choice={panel} options={PANELS} />
        {panel.value === "plan" && <Frontier office={office} />}
        {panel.value === "plan" && <Actions office={office} />}
        {panel.value === "case" && <CaseSource app={app} />}
        {panel.value === "rules" && <RulesSource app={app} />}
      </div>
    </div>
  );
}
