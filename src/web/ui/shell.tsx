import { useSignal } from "@preact/signals";
import { Building2, Ghost } from "lucide";
import type { VNode } from "preact";
import { LevelLibrary } from "../office/views/library.js";
import { OfficePage } from "../office/views/page.js";
import { Share } from "../office/views/share.js";
import type { App } from "../state/app.js";
import { OpenButton, Switch } from "./controls.js";
import { Help } from "./help.js";
import { lazy } from "./lazy.js";
import { Toasts } from "./toasts.js";

const GameLibrary = lazy(async () => (await import("../maze/views/library.js")).GameLibrary);
const MazePage = lazy(async () => (await import("../maze/views/page.js")).MazePage);
const SaveReplay = lazy(async () => (await import("../maze/views/page.js")).SaveReplay);

const PAGES = [
  ["office", "Office", Building2],
  ["maze", "Maze", Ghost],
] as const;

/** The header and the page. Files can be dropped anywhere on it. */
export function Shell({ app }: { readonly app: App }): VNode {
  const page = app.page.value;
  const dropping = useSignal(false);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropping.value = event.type === "dragover";
    if (event.type === "drop") void app.openFiles([...event.dataTransfer.files]);
  };
  return (
    <div
      class="shell"
      data-dropping={dropping.value}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <header>
        <h1>
          <span>getaway</span>
        </h1>
        <nav>
          <Switch label="Problem" choice={app.page} options={PAGES} />
        </nav>
        <div class="row">
          {page === "office" ? (
            <LevelLibrary office={app.office} />
          ) : (
            <GameLibrary arena={app.arena} />
          )}
          <OpenButton onFiles={(files) => void app.openFiles(files)} />
          {page === "office" ? <Share app={app} /> : <SaveReplay app={app} />}
          <Help page={page} />
        </div>
      </header>
      {page === "office" ? <OfficePage app={app} /> : <MazePage app={app} />}
      <Toasts notices={app.notices} />
    </div>
  );
}
