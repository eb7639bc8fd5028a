import { ChevronLeft, ChevronRight, Pause, Play, SkipBack } from "lucide";
import type { VNode } from "preact";
import type { Playhead } from "../state/playhead.js";
import { Button } from "./controls.js";
import { useKeys } from "./hooks.js";

const SPEEDS = [0.5, 1, 2, 4, 16];

/** Play, pause, step and scrub. `noun` is what a step is called. */
export function Transport({
  playhead,
  noun,
}: {
  readonly playhead: Playhead;
  readonly noun: string;
}): VNode {
  const playing = playhead.playing.value;
  const [step, length] = [playhead.step.value, playhead.length.value];
  const toggle = (): void => (playing ? playhead.pause() : playhead.play());
  const back = (): void => playhead.stepBy(-1);
  const forward = (): void => playhead.stepBy(1);
  useKeys({ k: toggle, ",": back, ".": forward });
  return (
    <div class="transport card" role="group" aria-label="Playback">
      <Button
        label="Rewind"
        icon={SkipBack}
        look="icon"
        idle={step === 0}
        onClick={() => playhead.seek(0)}
      />
      <Button
        label="Step back"
        icon={ChevronLeft}
        look="icon"
        shortcut=","
        idle={step === 0}
        onClick={back}
      />
      <Button
        label={playing ? "Pause" : "Play"}
        icon={playing ? Pause : Play}
        look="primary icon"
        shortcut="K"
        idle={length === 0}
        onClick={toggle}
      />
      <Button
        label="Step forward"
        icon={ChevronRight}
        look="icon"
        shortcut="."
        idle={step === length}
        onClick={forward}
      />
      <input
        type="range"
        aria-label={noun}
        max={length}
        value={step}
        onInput={({ currentTarget }) => playhead.seek(currentTarget.valueAsNumber)}
      />
      <span class="counter">
        {step} / {length}
      </span>
      <select
        aria-label="Speed"
        value={playhead.speed.value}
        onChange={({ currentTarget }) => (playhead.speed.value = Number(currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}
