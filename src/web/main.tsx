/** Ties the state to the browser: workers, storage, the address bar, dropped and pasted text. */
import { render } from "preact";
import { App } from "./state/app.js";
import { keepWork } from "./state/saving.js";
import { calm, isTyping } from "./ui/browser.js";
import { Shell } from "./ui/shell.js";
import { startMazeEngine, startOfficeEngine } from "./workers/start.js";

const workerFailed = (): void => app.notices.warn("A background worker failed. Reload the page.");
const app: App = new App(startOfficeEngine(workerFailed), () => startMazeEngine(workerFailed));

// Merely naming `localStorage` throws where storage is blocked, so that is left to each call.
const save = keepWork(app, {
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, value) => localStorage.setItem(key, value),
});
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);

async function followAddress(): Promise<void> {
  await app.follow(location.hash.slice(1));
  // A link leaves the address once it is open, or a reload would put it over later edits.
  save();
  history.replaceState(null, "", `#${app.page.peek()}`);
}
addEventListener("hashchange", () => void followAddress());

addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (text && !isTyping(event.target)) void app.paste(text);
});

void followAddress().then(() => {
  app.page.subscribe((page) => history.replaceState(null, "", `#${page}`));
  calm.subscribe((wanted) => (app.office.autoplay = app.arena.autoplay = !wanted));
  app.office.start();
  render(<Shell app={app} />, document.getElementById("app") as HTMLElement);
});
