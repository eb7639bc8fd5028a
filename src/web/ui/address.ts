/** Keeps the tab's history and the app in step, so that Back, Forward and a reload return to a place. */
import * as v from "valibot";
import type { App } from "../state/app.js";

const Place = v.object({
  page: v.picklist(["office", "maze"]),
  office: v.optional(v.string()),
  maze: v.optional(v.string()),
});

/** Resolves once the app shows what the address names. `save` writes all unsaved work. */
export async function followAddress(app: App, save: () => void): Promise<void> {
  let arriving = 0;
  const record = (): void => {
    const place = app.place.peek();
    if (JSON.stringify(place) !== JSON.stringify(history.state)) {
      history.pushState(place, "", `#${place.page}`);
    }
  };
  const arrive = async (): Promise<void> => {
    const place: unknown = history.state;
    const fragment = location.hash.slice(1);
    arriving++;
    if (v.is(Place, place) && place.page === fragment) await app.goTo(place);
    else await app.follow(fragment);
    arriving--;
    // A link leaves the address once its level is saved, or each reload would open it again.
    save();
    history.replaceState(app.place.peek(), "", `#${app.page.peek()}`);
  };
  // This also fires when only the fragment changes.
  addEventListener("popstate", () => void arrive());
  await arrive();
  app.place.subscribe(() => {
    // One act of the user's may move the app in several steps, and makes one place to go back to.
    if (arriving === 0) queueMicrotask(record);
  });
}
