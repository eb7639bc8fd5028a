import { Download, Eye, Film, Gamepad2 } from "lucide";
import type { VNode } from "preact";
import { makeReplay } from "../../../maze/formats/replay.js";
import type { App } from "../../state/app.js";
import { download } from "../../ui/browser.js";
import { Button, Switch } from "../../ui/controls.js";
import { useClock } from "../../ui/hooks.js";
import type { Arena } from "../state/arena.js";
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
  useClock(arena.shown.value.playhead);
  return (
    <main class={playing ? "maze-play" : "maze-watch"}>
      <div class="bar">
        <Switch
          label="Mode"
          choice={arena.mode}
          options={arena.opened.value ? MODES : MODES.slice(0, 2)}
        />
        <SetupForm app={app} />
      </div>
      {playing ? <Play arena={arena} /> : <Watch recording={arena.shown.value} />}
    </main>
  );
}

export function SaveReplay({ arena }: { readonly arena: Arena }): VNode {
  const save = (): void => download("replay.json", makeReplay(arena.shown.peek().replay()));
  return <Button label="Save replay" icon={Download} look="tight" onClick={save} />;
}
