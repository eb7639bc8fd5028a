import { useSignal } from "@preact/signals";
import { Building2, Ghost } from "lucide";
import type { VNode } from "preact";
import { LibraryButton } from "../library/view.js";
import type { App } from "../state/app.js";
import { OpenButton, Switch } from "./controls.js";
import { Help } from "./help.js";
import { lazy } from "./lazy.js";
import { Toasts } from "./toasts.js";

// Each page's views are fetched in one piece, so that a visit to one does not load the other's.
const OfficePage = lazy(async () => (await import("../office/page.js")).OfficePage);
const LevelList = lazy(async () => (await import("../office/level/library.js")).LevelList);
const Share = lazy(async () => (await import("../office/page.js")).Share);
const MazePage = lazy(async () => (await import("../maze/views/page.js")).MazePage);
const GameList = lazy(async () => (await import("../maze/views/library.js")).GameList);
const SaveReplay = lazy(async () => (await import("../maze/views/page.js")).SaveReplay);

const PAGES = [
  ["office", "Office", Building2],
  ["maze", "Maze", Ghost],
] as const;

/** The header and the page. Files can be dropped anywhere on it. */
export function Shell({ app }: { readonly app: App }): VNode {
  const page = app.page.value;
  const arena = page === "maze" ? app.arena : undefined;
  const office = app.shownOffice.value;
  const dropping = useSignal(false);
  const onFiles = (files: readonly File[]): void => void app.openFiles(files);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropping.value = event.type === "dragover";
    if (event.type !== "drop") return;
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    void app.openFiles([...event.dataTransfer.files], entries);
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
          <Switch
            label="Problem"
            value={page}
            onChange={(chosen) => void app.goTo({ page: chosen })}
            options={PAGES}
          />
        </nav>
        <div class="row">
          {office && (
            <LibraryButton list={(close) => <LevelList office={office} close={close} />} />
          )}
          {arena && <LibraryButton list={(close) => <GameList arena={arena} close={close} />} />}
          <OpenButton onFiles={onFiles} />
          {office && <Share office={office} />}
          {arena && <SaveReplay arena={arena} />}
          <Help page={page} />
        </div>
      </header>
      {office && <OfficePage office={office} onFiles={onFiles} />}
      {arena && <MazePage arena={arena} />}
      <Toasts notices={app.notices} />
    </div>
  );
}
