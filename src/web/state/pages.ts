import type { ReadonlySignal } from "@preact/signals";
import type { AnyLibrary } from "../library/library.js";
import type { Arena } from "../maze/state/arena.js";
import type { Office } from "../office/office.js";
import type { Notices } from "./notices.js";

export type Page = "office" | "maze";

/** What the opening of files needs of the app, which fetches that code on demand. */
export interface Pages {
  readonly page: ReadonlySignal<Page>;
  readonly notices: Notices;
  readonly libraries: readonly AnyLibrary[];
  follow(fragment: string): Promise<void>;
  loadOffice(): Promise<Office>;
  loadArena(): Promise<Arena>;
  turnTo(page: Page, change?: () => void): Promise<void>;
}
