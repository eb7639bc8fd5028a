/** Ties the state to the browser: workers, storage, the address bar and pasted text. */
import { render } from "preact";
import type { Store } from "./library/store.js";
import { App } from "./state/app.js";
import { followAddress } from "./ui/address.js";
import { isTyping } from "./ui/browser.js";
import { Shell } from "./ui/shell.js";
import { startMazeEngine, startOfficeEngine } from "./workers/start.js";

// Merely naming `localStorage` throws where storage is blocked, so that is left to each call.
const store: Store = {
  keys: () => Object.keys(localStorage),
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, value) => localStorage.setItem(key, value),
  removeItem: (key) => localStorage.removeItem(key),
};

const workerFailed = (): void => app.notices.warn("A background worker failed. Reload the page.");
const app: App = new App(
  async (notices) => {
    const { startOffice } = await import("./office/start.js");
    return startOffice(startOfficeEngine(workerFailed), store, notices);
  },
  async (notices, place) => {
    const { startArena } = await import("./maze/start.js");
    return startArena(() => startMazeEngine(workerFailed), store, notices, place);
  },
);

function save(): void {
  for (const library of app.libraries) library.save();
}
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
addEventListener("beforeunload", (event) => {
  save();
  if (app.libraries.some(({ refused }) => refused.peek().length > 0)) event.preventDefault();
});
addEventListener("storage", () => {
  for (const library of app.libraries) library.refresh();
});

addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (text && !isTyping(event.target)) void app.paste(text);
});

void followAddress(app, save).then(() => {
  let isStarted = false;
  app.shownOffice.subscribe((office) => {
    if (!office || isStarted) return;
    isStarted = true;
    office.start();
  });
  render(<Shell app={app} />, document.getElementById("app") as HTMLElement);
});
