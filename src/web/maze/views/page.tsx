import { Download, Eye, Film, Gamepad2 } from "lucide";
import type { VNode } from "preact";
import { makeReplay } from "../../../maze/formats/replay.js";
import { download } from "../../ui/browser.js";
import { Button, Switch } from "../../ui/controls.js";
import { useClock } from "../../ui/hooks.js";
import type { Arena } from "../state/arena.js";
import { Play } from "./play.js";
import { SetupForm } from "./setup.js";
import { Watch } from "./watch.js";
import "../../styles/maze.css";
import "../../styles/explore.css";

const MODES = [
  ["play", "Explore", Gamepad2],
  ["watch", "Watch", Eye],
  ["replay", "Replay", Film],
] as const;

export function MazePage({ arena }: { readonly arena: Arena }): VNode {
  const playing = arena.mode.value === "play";
  useClock(arena.shown.value.playhead);
  return (
    <main class={playing ? "maze-play" : "maze-watch"}>
      <div class="bar">
        <Switch
          label="Mode"
          value={arena.mode.value}
          onChange={(mode) => arena.switchTo(mode)}
          options={arena.hasReplay.value ? MODES : MODES.slice(0, 2)}
        />
        <SetupForm arena={arena} />
      </div>
      {playing ? <Play arena={arena} /> : <Watch arena={arena} />}
    </main>
  );
}

export function SaveReplay({ arena }: { readonly arena: Arena }): VNode {
  const save = (): void =>
    void arena.notices.attempt("Cannot save this replay", async () =>
      download("replay.json", makeReplay(await arena.wholeReplay())),
    );
  return <Button label="Save replay" icon={Download} look="tight" onClick={save} />;
}
