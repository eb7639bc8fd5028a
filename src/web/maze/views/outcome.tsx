/** How a watched game ends, and why. */
import { Gamepad2, LifeBuoy } from "lucide";
import type { VNode } from "preact";
import { counted, printable } from "../../../base/text.js";
import { Button } from "../../ui/controls.js";
import { useKeys } from "../../ui/hooks.js";
import type { Arena } from "../state/arena.js";
import type { Recording } from "../state/recording.js";
import { focusBoard } from "./focus.js";

/** `status` picks the colour. */
export function describeEnd({ latest, fault, growing }: Recording): {
  status: string;
  text: string;
} {
  const { outcome } = latest.value;
  const moves = counted(latest.value.moves, "move");
  if (fault.value !== undefined) return { status: "hopeless", text: `Broken after ${moves}` };
  if (outcome === "escaped") return { status: "optimal", text: `Escapes in ${moves}` };
  if (outcome === "eaten") return { status: "hopeless", text: `Eaten after ${moves}` };
  if (growing.value) return { status: "searching", text: `Playing on: ${moves} so far` };
  return { status: "unknown", text: `Stopped after ${moves}` };
}

export function Outcome({ arena }: { readonly arena: Arena }): VNode {
  const recording = arena.shown.value;
  const { status, text } = describeEnd(recording);
  const [fault, loss] = [recording.fault.value, recording.loss.value];
  const player = printable(arena.mode.value === "watch" ? arena.agent.value : arena.name.value);
  const seekLastChance = (): void => recording.seekLastChance();
  useKeys({ w: seekLastChance });
  return (
    <section class="verdict outcome card" data-status={status} aria-label="Outcome">
      <h2>{text}</h2>
      <small class="player" title={player}>
        {player}
      </small>
      <div class="why" aria-live="polite">
        {fault !== undefined && <p>{printable(fault.split("\n")[0].slice(0, 200))}</p>}
        {loss?.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      <div class="row">
        {loss?.rescue && (
          <Button label="Last chance" icon={LifeBuoy} shortcut="W" onClick={seekLastChance} />
        )}
        <Button
          label="Play from here"
          icon={Gamepad2}
          idle={recording.moment.value.game.outcome !== "playing"}
          onClick={() => {
            arena.takeOver();
            focusBoard();
          }}
        />
      </div>
    </section>
  );
}
