/** Ties the office page's state to the browser. This is fetched when that page is first needed. */
import { Library } from "../library/library.js";
import type { Store } from "../library/store.js";
import type { Notices } from "../state/notices.js";
import { calm } from "../ui/browser.js";
import type { OfficeEngine } from "../workers/office-engine.js";
import { LEVELS } from "./level/level.js";
import { Office } from "./office.js";

export function startOffice(engine: OfficeEngine, store: Store, notices: Notices): Office {
  const office = new Office(engine, notices, new Library(LEVELS, store, notices));
  calm.subscribe((wanted) => (office.autoplay = !wanted));
  return office;
}
