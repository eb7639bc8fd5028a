import { Gamepad2, Hammer } from "lucide";
import type { VNode } from "preact";
import { Switch } from "../ui/controls.js";
import { lazy } from "../ui/lazy.js";
import { Transport } from "../ui/transport.js";
import type { Office } from "./office.js";
import { Actions } from "./playing/actions.js";
import { Frontier } from "./solving/frontier.js";
import { Gallery } from "./level/gallery.js";
import { Softlocks } from "./solving/softlocks.js";
import { Stage } from "./stage/stage.js";
import { Toolbar } from "./editing/toolbar.js";
import { Verdict } from "./solving/verdict.js";

export { Share } from "./level/share.js";

const IntakeDialog = lazy(async () => (await import("./intake/dialog.js")).IntakeDialog);
const CaseSource = lazy(async () => (await import("./editing/sources.js")).CaseSource);
const RulesSource = lazy(async () => (await import("./editing/sources.js")).RulesSource);
const Story = lazy(async () => (await import("./solving/story.js")).Story);
const PhysicsCard = lazy(async () => (await import("./solving/physics.js")).PhysicsCard);
const AttemptButtons = lazy(async () => (await import("./playing/try-it.js")).AttemptButtons);
const AttemptSide = lazy(async () => (await import("./playing/try-it.js")).AttemptSide);

const MODES = [
  ["build", "Build", Hammer],
  ["play", "Try it", Gamepad2],
] as const;

const PANELS = [
  ["plan", "Plan"],
  ["case", "Text"],
  ["rules", "Rules"],
] as const;

interface PageProps {
  readonly office: Office;
  readonly onFiles: (files: readonly File[]) => void;
}

export function OfficePage({ office, onFiles }: PageProps): VNode {
  const intake = office.intake.value;
  const building = office.mode.value === "build";
  return (
    <main class="office">
      <div class="bar">
        <Switch
          label="Mode"
          value={office.mode.value}
          onChange={(mode) => (office.mode.value = mode)}
          options={MODES}
        />
        {building ? <Toolbar office={office} /> : <AttemptButtons office={office} />}
      </div>
      <Stage office={office} />
      {building && <Transport playhead={office.playhead} noun="Action" />}
      {building ? (
        // A new key drops what the views hold over from the level before.
        <SolverSide key={office.editor.place.value} office={office} />
      ) : (
        <AttemptSide office={office} />
      )}
      <Gallery office={office} onFiles={onFiles} />
      {intake && <IntakeDialog key={intake} office={office} intake={intake} onFiles={onFiles} />}
    </main>
  );
}

function SolverSide({ office }: { readonly office: Office }): VNode {
  const panel = office.panel.value;
  const isSound = !office.editor.isFaulty.value && !office.analysis.refusal.value;
  const isGame = office.analysis.isGame.value;
  const isRisky = office.analysis.isRisky.value;
  const isSealed = office.analysis.reason.value?.kind === "sealed";
  const isPlanless = (!isSound || isSealed) && !office.wayIn.value;
  return (
    <div class="side">
      <Verdict office={office} />
      {office.editor.game.value.physics && <PhysicsCard office={office} />}
      {isSound && <Softlocks office={office} />}
      {panel === "plan" && isSound && isGame && <Story office={office} />}
      <div class="panel card">
        <Switch
          label="Panel"
          value={panel}
          onChange={(chosen) => (office.panel.value = chosen)}
          options={PANELS}
        />
        {panel === "plan" && isSound && isRisky && <Frontier office={office} />}
        {panel === "plan" && <Actions office={office} />}
        {panel === "plan" && isPlanless && <small>There is no plan to show.</small>}
        {panel === "case" && <CaseSource office={office} />}
        {panel === "rules" && <RulesSource office={office} />}
      </div>
    </div>
  );
}
