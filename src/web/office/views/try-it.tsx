/** The user plays the level. */
import { Eye, RotateCcw, Undo2 } from "lucide";
import type { VNode } from "preact";
import type { Action } from "../../../office/rules/action.js";
import { makePercentage } from "../../../office/rules/chance.js";
import { effortOf } from "../../../office/rules/replay.js";
import { Banner, Button, Stat } from "../../ui/controls.js";
import { useKeys } from "../../ui/hooks.js";
import type { Heading } from "../state/attempt.js";
import type { Office } from "../state/office.js";

interface Props {
  readonly office: Office;
}

const ARROWS: Readonly<Record<Heading, readonly [key: string, sign: string]>> = {
  left: ["ArrowLeft", "←"],
  right: ["ArrowRight", "→"],
  up: ["ArrowUp", "↑"],
  down: ["ArrowDown", "↓"],
};

export function AttemptButtons({ office: { attempt } }: Props): VNode {
  const takeBack = (): void => attempt.takeBack();
  const restart = (): void => attempt.restart();
  const keys: Record<string, () => void> = {
    z: takeBack,
    Backspace: takeBack,
    "Control+z": takeBack,
    r: restart,
  };
  // Keys can come faster than renders, so each looks up its action when it is pressed.
  for (const [heading, [key]] of Object.entries(ARROWS)) {
    keys[key] = () => attempt.take(attempt.arrows.peek().get(heading as Heading));
  }
  for (let digit = 1; digit <= 9; digit++)
    keys[digit] = () => attempt.take(attempt.legal.peek()[digit - 1]);
  useKeys(keys);
  const idle = attempt.plan.value.length === 0;
  return (
    <div class="row">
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

export function Score({ office: { attempt, analysis, editor } }: Props): VNode {
  const { status, plan } = analysis.bounds.value;
  const safe = attempt.safeEnough.value;
  return (
    <section
      class="verdict card"
      data-status={safe ? "optimal" : "hopeless"}
      aria-label="Your score"
    >
      <h2 aria-live="polite">
        {safe ? "Get out with" : "Too risky: you need"} {editor.chance.value}% or more
      </h2>
      <dl class="stats">
        <Stat name="Your effort">{attempt.effort.value}</Stat>
        <Stat name="Your chance">{makePercentage(attempt.chance.value)}</Stat>
        <Stat name={status === "optimal" || status === "hopeless" ? "Best" : "Best so far"}>
          {plan ? effortOf(plan) : "none"}
        </Stat>
      </dl>
    </section>
  );
}

export function LegalActions({ office: { attempt } }: Props): VNode {
  const legal = attempt.legal.value;
  const arrowFor = (action: Action): string | undefined => {
    const [heading] = [...attempt.arrows.value].find(([, chosen]) => chosen === action) ?? [];
    return heading && ARROWS[heading][1];
  };
  return (
    <section class="offers card" aria-label="Legal actions">
      {legal.map((action, index) => (
        <button key={index} type="button" class="offer" onClick={() => attempt.take(action)}>
          {index < 9 && <kbd>{index + 1}</kbd>}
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
          {attempt.escaped.value ? "You are outside." : "No action is legal here. Take one back."}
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
  const { attempt, playhead, mode } = office;
  if (!attempt.escaped.value || playhead.moving.value) return null;
  const safe = attempt.safeEnough.value;
  const showBest = (): void => {
    mode.value = "build";
    playhead.play();
  };
  return (
    <Banner
      tone={safe ? "good" : "bad"}
      title={safe ? "You got away!" : "Out, but too risky"}
      text={judge(office)}
    >
      <Button label="Try again" icon={RotateCcw} look="primary" onClick={() => attempt.restart()} />
      <Button label="Watch the best" icon={Eye} onClick={showBest} />
    </Banner>
  );
}
