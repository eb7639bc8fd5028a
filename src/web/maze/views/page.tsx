import { Download, Eye, Film, Gamepad2 } from "lucide";
import type { VNode } from "preact";
import { makeReplay } from "../../../maze/formats/replay.js";
import type { App } from "../../state/app.js";
import { download } from "../../ui/browser.js";
import { Button, Switch } from "../../ui/controls.js";
import { useClock } from "../../ui/hooks.js";
import type { Mode } from "../state/place.js";
import { Play } from "./play.js";
import { SetupForm } from "./setup.js";
import { Watch } from "./watch.js";

const MODES = [
  ["play", "Explore", Gamepad2],
  ["watch", "Watch", Eye],
  ["replay", "Replay", Film],
] as const;

export function MazePage({ app }: { readonly app: App }): VNode {
  const { arena } = app;
  const playing = arena.mode.value === "play";
  const mode = {
    get value(): Mode {
      return arena.mode.value;
    },
    set value(chosen: Mode) {
      arena.switchTo(chosen);
    },
  };
  useClock(arena.shown.value.playhead);
  return (
    <main class={playing ? "maze-play" : "maze-watch"}>
      <div class="bar">
        <Switch
          label="Mode"
          choice={mode}
          options={arena.hasReplay.value ? MODES : MODES.slice(0, 2)}
        />
        <SetupForm app={app} />
      </div>
      {playing ? <Play arena={arena} /> : <Watch arena={arena} />}
    </main>
  );
}

export function SaveReplay({ app: { arena, notices } }: { readonly app: App }): VNode {
  const save = (): void =>
    void notices.attempt("Cannot save this replay", async () =>
      download("replay.json", makeReplay(await arena.wholeReplay())),
    );
  return <Button label="Save replay" icon={Download} look="tight" onClick={save} />;
}
