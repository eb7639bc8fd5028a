/** The user plays the level. */
import { Eye, Lightbulb, RotateCcw, Undo2 } from "lucide";
import type { VNode } from "preact";
import { counted } from "../../../base/text.js";
import type { Action } from "../../../levels/rules/action.js";
import { makePercentage } from "../../../levels/rules/chance.js";
import { type LevelMap, settingOf } from "../../../levels/rules/map.js";
import { effortOf } from "../../../levels/rules/replay.js";
import { Banner, Button, Stat } from "../../ui/controls.js";
import { useKeys } from "../../ui/hooks.js";
import type { Heading } from "./attempt.js";
import type { Advice } from "./hint.js";
import { NUMBERED } from "./offers.js";
import type { Office } from "../office.js";
import { Actions } from "./actions.js";
import { capitalized } from "../editing/meanings.js";

interface Props {
  readonly office: Office;
}

const ARROWS: Readonly<Record<Heading, readonly [key: string, sign: string]>> = {
  left: ["ArrowLeft", "←"],
  right: ["ArrowRight", "→"],
  up: ["ArrowUp", "↑"],
  down: ["ArrowDown", "↓"],
  here: ["e", "E"],
};

export function AttemptButtons({ office }: Props): VNode {
  const { attempt, hint, notices } = office;
  const ask = (): void => void notices.attempt("Cannot find a hint", () => hint.ask());
  const takeBack = (): void => attempt.takeBack();
  const restart = (): void => attempt.restart();
  const keys: Record<string, () => void> = {
    z: takeBack,
    Backspace: takeBack,
    "Control+z": takeBack,
    r: restart,
    h: ask,
  };
  // Keys can come faster than renders, so each looks up its action when it is pressed.
  for (const [heading, [key]] of Object.entries(ARROWS)) {
    keys[key] = () => attempt.go(heading as Heading);
  }
  for (let digit = 1; digit <= NUMBERED; digit++)
    keys[digit] = () => attempt.take(attempt.legal.peek()[digit - 1]);
  useKeys(keys);
  const idle = attempt.plan.value.length === 0;
  return (
    <div class="row">
      <Button
        label="Hint"
        icon={Lightbulb}
        shortcut="H"
        idle={attempt.legal.value.length === 0}
        onClick={ask}
      />
      <Button
        label="Take back"
        icon={Undo2}
        look="tight"
        shortcut="Z"
        idle={idle}
        onClick={takeBack}
      />
      <Button
        label="Start over"
        icon={RotateCcw}
        look="tight"
        shortcut="R"
        idle={idle}
        onClick={restart}
      />
    </div>
  );
}

export function AttemptSide({ office }: Props): VNode {
  return (
    <div class="side">
      <Score office={office} />
      <LegalActions office={office} />
      <div class="panel card">
        <h2>Your plan</h2>
        {office.attempt.plan.value.length === 0 && (
          <small>
            Use the arrow keys, or choose an action here or on the map.
            {office.editor.game.value.physics && " Up runs to the next arc, and jumps."}
          </small>
        )}
        <Actions office={office} />
      </div>
    </div>
  );
}

function aimOf(map: LevelMap): string {
  const { goals, coins, endsWithLastCoin } = settingOf(map);
  const end = goals.size > 0 ? "reach a goal" : "get out";
  if (coins.size === 0) return endsWithLastCoin ? "No coin is left" : capitalized(end);
  return `Take ${counted(coins.size, "coin")}${endsWithLastCoin ? "" : ` and ${end}`}`;
}

function inWords({ status, plan }: Advice, spent: number): string {
  if (plan?.length) {
    const claim = status === "optimal" ? "the best from here" : "which may not be the best";
    return `Try ${plan[0].name}. It can end at effort ${spent + effortOf(plan)}, ${claim}.`;
  }
  if (status === "hopeless") return "There is no hope from here. Take an action back.";
  return status === "searching" ? "Thinking…" : "No plan was found in time.";
}

function Score({ office }: Props): VNode {
  const { attempt, analysis, editor, hint } = office;
  const advice = hint.advice.value;
  const least = editor.chance.value;
  const { status, plan } = analysis.bounds.value;
  const safe = attempt.safeEnough.value;
  const isLost = attempt.isDead.value || advice?.status === "hopeless";
  const held = [...(office.script.value.fixtures.at(-1)?.held ?? [])]
    .filter(([, count]) => count > 0)
    .map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  return (
    <section
      class="verdict card"
      data-status={safe && !isLost ? "optimal" : "hopeless"}
      aria-label="Your score"
    >
      <h2 aria-live="polite">
        {safe
          ? `${aimOf(attempt.now.value.map)}${least > 0 ? ` with ${least}% or more` : ""}`
          : `Too risky: you need ${least}% or more`}
      </h2>
      <dl class="stats">
        <Stat name="Your effort">{attempt.effort.value}</Stat>
        <Stat name="Your chance">{makePercentage(attempt.chance.value)}</Stat>
        <Stat name={status === "optimal" || status === "hopeless" ? "Best" : "Best so far"}>
          {plan ? effortOf(plan) : "none"}
        </Stat>
      </dl>
      {held.length > 0 && <p>You hold: {held.join(", ")}.</p>}
      <p class="hint" data-status={advice?.status} aria-live="polite">
        {advice && inWords(advice, attempt.effort.value)}
      </p>
    </section>
  );
}

function LegalActions({ office: { attempt, hint, editor } }: Props): VNode {
  const legal = attempt.legal.value;
  const arrowFor = (action: Action): string | undefined => {
    const [heading] = [...attempt.arrows.value].find(([, chosen]) => chosen === action) ?? [];
    return heading && ARROWS[heading][1];
  };
  return (
    <section class="offers card" aria-label="Legal actions">
      {legal.map((action, index) => (
        <button
          key={index}
          type="button"
          class="offer"
          data-hinted={action === hint.action.value}
          onClick={() => attempt.take(action)}
        >
          {index < NUMBERED && <kbd>{index + 1}</kbd>}
          <span>
            <b>{action.name}</b>{" "}
            <small>
              +{action.effort} effort{action.chance < 100 && `, ${action.chance}%`}
            </small>
          </span>
          {arrowFor(action) && <kbd>{arrowFor(action)}</kbd>}
        </button>
      ))}
      {legal.length === 0 && (
        <p>
          {editor.isFaulty.value
            ? "This level has a fault. Mend it in Build."
            : attempt.escaped.value
              ? "You are done."
              : "No action is legal here. Take one back."}
        </p>
      )}
    </section>
  );
}

function judge({ attempt, analysis, editor }: Office): string {
  const effort = attempt.effort.value;
  const { status, plan } = analysis.bounds.value;
  if (!attempt.safeEnough.value) {
    return `Your chance is ${makePercentage(attempt.chance.value)}, and it must be at least ${editor.chance.value}%.`;
  }
  if (status !== "optimal" || !plan) return `Your effort is ${effort}. The best is not proven.`;
  const best = effortOf(plan);
  return effort === best
    ? `Your effort is ${effort}, and no plan does better.`
    : `Your effort is ${effort}, ${effort - best} more than the best of ${best}.`;
}

export function Ending({ office }: Props): VNode | null {
  const { attempt, playhead } = office;
  if (playhead.moving.value) return null;
  if (attempt.isDead.value) {
    return (
      <Banner tone="bad" title="You died" text="Nothing could save you from there.">
        <Button
          label="Try again"
          icon={RotateCcw}
          look="primary"
          onClick={() => attempt.restart()}
        />
      </Banner>
    );
  }
  if (!attempt.escaped.value) return null;
  const safe = attempt.safeEnough.value;
  return (
    <Banner
      tone={safe ? "good" : "bad"}
      title={safe ? "You got away!" : "Out, but too risky"}
      text={judge(office)}
    >
      <Button label="Try again" icon={RotateCcw} look="primary" onClick={() => attempt.restart()} />
      <Button label="Watch the best" icon={Eye} onClick={() => office.watchBest()} />
    </Banner>
  );
}
